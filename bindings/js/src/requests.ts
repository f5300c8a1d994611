// Checking what a caller asks of a search, and putting it in the terms of inlay.h.

import * as c from "./declarations.js";
import { type Limits, MOST_HASH_MB } from "./engine.js";
import { checks, refuse, satisfying, shape, whole } from "./errors.js";
import type { Game } from "./game.js";
import type { ReviewRequest } from "./review.js";
import type { SearchRequest } from "./service.js";
import type { Limits as CallerLimits, PlayOptions, ReviewOptions, SearchOptions } from "./types.js";

export const count = whole(1, 2 ** 31 - 1);
const LIMITS = { depth: count, nodes: whole(1), moveTimeMs: checks.time, signal: checks.signal };
const remaining = satisfying(Number.isFinite, "a number of milliseconds");
const clock = shape({ remainingMs: remaining, incrementMs: checks.time, movesToGo: count });

export const checkLoad = shape({ hashMb: whole(1, MOST_HASH_MB), network: checks.bytes, book: checks.bytes });
const checkSearch = shape({ ...LIMITS, lines: whole(1, 256), mate: count, among: checks.list });
const checkPlay = shape({ ...LIMITS, level: whole(600, 2850), book: checks.flag, clock });
const checkReview = shape({ ...LIMITS, rating: count, puzzles: checks.flag, onProgress: checks.callback });

/** The library reads 0 as no limit, but a caller means the least by it. */
export const atLeastOne = (limit: number | undefined, most = Number.MAX_SAFE_INTEGER): number =>
  limit === undefined ? 0 : Math.min(Math.max(Math.ceil(limit), 1), most);

/** Whole milliseconds that fit 64 bits. */
export const milliseconds = (time = 0): number => Math.trunc(Math.min(Math.max(time, -(2 ** 53)), 2 ** 53));

const limitsOf = ({ depth, nodes, moveTimeMs }: CallerLimits): Limits => ({ depth, nodes, move_time_ms: atLeastOne(moveTimeMs) });

function requireEnd(options: CallerLimits, ...others: unknown[]): void {
  if ([options.depth, options.nodes, options.moveTimeMs, options.signal, ...others].every((limit) => limit === undefined)) {
    refuse("the search has no limit and no way to stop: give it a depth, nodes, moveTimeMs or a signal");
  }
}

export function searchRequest(game: Game, options: SearchOptions, mayBeEndless: boolean): SearchRequest {
  checkSearch(options, "a search's options");
  if (!mayBeEndless) requireEnd(options, options.mate);
  if (options.among?.length === 0) refuse("among must have a move");
  return {
    game: game.block,
    limits: { ...limitsOf(options), mate: options.mate, flags: c.LIMIT_FULL_STRENGTH },
    among: options.among?.map((move) => game.uci(move)) ?? [],
    options: { MultiPV: options.lines },
  };
}

export function playRequest(game: Game, options: PlayOptions): SearchRequest {
  checkPlay(options, "the options of play");
  const { level, book, clock } = options;
  requireEnd(options, level, clock);
  if (clock) remaining(clock.remainingMs, "remainingMs");
  if (game.legalMoves.length === 0) refuse("there is no legal move to play");
  const time = clock && {
    flags: c.LIMIT_CLOCK,
    clock_ms: milliseconds(clock.remainingMs),
    increment_ms: milliseconds(clock.incrementMs),
    moves_to_go: clock.movesToGo,
  };
  return {
    game: game.block,
    limits: { ...limitsOf(options), ...time },
    among: [],
    options: { UCI_Elo: level, UCI_LimitStrength: level === undefined ? undefined : true, OwnBook: book },
  };
}

export function reviewRequest(game: Game, options: ReviewOptions): ReviewRequest {
  checkReview(options, "a review's options");
  return { game: game.block, moves: game.moves, limits: limitsOf(options), rating: options.rating, puzzles: options.puzzles };
}
