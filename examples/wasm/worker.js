// Searches for the page, off its thread. Any message ends the search in hand.

import { Inlay } from "./inlay.js";

/**
 * @typedef {{id: number, game: import("./inlay.js").Game, moveTimeMs: number, elo?: number}} Request
 * @typedef {{id: number, line: import("./inlay.js").Line, done: boolean} | {id: number, error: string}} Reply
 */

const loading = Inlay.load(fetch("inlay.wasm"));
let control = new AbortController();
let previous = Promise.resolve();

/** @param {Reply} reply */
const tell = (reply) => postMessage(reply);

/**
 * @param {Request} request
 * @param {AbortSignal} signal
 */
async function answer({ id, game, moveTimeMs, elo }, signal) {
  try {
    const inlay = await loading;
    inlay.setOption("UCI_LimitStrength", elo !== undefined);
    if (elo !== undefined) inlay.setOption("UCI_Elo", elo);
    const line = await inlay.search(game, { moveTimeMs, signal }, (line) => tell({ id, line, done: false }));
    tell({ id, line, done: true });
  } catch (error) {
    tell({ id, error: String(error) });
  }
}

onmessage = (/** @type {MessageEvent<Request | "stop">} */ { data }) => {
  control.abort();
  if (data === "stop") return;
  const { signal } = (control = new AbortController());
  previous = previous.then(() => answer(data, signal));
};
