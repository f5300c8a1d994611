// What the package takes and gives. Moves are UCI text such as e2e4, unless they are called `san`.

export type Side = "white" | "black";

/** A game as plain data. */
export interface Setup {
  /** Where it began; the start position without one. */
  fen?: string;
  /** In UCI or SAN. */
  moves?: readonly string[];
  /** Needed only for a FEN whose castling rights could be read either way. */
  chess960?: boolean;
}

export interface PgnOptions {
  /** Which game of the text, from 0. */
  index?: number;
  /** Needed only for a game whose castling rights could be read either way. */
  chess960?: boolean;
  /** Those of king, queen, rook, bishop and knight, if they aren't English: "KDTLS" in German. */
  letters?: string;
}

/** SAN, UCI or squares, where only a pawn's last step heeds `promotion`. Castling may be the king taking its rook. */
export type MoveInput = string | { from: string; to: string; promotion?: string | null };

export interface Move {
  uci: string;
  san: string;
  side: Side;
  /** Its number in PGN. */
  number: number;
  /** The letters in FEN of the piece that moved, and of the one that it took. The null move has neither. */
  piece: string | null;
  captured: string | null;
}

export type Claim = "fifty moves" | "threefold repetition";

export type Ending =
  | "checkmate"
  | "stalemate"
  | "insufficient material"
  | "seventy-five moves"
  | "fivefold repetition"
  | Claim
  | "resignation"
  | "agreement"
  | "timeout"
  | "adjudication";

export interface Outcome {
  result: "1-0" | "0-1" | "1/2-1/2";
  winner: Side | null;
  reason: Ending;
}

export interface Position {
  fen: string;
  /** For a1, b1 and so on to h8, a piece's letter in FEN or ".". */
  squares: string;
  turn: Side;
  moveNumber: number;
  inCheck: boolean;
  legalMoves: string[];
  /** How the game has ended here, or the draw that a player may claim. */
  outcome: Ending | null;
  /** What had to be mended in the game's FEN, if anything. */
  repairs?: string;
}

/** From the side to move. A `mate` is in moves: negative for being mated, and 0 once mated. */
export type Score = { centipawns: number; mate?: undefined } | { mate: number; centipawns?: undefined };

/** In thousandths, for the side to move. */
export interface Chances {
  win: number;
  draw: number;
  loss: number;
}

export interface Evaluation {
  centipawns: number;
  chances: Chances;
}

export interface Line {
  /** None where there is no legal move. */
  moves: string[];
  san: string[];
  score: Score;
  /** Whether the true score is this, at least this or at most this. */
  bound: "exact" | "lower" | "upper";
  chances: Chances;
  depth: number;
}

/** The best line, with all lines and what they cost. */
export interface Analysis extends Line {
  /** Best first. */
  lines: Line[];
  nodes: number;
  timeMs: number;
  /** The answer to a limit of `mate`. */
  mateOutcome?: "found" | "refuted" | "undecided";
  repairs?: string;
}

/** A search ends at the first of these that it meets. */
export interface Limits {
  depth?: number;
  nodes?: number;
  moveTimeMs?: number;
  /** Ends the search, which still gives its result. */
  signal?: AbortSignal;
}

export interface SearchOptions extends Limits {
  /** How many lines to find, each with another first move. */
  lines?: number;
  /** Finds a mate in so many moves, or proves that there is none. */
  mate?: number;
  /** The only first moves to look at. */
  among?: readonly MoveInput[];
}

export interface PlayOptions extends Limits {
  /** Plays like a person of this lichess blitz rating, from 600 to 2850. A level needs no other limit. */
  level?: number;
  /** Plays from the opening book while that has a move. */
  book?: boolean;
  /** The clock of the side to move, from which the engine decides how long to think. */
  clock?: { remainingMs: number; incrementMs?: number; movesToGo?: number };
}

/** Claim or resign if it says so, accept a draw that is on offer if it says so, and otherwise move. */
export interface Turn {
  move: string;
  san: string;
  /** The reply that it expects. */
  ponder: string | null;
  /** A move from the book has none. */
  score: Score | null;
  fromBook: boolean;
  resigns: boolean;
  offersDraw: boolean;
  acceptsDraw: boolean;
  claimsDraw: boolean;
  repairs?: string;
}

export interface HumanMove {
  move: string;
  san: string;
  probability: number;
}

export interface BookMove {
  move: string;
  san: string;
  /** Its share of the games, beside the position's other moves. */
  weight: number;
}

/** The limits are those of the first look at each position; without any, 200,000 nodes. */
export interface ReviewOptions extends Omit<Limits, "signal"> {
  /** Says of marked and praised moves how many players of this rating would have found the best. */
  rating?: number;
  /** Makes puzzles of the mistakes that have one answer. */
  puzzles?: boolean;
  /** Gives up the review, which is then rejected with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: ReviewProgress) => void;
}

export interface ReviewProgress {
  done: number;
  total: number;
  /** A first verdict on the latest move, which the moves around it may still correct. */
  move: MoveReview;
}

export interface Variation {
  moves: string[];
  san: string[];
}

export interface Puzzle {
  /** With the solver to move. */
  fen: string;
  solution: string[];
  themes: string[];
  /** The mistake has been made, and is to be punished; otherwise the better move is to be found. */
  isPunishment: boolean;
}

/** Both scores are those of the side that moved. */
export interface MoveReview {
  move: string;
  san: string;
  side: Side;
  phase: "opening" | "middlegame" | "endgame";
  judgement: "inaccuracy" | "mistake" | "blunder" | null;
  score: Score;
  bestScore: Score;
  centipawnLoss: number;
  /** The points of winning chances, of 100, that it gave away. */
  chanceLoss: number;
  /** Why it is marked, such as "Hangs the knight to Qxd5", and a word for the kind of reason. */
  reason: { kind: string; text: string } | null;
  /** What is good about it. */
  praise: { kind: string; text: string } | null;
  bestLine: Variation;
  /** How a marked move is punished, from the reply on. */
  refutation: Variation;
  missedThemes: string[];
  allowedThemes: string[];
  difficulty?: { foundBy: number; text: string };
  puzzle?: Puzzle;
}

export interface PlayerReview {
  moves: number;
  /** Of 100; null without a move. */
  accuracy: number | null;
  inaccuracies: number;
  mistakes: number;
  blunders: number;
  /** The sum over all moves. */
  centipawnLoss: number;
}

export interface Review {
  moves: MoveReview[];
  white: PlayerReview;
  black: PlayerReview;
}

/** A URL, in Node also a path, or the file itself. */
export type Source = string | URL | Response | Promise<Response> | ArrayBuffer | ArrayBufferView;

export interface LoadOptions {
  /** The size of the transposition table, in MiB: 16 by default, and at most 1024. */
  hashMb?: number;
  /** A network file, in place of the built-in one. */
  network?: ArrayBuffer | ArrayBufferView;
  /** A Polyglot or EPD book, in place of the built-in one. */
  book?: ArrayBuffer | ArrayBufferView;
}
