// What stands round the board in every tab: the players, the moves and the gauge.

import type { Game, Side } from "inlay-chess";
import { $, button, html, picture, update } from "./dom";
import { capital, ending, type Mark, moveNumber, other, playerName, pliesBefore, resultSign, SIGNS } from "./words";

const PAWNS_WORTH = { p: 1, n: 3, b: 3, r: 5, q: 9 };

/** Each player's name, and the men that they have more than the other. */
export function showPlayers(game: Game, shown: Game, bottom: Side): void {
  const { squares, turn } = shown.position();
  const count = (letter: string) => squares.split(letter).length - 1;
  for (const [id, side] of [["bottom-player", bottom], ["top-player", other(bottom)]] as const) {
    const letter = (kind: string, of: Side) => (of === "white" ? kind.toUpperCase() : kind);
    const surplus = Object.entries(PAWNS_WORTH).map(([kind, worth]) => ({ kind, worth, more: count(letter(kind, side)) - count(letter(kind, other(side))) }));
    const lead = surplus.reduce((sum, { worth, more }) => sum + worth * more, 0);
    const taken = surplus.flatMap(({ kind, more }) => Array.from({ length: more }, () => picture(letter(kind, other(side)))));
    $(id).replaceChildren(
      html("i", { class: `${side} ${side === turn && !shown.outcome ? "to-move" : ""}` }),
      html("strong", {}, playerName(game, side)),
      html("span", { class: "rating" }, game.tags[`${capital(side)}Elo`]?.replace("?", "") ?? ""),
      html("span", { class: "taken" }, ...taken, lead > 0 ? `+${lead}` : ""),
    );
  }
}

/** `current` counts the plies up to the move that is shown. */
export function showMoves(game: Game, current: number | null, go: (ply: number) => void, marks: (Mark | undefined)[] = []): void {
  const [list, offset, { outcome }] = [$("moves"), pliesBefore(game), game];
  const cells = game.san.flatMap((san, index) => {
    const [ply, mark] = [offset + index, marks[index]];
    const attributes = { class: `move ${ply % 2 ? "second" : ""} ${mark ?? ""}`, "aria-current": String(index + 1 === current) };
    const move = button(attributes, () => go(index + 1), san + (mark ? SIGNS[mark] : ""));
    return ply % 2 === 0 || index === 0 ? [html("span", { class: "number" }, moveNumber(ply)), move] : [move];
  });
  update(list, [...cells, ...(outcome ? [html("p", { class: "outcome" }, html("b", {}, resultSign(outcome)), ` ${ending(outcome)}`)] : [])]);
  // A review's progress mustn't pull the list from under someone who is scrolling it.
  const place = `${document.body.dataset.tab} ${current} ${game.plies}`;
  if (list.dataset.place !== place && current !== null) centreCurrentMove();
  list.dataset.place = place;
}

/** Unlike scrollIntoView, this moves nothing but the list. */
function centreCurrentMove(): void {
  const list = $("moves");
  const move = list.querySelector<HTMLElement>("[aria-current=true]");
  list.scrollTo((move?.offsetLeft ?? 0) - list.clientWidth / 2, (move?.offsetTop ?? 0) - list.clientHeight / 2);
}

addEventListener("resize", centreCurrentMove);

/** A numbered line of moves from `ply`. A click on one gives `go` the count of moves up to it. */
export function lineOfMoves(san: string[], ply: number, go: (count: number) => void, current?: number): HTMLElement[] {
  return san.map((move, index) =>
    button({ class: "move", "aria-current": String(index + 1 === current) }, () => go(index + 1), moveNumber(ply + index, index === 0) + move),
  );
}

export function showSteps(ply: number, plies: number): void {
  $("first").disabled = $("back").disabled = ply === 0;
  $("last").disabled = $("forward").disabled = ply === plies;
}

/** `chances` are those of `side`, of 100. */
export function showGauge(chances: number, side: Side, bottom: Side): void {
  $("gauge").style.setProperty("--white", `${side === "white" ? chances : 100 - chances}%`);
  $("gauge").dataset.bottom = bottom;
}
