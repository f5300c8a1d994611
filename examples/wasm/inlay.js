// Inlay for Node and the browser. Moves are UCI text, and scores are the side to move's.

import { Abi, InlayError } from "./abi.js";
import * as c from "./declarations.js";

export { InlayError };

/**
 * @typedef {object} Game
 * @property {string} [fen] Where it began; the start position without one.
 * @property {string[]} [moves]
 *
 * @typedef {object} Position
 * @property {string} fen
 * @property {string} squares For a1, b1 and so on to h8, a piece's letter in FEN or ".".
 * @property {"white" | "black"} turn
 * @property {number} moveNumber
 * @property {boolean} inCheck
 * @property {string[]} legalMoves
 * @property {(typeof OUTCOMES)[number]} outcome It includes the draws that a player may claim.
 * @property {string} [repairs] What had to be mended in the game's FEN, if anything.
 *
 * @typedef {object} Limits A search ends at the first that it meets.
 * @property {number} [depth]
 * @property {number} [nodes]
 * @property {number} [moveTimeMs]
 * @property {boolean} [fullStrength] For analysis and hints: it ignores the level and Variety.
 * @property {AbortSignal} [signal] Ends the search, which still gives its result.
 *
 * @typedef {object} Line
 * @property {string[]} moves The best move first; none where there is no legal one.
 * @property {{centipawns: number} | {mate: number}} score
 * @property {{win: number, draw: number, loss: number}} chances In thousandths.
 * @property {number} depth
 * @property {number} nodes
 * @property {string} [repairs] What had to be mended in the game's FEN, if anything.
 */

const OUTCOMES = /** @type {const} */ ([
  null,
  "checkmate",
  "stalemate",
  "insufficient material",
  "seventy-five moves",
  "fivefold repetition",
  "fifty moves",
  "threefold repetition",
]);

/** Room for the words of every repair. */
const REPAIRS_BYTES = 256;
/** A few hundredths of a second. */
const SLICE_NODES = 20_000n;

/** An engine and the rules. It owns an instance of the module, and needs no freeing. */
export class Inlay {
  #abi;
  #engine;
  #searching = false;
  #variant = c.VARIANT_UNSTATED;

  /**
   * @param {BufferSource | Response | Promise<Response>} source The file inlay.wasm.
   * @param {{tableBytes?: number}} [options] The transposition table has 16 MiB by default.
   */
  static async load(source, { tableBytes = 16 << 20 } = {}) {
    let file = await source;
    if (file instanceof Response) {
      if (!file.ok) throw new Error(`${file.url} can't be fetched: status ${file.status}`);
      file = await file.arrayBuffer();
    }
    return new Inlay((await WebAssembly.instantiate(file)).instance, tableBytes);
  }

