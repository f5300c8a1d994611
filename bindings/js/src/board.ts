// The calls on a board, which lies in the module's memory until the enclosing `briefly` ends.

import { type Abi, words } from "./abi.js";
import * as c from "./declarations.js";
import type { Side, Variation } from "./types.js";

export const SIDES: readonly Side[] = ["white", "black"];
/** Room for the words of every repair. */
const REPAIRS_BYTES = 256;

export function describeRepairs(abi: Abi, repairs: number): string {
  return repairs ? abi.answerText(REPAIRS_BYTES, (...text) => abi.call("repairs_describe", repairs, ...text)) : "";
}

export class Board {
  readonly address: number;
  #abi: Abi;

  constructor(abi: Abi, fill: (board: number) => unknown) {
    this.#abi = abi;
    fill((this.address = abi.room(c.Board.bytes)));
  }

  static ofGame(abi: Abi, game: number, plies: number = c.GAME_NOW): Board {
    return new Board(abi, (board) => abi.call("game_board", game, plies, board));
  }

  get info() {
    return this.#abi.answer(c.BoardInfo, (info) => this.#abi.call("board_info", this.address, info));
  }

  get fen(): string {
    return this.#abi.answerText(c.FEN_CAPACITY, (...text) => this.#abi.call("board_fen", this.address, 0, ...text));
  }

  get legalMoves(): string[] {
    const abi = this.#abi;
    return words(abi.answerText(c.MOVE_LIST_CAPACITY, (...text) => abi.call("board_legal_moves", this.address, ...text)));
  }

  /** A legal move, as people write it, in UCI. */
  uci(move: string): string {
    const abi = this.#abi;
    return abi.answerText(c.MOVE_CAPACITY, (...text) => abi.call("board_from_san", this.address, abi.text(move), ...text));
  }

  /** A line of moves in UCI, with its SAN. */
  variation(line: string): Variation {
    const [abi, moves] = [this.#abi, words(line)];
    const capacity = c.MOVE_CAPACITY * (moves.length + 1);
    const san = abi.answerText(capacity, (...text) => abi.call("board_to_san", this.address, abi.text(line), ...text));
    return { moves, san: words(san) };
  }

  play(uci: string): void {
    this.#abi.call("board_play", this.address, this.#abi.text(uci), 0);
  }
}
