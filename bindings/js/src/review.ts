// The review of a game, move by move so that it can tell its progress and be stopped.

import { words } from "./abi.js";
import { Board, SIDES } from "./board.js";
import * as c from "./declarations.js";
import type { Control, Engine, Limits } from "./engine.js";
import { scoreOf } from "./results.js";
import type { MoveReview, PlayerReview, Review, ReviewProgress } from "./types.js";

export interface ReviewRequest {
  game: Uint8Array;
  moves: string[];
  limits: Limits;
  rating?: number;
  puzzles?: boolean;
}

const PHASES: Record<number, MoveReview["phase"]> = {
  [c.PHASE_OPENING]: "opening",
  [c.PHASE_MIDDLEGAME]: "middlegame",
  [c.PHASE_ENDGAME]: "endgame",
};
const JUDGEMENTS: Record<number, MoveReview["judgement"] | undefined> = {
  [c.JUDGEMENT_INACCURACY]: "inaccuracy",
  [c.JUDGEMENT_MISTAKE]: "mistake",
  [c.JUDGEMENT_BLUNDER]: "blunder",
};

/** The entries live in JavaScript between the steps, since no room in the module outlasts an `await`. */
class Reviewer {
  #engine: Engine;
  #request: ReviewRequest;
  #control: Control;
  #entries: Uint8Array;

  constructor(engine: Engine, request: ReviewRequest, control: Control) {
    [this.#engine, this.#request, this.#control] = [engine, request, control];
    const [{ abi }, { moves }] = [engine, request];
    this.#entries = new Uint8Array(moves.length * c.ReviewEntry.bytes);
    this.#step(0, moves.length, (entries) =>
      abi.call("review_lay_out", this.#board(0).address, abi.text(moves.join(" ")), entries, moves.length, abi.room(4)),
    );
  }

  reviewMove(ply: number): boolean {
    const { abi, address } = this.#engine;
    return this.#step(ply, 1, (entry) => abi.call("review_move", address, entry, ...this.#terms()));
  }

  reviewGame(): boolean {
    const [{ abi, address }, { length }] = [this.#engine, this.#request.moves];
    return this.#step(0, length, (entries) => abi.call("review_game", address, entries, length, ...this.#terms()));
  }

  verdict(ply: number): MoveReview {
    const { abi } = this.#engine;
    return this.#step(ply, 1, (entry) => {
      const found = abi.answer(c.MoveReview, (verdict) => abi.call("review_verdict", entry, verdict));
      const before = this.#board(ply);
      return {
        move: found.played,
        san: before.variation(found.played).san[0],
        side: SIDES[found.side],
        phase: PHASES[found.phase],
        judgement: JUDGEMENTS[found.judgement] ?? null,
        score: scoreOf(found.score_kind, found.score),
        bestScore: scoreOf(found.best_score_kind, found.best_score),
        centipawnLoss: found.centipawn_loss,
        chanceLoss: found.chance_loss / c.REVIEW_POINT,
        reason: found.reason ? { kind: found.reason_kind, text: found.reason } : null,
        praise: found.praise ? { kind: found.merit, text: found.praise } : null,
        bestLine: before.variation(found.best_line),
        refutation: this.#board(ply + 1).variation(found.refutation),
        missedThemes: words(found.missed_themes),
        allowedThemes: words(found.allowed_themes),
      };
    });
  }

  practice(ply: number): Pick<MoveReview, "difficulty" | "puzzle"> {
    const [{ abi, address }, { rating, puzzles }] = [this.#engine, this.#request];
    return this.#step(ply, 1, (entry) => {
      const difficulty = rating && abi.anyAnswer(c.Difficulty, (found) => abi.call("review_difficulty", address, entry, rating, found));
      const puzzle = puzzles && abi.anyAnswer(c.Puzzle, (found) => abi.call("review_puzzle", address, entry, ...this.#terms(), found));
      return {
        ...(difficulty && { difficulty: { foundBy: difficulty.found_by_permille / 1000, text: difficulty.sentence } }),
        ...(puzzle && {
          puzzle: { fen: puzzle.fen, solution: words(puzzle.solution), themes: words(puzzle.themes), isPunishment: puzzle.is_punishment === 1 },
        }),
      };
    });
  }

  player(side: number): PlayerReview {
    const [{ abi }, { length }] = [this.#engine, this.#request.moves];
    const found = this.#step(0, length, (entries) =>
      abi.answer(c.PlayerReview, (player) => abi.call("review_player", entries, length, side, player)),
    );
    const { moves, inaccuracies, mistakes, blunders, centipawn_loss: centipawnLoss } = found;
    return { moves, accuracy: moves ? found.accuracy / c.REVIEW_POINT : null, inaccuracies, mistakes, blunders, centipawnLoss };
  }

  #terms(): [limits: number, host: number] {
    return [this.#engine.abi.struct(c.Limits, this.#request.limits), this.#engine.host(this.#control)];
  }

  #board(plies: number): Board {
    const { abi } = this.#engine;
    return Board.ofGame(abi, abi.copy(this.#request.game), plies);
  }

  #step<T>(first: number, count: number, work: (entries: number) => T): T {
    const { abi } = this.#engine;
    const entries = this.#entries.subarray(first * c.ReviewEntry.bytes, (first + count) * c.ReviewEntry.bytes);
    return abi.briefly(() => {
      const address = abi.copy(entries);
      const result = work(address);
      entries.set(abi.bytes(address, entries.length));
      return result;
    });
  }
}

/** Gives null if it is stopped. */
export async function review(
  engine: Engine,
  request: ReviewRequest,
  control: Control,
  tell: (progress: ReviewProgress) => void,
): Promise<Review | null> {
  const [reviewer, total] = [new Reviewer(engine, request, control), request.moves.length];
  for (let ply = 0; ply < total; ply++) {
    if (control.isStopped || !reviewer.reviewMove(ply)) return null;
    tell({ done: ply + 1, total, move: reviewer.verdict(ply) });
    await engine.breathe();
  }
  if (control.isStopped || !reviewer.reviewGame()) return null;
  const moves = [];
  for (let ply = 0; ply < total; ply++) {
    moves.push({ ...reviewer.verdict(ply), ...reviewer.practice(ply) });
    await engine.breathe();
    if (control.isStopped) return null;
  }
  return { moves, white: reviewer.player(c.WHITE), black: reviewer.player(c.BLACK) };
}
