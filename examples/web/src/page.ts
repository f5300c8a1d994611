// Joins the tabs to each other, and to the controls that they share.

import type { Game, Inlay, Side } from "inlay-chess";
import { Analyse } from "./analyse";
import type { Board } from "./board";
import { $, toast } from "./dom";
import { copy, showExport } from "./exporting";
import { LEVELS } from "./levels";
import { chooseGame } from "./new-game";
import { Opener } from "./opening";
import { Play } from "./play";
import { Coach } from "./review";
import { keep, recall, type Tab } from "./storage";
import { Study } from "./study";
import type { View } from "./view";

const TABS: Tab[] = ["play", "analyse", "review"];

export class Page {
  #inlay: Inlay;
  #play: Play;
  #study: Study;
  #views: Record<Tab, View>;
  #tab: Tab = "play";

  constructor(inlay: Inlay, board: Board) {
    this.#inlay = inlay;
    const [play, study] = ([this.#play, this.#study] = [new Play(inlay, board), new Study(inlay, board)]);
    this.#views = { play, analyse: new Analyse(inlay, board, study), review: new Coach(inlay, board, study) };
    this.#restore();
    this.#connectTabs();
    this.#connectSteps(board);
    this.#open(TABS.find((tab) => tab === recall("tab")) ?? "play");
  }

  get #view(): View {
    return this.#views[this.#tab];
  }

  /** What can't be read back is left out, so that the page always starts. */
  #restore(): void {
    const [game, study] = [recall("game"), recall("study")];
    for (const restore of [() => game && this.#play.resume(game), () => study && this.#study.restore(study)]) {
      try {
        restore();
      } catch {
        toast("A saved game couldn't be read.");
      }
    }
    if (!this.#play.game) this.#play.begin({}, "white", LEVELS[0]);
  }

  /** `prepare` runs while no tab is open. */
  #open(tab: Tab, prepare?: () => void): void {
    this.#view.leave();
    prepare?.();
    document.body.dataset.tab = this.#tab = tab;
    for (const one of TABS) $(`tab-${one}`).setAttribute("aria-selected", String(one === tab));
    keep("tab", tab);
    this.#view.enter();
  }

  #studyOwnGame(tab: Tab): void {
    const { game, shown, side } = this.#play;
    this.#open(tab, () => this.#study.open(game, tab === "review" ? 0 : shown.plies, side, false));
  }

  async #newGame(side: Side, start?: Game): Promise<void> {
    const choice = await chooseGame(this.#play, side);
    if (choice) this.#open("play", () => this.#play.begin(start?.toJSON() ?? {}, choice.side, choice.level));
  }

  #connectTabs(): void {
    const [play, study] = [this.#play, this.#study];
    play.onChange = () => {
      study.isStale = play.game.plies > 0;
      study.changed();
    };
    const follows = () => this.#tab === "play" && (study.isStale || !study.isOwn);
    for (const tab of TABS) {
      $(`tab-${tab}`).onclick = () => (tab !== "play" && follows() ? this.#studyOwnGame(tab) : this.#open(tab));
    }
    $("review-game").onclick = $("result-review").onclick = () => this.#studyOwnGame("review");
    $("new-game").onclick = $("result-new").onclick = () => this.#newGame(play.side);
    $("play-from-here").onclick = () => this.#newGame(study.shown.turn, study.shown);
    $("share").onclick = () => showExport(this.#view);
    $("result-copy").onclick = async () => (await copy($("result-copy"), play.game.pgn())) || showExport(play);
    new Opener(this.#inlay, {
      current: () => play.game,
      resume: (saved) => this.#open("play", () => play.resume(saved)),
      study: (game) => {
        if (game === play.game) return this.#studyOwnGame("review");
        const bottom = game.plies === 0 ? game.turn : game.tags.Black === "You" ? "black" : "white";
        this.#open(game.plies > 0 ? "review" : "analyse", () => study.open(game, 0, bottom, true));
      },
    });
  }

  #connectSteps(board: Board): void {
    for (const [id, plies] of Object.entries({ first: -Infinity, back: -1, forward: 1, last: Infinity })) {
      $(id).onclick = () => this.#view.step(plies);
    }
    $("flip").onclick = () => this.#view.flip();
    const keys: Record<string, string> = { Home: "first", ArrowUp: "first", ArrowLeft: "back", ArrowRight: "forward", ArrowDown: "last", End: "last", f: "flip", F: "flip" };
    const typed = $<HTMLInputElement>("typed");
    addEventListener("keydown", (event) => {
      const isTaken = event.target === typed && (typed.value !== "" || keys[event.key] === "flip");
      if (!keys[event.key] || isTaken || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      $(keys[event.key]).click();
    });
    $<HTMLFormElement>("typing").onsubmit = (event) => {
      event.preventDefault();
      if (board.type(typed.value.trim())) typed.value = "";
      else toast(`“${typed.value}” can't be played now.`);
    };
  }
}
