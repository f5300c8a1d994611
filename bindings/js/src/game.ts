// A game: its moves, how it stands, and its PGN.

import { type Abi, words } from "./abi.js";
import { Board, describeRepairs, SIDES } from "./board.js";
import * as c from "./declarations.js";
import { checks, InlayError, refuse, shape, whole } from "./errors.js";
import { readPgn, writePgn } from "./pgn.js";
import type { Claim, Ending, Move, MoveInput, Outcome, PgnOptions, Position, Setup, Side } from "./types.js";

/** A game, a FEN, or a game as plain data. */
export type GameInput = Game | string | Setup;

const ENDINGS: Record<number, Ending | undefined> = {
  [c.OUTCOME_CHECKMATE]: "checkmate",
  [c.OUTCOME_STALEMATE]: "stalemate",
  [c.OUTCOME_INSUFFICIENT_MATERIAL]: "insufficient material",
  [c.OUTCOME_SEVENTY_FIVE_MOVES]: "seventy-five moves",
  [c.OUTCOME_FIVEFOLD_REPETITION]: "fivefold repetition",
  [c.OUTCOME_FIFTY_MOVES]: "fifty moves",
  [c.OUTCOME_THREEFOLD_REPETITION]: "threefold repetition",
  [c.OUTCOME_RESIGNATION]: "resignation",
  [c.OUTCOME_AGREEMENT]: "agreement",
  [c.OUTCOME_TIMEOUT]: "timeout",
  [c.OUTCOME_ADJUDICATION]: "adjudication",
};

const NULL_MOVE = "0000";

const checkSetup = shape({ fen: checks.text, moves: checks.list, chess960: checks.flag });

/** @internal */
export function variantOf(chess960: boolean | undefined): number {
  return chess960 === undefined ? c.VARIANT_UNSTATED : chess960 ? c.CHESS960 : c.STANDARD;
}

/** The texts that a move may stand for. Boards name a promotion with every move, in case it is one. */
function spellings(move: MoveInput): string[] {
  if (typeof move === "string") return [move];
  if (typeof move?.from !== "string" || typeof move.to !== "string") {
    refuse('a move must be a string, or an object with the squares "from" and "to"');
  }
  const squares = move.from + move.to;
  return move.promotion ? [squares, squares + move.promotion] : [squares];
}

/** Made by `Inlay.game` and `Inlay.readPgn`. It needs no freeing. */
export class Game {
  /** The tags of its PGN. Result, Variant, SetUp and FEN are always the game's own. */
  tags: Record<string, string> = {};
  /** What had to be mended in its FEN or PGN, or is in doubt there. */
  readonly notices: string[] = [];
  /** @internal An `InlayGame` holds no pointer, so it can live here and be copied in for each call. */
  block: Uint8Array;
  #abi: Abi;

