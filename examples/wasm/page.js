// A person plays the engine. The rules run here, and the search in a worker.

import { drawBoard } from "./board.js";
import { Inlay } from "./inlay.js";

const element = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const say = (/** @type {string} */ text) => (element("status").textContent = text);

const rules = await Inlay.load(fetch("inlay.wasm"), { tableBytes: 1 }).catch((error) => {
  say(`The engine can't be loaded: ${error.message}`);
  throw error;
});
const worker = new Worker("worker.js", { type: "module" });

/** @type {{fen?: string, moves: string[]}} */
let game = { moves: [] };
let position = rules.position(game);
let person = "white";
/** @type {string | undefined} The square of the piece in the person's hand. */
let chosen;
/** Replies to earlier searches are out of date. */
let searchId = 0;

const enginesTurn = () => !position.outcome && position.turn !== person;
/** The plies that lead back to the person's last turn. */
const pliesToTakeBack = () => (position.turn === person ? 2 : 1);

/** @param {typeof game} next */
function setGame(next) {
  [position, game, chosen] = [rules.position(next), next, undefined];
  const elo = Number(element("elo").value) || undefined;
  const request = { id: ++searchId, game, elo, moveTimeMs: Number(element("time").value) };
  worker.postMessage(enginesTurn() ? request : "stop");
  draw();
}

const play = (/** @type {string} */ move) => setGame({ ...game, moves: [...game.moves, move] });

function draw() {
  drawBoard(element("board"), position, { flipped: person === "black", chosen, lastMove: game.moves.at(-1) });
  element("moves").textContent = numbered(game);
  element("moves").scrollTop = element("moves").scrollHeight;
  element("move-now").disabled = !enginesTurn();
  element("take-back").disabled = game.moves.length < pliesToTakeBack();
  if (position.outcome === "checkmate") {
    say(position.turn === person ? "Checkmate: Inlay wins." : "Checkmate: you win.");
  } else if (position.outcome) {
    say(`Drawn by ${position.outcome}.`);
  } else {
    say(enginesTurn() ? "Inlay is thinking…" : "Your move.");
  }
}

/** @param {import("./inlay.js").Game} line */
function numbered(line) {
  const start = rules.position({ fen: line.fen });
  const firstPly = 2 * start.moveNumber + Number(start.turn === "black");
  const words = rules.san(line).map((san, index) => {
    const ply = firstPly + index;
    if (ply % 2 === 0) return `${ply / 2}.\u00a0${san}`;
    return index === 0 ? `${ply >> 1}…\u00a0${san}` : san;
  });
  return words.join(" ");
}

/**
 * Shows what the engine thinks, from White's side.
 * @param {import("./inlay.js").Line} [line]
 */
function showLine(line) {
  const bars = element("chances").querySelectorAll("span");
  if (!line) {
    element("score").textContent = "–";
    element("effort").textContent = element("line").textContent = "";
    bars.forEach((bar) => (bar.style.flexGrow = "0"));
    return;
  }
  const { score, chances } = line;
  const sign = position.turn === "white" ? 1 : -1;
  const pawns = new Intl.NumberFormat("en", { minimumFractionDigits: 2, signDisplay: "exceptZero" });
  element("score").textContent =
    "mate" in score ? `#${sign * score.mate}` : pawns.format((sign * score.centipawns) / 100);
  element("effort").textContent = `depth ${line.depth}, ${line.nodes.toLocaleString("en")} nodes`;
  element("line").textContent = numbered({ fen: position.fen, moves: line.moves });
  const shares = [chances.win, chances.draw, chances.loss];
  bars.forEach((bar, index) => (bar.style.flexGrow = String(shares[1 + sign * (index - 1)])));
}

/** @returns {Promise<string>} A piece's letter, or nothing if the person backs out. */
function askPromotion() {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("promotion"));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) => (dialog.onclose = () => answer(dialog.returnValue)));
}

element("board").onclick = async ({ target }) => {
  const square = /** @type {HTMLElement} */ (target).dataset.square;
  if (!square || position.outcome || enginesTurn()) return;
  const { legalMoves } = position;
  let move = chosen + square;
  if (legalMoves.includes(`${move}q`)) move += await askPromotion();
  if (legalMoves.includes(move)) return play(move);
  chosen = square !== chosen && legalMoves.some((move) => move.startsWith(square)) ? square : undefined;
  draw();
};

for (const side of ["white", "black"]) {
  element(`play-${side}`).onclick = () => {
    const next = { fen: element("fen").value.trim() || undefined, moves: [] };
    try {
      rules.position(next);
    } catch (error) {
      return say(`That FEN can't be played: ${/** @type {Error} */ (error).message}.`);
    }
    person = side;
    showLine();
    setGame(next);
  };
}

element("move-now").onclick = () => worker.postMessage("stop");

element("take-back").onclick = () => {
  showLine();
  setGame({ ...game, moves: game.moves.slice(0, -pliesToTakeBack()) });
};

worker.onmessage = (/** @type {MessageEvent<import("./worker.js").Reply>} */ { data: reply }) => {
  if (reply.id !== searchId) return;
  if ("error" in reply) return say(reply.error);
  showLine(reply.line);
  if (reply.done) play(reply.line.moves[0]);
};
worker.onerror = () => say("The engine's worker can't be started.");

draw();