  /**
   * @param {WebAssembly.Instance} instance
   * @param {number} tableBytes
   */
  constructor(instance, tableBytes) {
    const abi = (this.#abi = new Abi(instance));
    const [config, answer] = [abi.struct(c.Config), abi.room(4)];
    abi.view.setBigUint64(config + c.Config.table_bytes, BigInt(count("tableBytes", tableBytes)), true);
    abi.call("engine_size", config, answer);
    const bytes = abi.read32(answer) >>> 0;
    abi.call("engine_init", abi.room(bytes), bytes, config, answer);
    this.#engine = abi.read32(answer);
    // The module has no randomness of its own, and would play the same game after each load.
    this.#command("engine_set_entropy", crypto.getRandomValues(new Uint32Array(1))[0]);
  }

  /**
   * Where a game stands.
   * @param {Game} [game]
   * @returns {Position}
   */
  position(game = {}) {
    const abi = this.#abi;
    return abi.briefly(() => {
      const { board, history, plies, repairs } = this.#replay(game);
      const [info, outcome] = [abi.struct(c.BoardInfo), abi.room(4)];
      const [fen, moves] = [abi.room(c.FEN_CAPACITY), abi.room(c.MOVE_LIST_CAPACITY)];
      abi.call("board_info", board, info);
      abi.call("board_outcome", board, history, plies, outcome);
      abi.call("board_fen", board, 0, fen, c.FEN_CAPACITY);
      abi.call("board_legal_moves", board, moves, c.MOVE_LIST_CAPACITY);
      return {
        fen: abi.readText(fen),
        squares: abi.readText(info + c.BoardInfo.squares, 64),
        turn: abi.read32(info + c.BoardInfo.side_to_move) ? "black" : "white",
        moveNumber: abi.read32(info + c.BoardInfo.fullmove_number),
        inCheck: abi.read64(info + c.BoardInfo.checkers) !== 0,
        legalMoves: abi.readWords(moves),
        outcome: OUTCOMES[abi.read32(outcome)],
        ...this.#describe(repairs),
      };
    });
  }

  /**
   * A game's moves in Standard Algebraic Notation.
   * @param {Game} game
   */
  san({ fen, moves = [] }) {
    const abi = this.#abi;
    return abi.briefly(() => {
      const bytes = c.MOVE_CAPACITY * (moves.length + 1);
      const san = abi.room(bytes);
      abi.call("board_to_san", this.#replay({ fen }).board, abi.text(moves.join(" ")), san, bytes);
      return abi.readWords(san);
    });
  }

  /**
   * Counts the move sequences of `depth` plies.
   * @param {Game} game
   * @param {number} depth
   */
  perft(game, depth) {
    const abi = this.#abi;
    return abi.briefly(() => {
      const leaves = abi.room(8);
      abi.call("board_perft", this.#replay(game).board, count("depth", depth, 0, 255), leaves);
      return abi.read64(leaves);
    });
  }

  /**
   * @param {string} name As UCI spells it.
   * @param {string | number | boolean} [value]
   */
  setOption(name, value = "") {
    const abi = this.#abi;
    abi.briefly(() => {
      this.#command("engine_set_option", abi.text(name), abi.text(String(value)));
      if (name.replace(/[\s_]/g, "").toLowerCase() !== "ucichess960") return;
      // The rules must read and write castling as the search does.
      const chess960 = abi.room(8);
      this.#command("engine_get_option", abi.text("UCI_Chess960"), chess960, 8);
      this.#variant = value === "" ? c.VARIANT_UNSTATED : Number(abi.readText(chess960) === "true");
    });
  }

  /** Forgets what searches have learned, as for a new game. */
  clear() {
    this.#command("engine_clear");
  }

  /** The nodes of a fixed search, which are the same on every processor. */
  bench() {
    return this.#abi.briefly(() => {
      const bench = this.#abi.struct(c.Bench);
      this.#command("engine_bench", 0, bench);
      return this.#abi.read64(bench + c.Bench.nodes);
    });
  }

  /**
   * Searches in slices, between which the event loop runs.
   * @param {Game} game
   * @param {Limits} limits
   * @param {(line: Line) => void} [onProgress] Gets the best line so far after each slice.
   * @returns {Promise<Line>}
   */
  async search({ fen, moves = [] }, limits, onProgress) {
    const { depth, nodes, moveTimeMs, signal } = limits;
    if ((depth ?? nodes ?? moveTimeMs ?? signal) === undefined) {
      throw new InlayError(c.ERROR_INVALID_VALUE, "the search has no limit and no way to stop");
    }
    const thinkingMs = moveTimeMs === undefined ? Infinity : count("moveTimeMs", Math.ceil(moveTimeMs), 0);
    const deadline = performance.now() + thinkingMs;
    const abi = this.#abi;
    const repaired = abi.briefly(() => {
      const repairs = abi.room(4);
      this.#command("engine_set_position", abi.text(fen), abi.text(moves.join(" ")));
      this.#command("engine_take_repairs", repairs);
      return this.#describe(repairs);
    });
    const strength = limits.fullStrength ? c.LIMIT_FULL_STRENGTH : 0;
    this.#searching = true;
    try {
      for (let flags = strength; ; flags |= c.LIMIT_RESUME) {
        // With no node left to spend, the last slice only settles on a move.
        const over = signal?.aborted || performance.now() >= deadline;
        const { line, finished } = abi.briefly(() => this.#slice(over ? { nodes: 1 } : limits, flags));
        onProgress?.(line);
        if (finished) return { ...line, ...repaired };
        await new Promise((resume) => setTimeout(resume));
      }
    } finally {
      this.#searching = false;
    }
  }

  /**
   * @param {Limits} limits
   * @param {number} flags
   */
  #slice({ depth, nodes }, flags) {
    const abi = this.#abi;
    const [limits, result] = [abi.struct(c.Limits), abi.struct(c.Result)];
    const view = abi.view;
    view.setUint32(limits + c.Limits.flags, flags, true);
    view.setBigUint64(limits + c.Limits.slice_nodes, SLICE_NODES, true);
    if (depth !== undefined) view.setUint32(limits + c.Limits.depth, Math.min(count("depth", depth), 255), true);
    if (nodes !== undefined) view.setBigUint64(limits + c.Limits.nodes, BigInt(count("nodes", nodes)), true);
    abi.call("search", this.#engine, limits, 0, result);

    const score = abi.read32(result + c.Result.score);
    const [win, draw, loss] = [0, 4, 8].map((offset) => abi.read32(result + c.Result.wdl + offset));
    const line = {
      moves: abi.readWords(result + c.Result.pv),
      score: abi.read32(result + c.Result.score_kind) === c.SCORE_MATE ? { mate: score } : { centipawns: score },
      chances: { win, draw, loss },
      depth: abi.read32(result + c.Result.depth),
      nodes: abi.read64(result + c.Result.nodes),
    };
    return { line, finished: abi.read32(result + c.Result.finished) !== 0 };
  }

  /**
   * @template {keyof c.Calls} Name
   * @param {Name} name
   * @param {c.Calls[Name] extends [number, ...infer Rest] ? Rest : never} parameters
   */
  #command(name, ...parameters) {
    if (this.#searching) throw new InlayError(c.ERROR_BUSY, "the engine is busy with a search");
    this.#abi.call(name, .../** @type {any} */ ([this.#engine, ...parameters]));
  }

  /** @param {Game} game */
  #replay({ fen, moves = [] }) {
    const abi = this.#abi;
    const [board, history] = [abi.room(c.Board.bytes), abi.room(c.Undo.bytes * moves.length)];
    const repairs = abi.room(4);
    abi.call("board_set", board, abi.text(fen), this.#variant, repairs);
    for (const [ply, move] of moves.entries()) {
      abi.briefly(() => abi.call("board_play", board, abi.text(move), history + c.Undo.bytes * ply));
    }
    return { board, history, plies: moves.length, repairs };
  }

  /** @param {number} address Where the bits of the repairs are. */
  #describe(address) {
    const abi = this.#abi;
    const words = abi.room(REPAIRS_BYTES);
    abi.call("repairs_describe", abi.read32(address), words, REPAIRS_BYTES);
    return abi.read32(address) ? { repairs: abi.readText(words) } : {};
  }
}

/**
 * WebAssembly would wrap or round any other number without a word.
 * @param {string} name
 * @param {number} value
 */
function count(name, value, least = 1, most = Number.MAX_SAFE_INTEGER) {
  if (Number.isInteger(value) && least <= value && value <= most) return value;
  throw new InlayError(c.ERROR_INVALID_VALUE, `${name} must be a whole number from ${least} to ${most}`);
}
