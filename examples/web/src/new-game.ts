// The dialog that begins a game.

import type { Side } from "inlay-chess";
import { $, ask, html } from "./dom";
import { type Level, levelNamed, LEVELS } from "./levels";
import type { Play } from "./play";

$("levels").append(
  ...LEVELS.map(({ name, rating }) =>
    html("label", {}, html("input", { type: "radio", name: "level", value: name }), name, html("small", {}, String(rating ?? ""))),
  ),
);

// It submits nothing, or Enter would choose it.
$("new-cancel").onclick = () => $<HTMLDialogElement>("new-dialog").close();

/** Gives null if the person thinks better of it. */
export async function chooseGame(play: Play, suggested: Side): Promise<{ side: Side; level: Level } | null> {
  const choice = (name: string) => $("new-start").form?.elements.namedItem(name) as RadioNodeList;
  choice("level").value = play.level.name;
  choice("side").value = suggested;
  $("new-warning").hidden = !play.isInProgress;
  if (!(await ask("new-dialog"))) return null;
  const { value } = choice("side");
  const isWhite = value === "random" ? Math.random() < 0.5 : value === "white";
  return { side: isWhite ? "white" : "black", level: levelNamed(choice("level").value) };
}
