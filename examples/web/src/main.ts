// Loads the engine, for as many tries as that takes, and starts the page.

import { Inlay } from "inlay-chess";
import { Board } from "./board";
import { $, askToRetry } from "./dom";
import { Page } from "./page";

async function load(): Promise<Inlay> {
  for (;;) {
    try {
      return await Inlay.load();
    } catch (error) {
      await askToRetry("The engine couldn't be loaded", error);
      $("trouble-title").textContent = "Loading Inlay…";
      $("trouble-cause").textContent = "";
      $("retry").hidden = true;
      $("trouble").hidden = false;
    }
  }
}

const board = new Board();
new Page(await load(), board);
$("trouble").hidden = true;
document.body.classList.remove("loading");
