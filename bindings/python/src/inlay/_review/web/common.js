// The page's script is this folder's files in one, and begins with this one.
"use strict";

const $ = (id) => document.getElementById(id);
const games = JSON.parse($("data").textContent);

// A view is all that the address holds. `line` names the step's line that is on the board, and
// `depth` counts the moves of it that are played; in the game itself they are null and 0.
const START = { index: 0, ply: 0, line: null, depth: 0, flipped: false };
let view = START;

const gameOf = ({ index }) => games[index];
const stepOf = (place) => gameOf(place).steps[place.ply];
const lineOf = (place) => stepOf(place).lines.find(({ name }) => name === place.line);
const positionOf = (place) => lineOf(place)?.moves[place.depth - 1] ?? stepOf(place);
const lastPly = () => gameOf(view).steps.length - 1;

const MARKS = {
  good: { glyph: "!", plural: "Good moves", verdict: "is a good move" },
  inaccuracy: { glyph: "?!", plural: "Inaccuracies", verdict: "is an inaccuracy" },
  mistake: { glyph: "?", plural: "Mistakes", verdict: "is a mistake" },
  blunder: { glyph: "??", plural: "Blunders", verdict: "is a blunder" },
};
const isFault = ({ mark }) => Boolean(mark) && mark !== "good";
// After a missed chance the game merely goes on: that line is no punishment.
const isSequel = (step, name) => step.isMiss && name === "refutation";

// Text from the file reaches the page only through `append` and `textContent`, never as markup.
function fill(element, attributes, children = []) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
const SVG = "http://www.w3.org/2000/svg";
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) => fill(document.createElementNS(SVG, tag), attributes, children);

function button(attributes, action, ...children) {
  const element = html("button", attributes, ...children);
  element.addEventListener("click", action);
  return element;
}

// Tab stops once in a group of moves, and a focus that is in the group follows the current move.
function markCurrent(group, current) {
  for (const old of group.querySelectorAll("[tabindex='0']")) {
    old.removeAttribute("aria-current");
    old.tabIndex = -1;
  }
  current?.setAttribute("aria-current", "true");
  (current ?? group.querySelector("button"))?.setAttribute("tabindex", 0);
  if (!group.contains(document.activeElement)) return;
  if (current) current.focus({ preventScroll: true });
  else document.activeElement.blur();
}

const numberOf = (move) => `${move.number}${move.side === "white" ? "." : "…"}`;
const numbered = (move) => `${numberOf(move)} ${move.san}`;
const capital = (text) => text[0].toUpperCase() + text.slice(1);
const isKnown = (value) => value && !/^[?.\-\s]*$/.test(value);
const resultOf = ({ result }) => (result === "*" ? "" : result.replaceAll("1/2", "½").replace("-", "–"));
const percent = (accuracy) => (accuracy === null ? "–" : `${accuracy.toFixed(1)}%`);
