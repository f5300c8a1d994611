// The structs of a search, as the package gives them.

import type { Board } from "./board.js";
import * as c from "./declarations.js";
import type { Result } from "./engine.js";
import type { Analysis, Chances, Line, Score } from "./types.js";

export const BOUNDS: Record<number, Line["bound"]> = { [c.BOUND_EXACT]: "exact", [c.BOUND_LOWER]: "lower", [c.BOUND_UPPER]: "upper" };

export const MATE_OUTCOMES: Record<number, Analysis["mateOutcome"]> = {
  [c.MATE_FOUND]: "found",
  [c.MATE_REFUTED]: "refuted",
  [c.MATE_UNDECIDED]: "undecided",
};

export const scoreOf = (kind: number, score: number): Score => (kind === c.SCORE_MATE ? { mate: score } : { centipawns: score });

export const chancesOf = ([win, draw, loss]: number[]): Chances => ({ win, draw, loss });

export function analysisOf(board: Board, results: Result[]): Analysis {
  const lines = results.map((line) => ({
    ...board.variation(line.pv),
    score: scoreOf(line.score_kind, line.score),
    bound: BOUNDS[line.bound],
    chances: chancesOf(line.wdl),
    depth: line.depth,
  }));
  const { nodes, time_ms: timeMs, mate_outcome } = results[0];
  const mateOutcome = MATE_OUTCOMES[mate_outcome];
  return { ...lines[0], lines, nodes, timeMs, ...(mateOutcome && { mateOutcome }) };
}