  private constructor(abi: Abi, block: Uint8Array) {
    [this.#abi, this.block] = [abi, block];
  }

  /** @internal A copy, which nothing else can change. */
  static from(abi: Abi, input: GameInput): Game {
    if (input instanceof Game) return input.clone();
    const setup = typeof input === "string" ? { fen: input } : input;
    checkSetup(setup, "a game that is no FEN");
    const game = abi.briefly(() => {
      const repairs = abi.room(4);
      const start = new Board(abi, (board) => abi.call("board_set", board, abi.text(setup.fen), variantOf(setup.chess960), repairs));
      const bytes = abi.plain("game_size", 0);
      const block = abi.room(bytes);
      abi.call("game_init", block, bytes, start.address);
      const game = new Game(abi, abi.bytes(block, bytes).slice());
      game.notices.push(...[describeRepairs(abi, abi.readNumber("u32", repairs))].filter(Boolean));
      return game;
    });
    game.#playAll(setup.moves ?? []);
    return game;
  }

  /** @internal */
  static fromPgn(abi: Abi, pgn: Uint8Array, { index = 0, chess960, letters }: PgnOptions): Game {
    const game = Game.from(abi, {});
    // No move is written in less than two bytes.
    const { tags, notices } = game.#change(pgn.length >>> 1, (block) => readPgn(abi, block, pgn, index, variantOf(chess960), letters));
    game.tags = tags;
    game.notices.push(...notices);
    return game;
  }

  /** With a name of its own, Vue puts no proxy round it, through which private fields can't be reached. */
  get [Symbol.toStringTag](): string {
    return "Game";
  }

  /** The moves that both sides have played. */
  get plies(): number {
    return this.#info.plies;
  }

  /** In UCI. */
  get moves(): string[] {
    return this.#list(0);
  }

  get san(): string[] {
    return this.#list(c.MOVES_SAN);
  }

  get history(): Move[] {
    return Array.from({ length: this.plies }, (_, index) => this.#move(index));
  }

  get fen(): string {
    return this.onBoard((board) => board.fen);
  }

  get turn(): Side {
    return this.onBoard((board) => SIDES[board.info.side_to_move]);
  }

  get legalMoves(): string[] {
    return this.onBoard((board) => board.legalMoves);
  }

  /** Null while the game goes on, as it does until a draw by repetition or fifty moves is claimed. */
  get outcome(): Outcome | null {
    const { outcome, winner, result } = this.#info;
    const reason = ENDINGS[outcome];
    return reason ? { result: result as Outcome["result"], winner: SIDES[winner] ?? null, reason } : null;
  }

  /** The position that stands, or the one after so many `plies`. */
  position(plies: number = this.plies): Position {
    whole(0, this.plies)(plies, "plies");
    if (plies < this.plies) return this.clone().undo(this.plies - plies).position();
    const { outcome, claimable } = this.#info;
    return this.onBoard((board) => {
      const { squares, side_to_move, fullmove_number, checkers } = board.info;
      return {
        fen: board.fen,
        squares,
        turn: SIDES[side_to_move],
        moveNumber: fullmove_number,
        inCheck: checkers !== 0,
        legalMoves: board.legalMoves,
        outcome: ENDINGS[outcome || claimable] ?? null,
      };
    });
  }

  /** Whether `play` would take it. */
  isLegal(move: MoveInput): boolean {
    const texts = spellings(move);
    try {
      return Boolean(reading(texts, (text) => this.clone().play(text)));
    } catch (error) {
      if (error instanceof InlayError) return false;
      throw error;
    }
  }

  /** Throws, and changes nothing, if the move isn't legal. */
  play(move: MoveInput): Move {
    this.#playAll([this.uci(move)]);
    return this.#move(this.plies - 1);
  }

  /** Takes back moves, and with them any resignation, claim or other declared end; with 0, only that. */
  undo(plies = 1): this {
    whole(0, this.plies)(plies, "the plies to take back");
    this.#change(0, (game) => this.#abi.call("game_undo", game, plies));
    delete this.tags.Termination;
    return this;
  }

  /** The draw that the side to move could claim, now or by announcing `move`. */
  claimableDraw(move?: MoveInput): Claim | null {
    const [abi, uci] = [this.#abi, move === undefined ? move : this.uci(move)];
    const claim = this.#look((game) => abi.answerNumber((claim) => abi.call("game_claimable_draw", game, abi.text(uci), claim)));
    return (ENDINGS[claim] as Claim | undefined) ?? null;
  }

  /** Ends the game with that draw, and plays `move` if the claim needs it. */
  claimDraw(move?: MoveInput): void {
    const uci = move === undefined ? move : this.uci(move);
    this.#change(1, (game) => this.#abi.call("game_claim_draw", game, this.#abi.text(uci)));
  }

  resign(side: Side): void {
    this.#lose(c.OUTCOME_RESIGNATION, side);
  }

  /** That side's time has run out: it loses, or draws if the other lacks mating material. */
  flag(side: Side): void {
    this.#lose(c.OUTCOME_TIMEOUT, side);
  }

  agreeDraw(): void {
    this.#change(0, (game) => this.#abi.call("game_end", game, c.OUTCOME_AGREEMENT, c.NOBODY));
  }

  /** In PGN's export format. */
  pgn(): string {
    const plies = this.plies;
    return this.#look((game) => writePgn(this.#abi, game, plies, this.tags));
  }

  clone(): Game {
    const copy = new Game(this.#abi, this.block);
    copy.tags = { ...this.tags };
    copy.notices.push(...this.notices);
    return copy;
  }

  /** Its start and its moves, which `Inlay.game` takes. Only `pgn` keeps tags and a declared end. */
  toJSON(): Required<Setup> {
    const moves = this.moves;
    return this.onBoard((start) => ({ fen: start.fen, moves, chess960: start.info.variant === c.CHESS960 }), 0);
  }

  /** @internal */
  uci(move: MoveInput): string {
    // A game's record may hold a null move, but no player may make one.
    const played = (uci: string) => (uci === NULL_MOVE ? refuse("a player may not pass") : uci);
    return this.onBoard((board) => reading(spellings(move), (text) => played(board.uci(text))));
  }

  /** @internal */
  onBoard<T>(work: (board: Board) => T, plies?: number): T {
    return this.#look((game) => work(Board.ofGame(this.#abi, game, plies)));
  }

  get #info() {
    return this.#look((game) => this.#abi.answer(c.GameInfo, (info) => this.#abi.call("game_info", game, info)));
  }

  #list(flags: number): string[] {
    const [abi, capacity] = [this.#abi, c.MOVE_CAPACITY * (this.plies + 1)];
    return this.#look((game) => words(abi.answerText(capacity, (...text) => abi.call("game_moves", game, flags, ...text))));
  }

  #move(index: number): Move {
    const abi = this.#abi;
    const move = this.#look((game) => abi.answer(c.GameMove, (move) => abi.call("game_move", game, index, move)));
    const letter = (code: number) => (code ? String.fromCharCode(code) : null);
    const { uci, san, number } = move;
    return { uci, san, side: SIDES[move.side], number, piece: letter(move.piece), captured: letter(move.captured) };
  }

  #playAll(moves: readonly MoveInput[]): void {
    const abi = this.#abi;
    this.#change(moves.length, (game) => {
      for (const move of moves) reading(spellings(move), (text) => abi.briefly(() => abi.call("game_play_san", game, abi.text(text))));
    });
  }

  #lose(how: number, side: Side): void {
    checks.side(side, "the side");
    this.#change(0, (game) => this.#abi.call("game_end", game, how, SIDES.indexOf(side)));
  }

  #look<T>(work: (game: number) => T): T {
    return this.#abi.briefly(() => work(this.#abi.copy(this.block)));
  }

  /** Lets `work` add up to `more` plies. The block is replaced and never written, so copies may share it. */
  #change<T>(more: number, work: (game: number) => T): T {
    const abi = this.#abi;
    const roomy = abi.plain("game_size", this.plies + more);
    return abi.briefly(() => {
      const game = abi.copy(this.block, roomy - this.block.length);
      abi.call("game_resize", game, roomy);
      const result = work(game);
      const bytes = abi.plain("game_size", abi.answer(c.GameInfo, (info) => abi.call("game_info", game, info)).plies);
      abi.call("game_resize", game, bytes);
      this.block = abi.bytes(game, bytes).slice();
      return result;
    });
  }
}

/** Reads the first of a move's spellings that can be, or says which move the error is about. */
function reading<T>([move, ...others]: string[], read: (move: string) => T): T {
  try {
    return read(move);
  } catch (error) {
    if (others.length > 0) return reading(others, read);
    throw error instanceof InlayError ? new InlayError(error.status, `"${move}": ${error.message}`) : error;
  }
}
