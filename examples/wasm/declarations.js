// The constants, structs and calls of inlay.h. `make header` writes this file.

export const VERSION_NUMBER = 100;
export const OK = 0;
export const END = 1;
export const STOPPED = 2;
export const ERROR_ARGUMENT = -1;
export const ERROR_SYNTAX = -2;
export const ERROR_ILLEGAL_POSITION = -3;
export const ERROR_ILLEGAL_MOVE = -4;
export const ERROR_UNKNOWN_OPTION = -5;
export const ERROR_INVALID_VALUE = -6;
export const ERROR_UNSUPPORTED = -7;
export const ERROR_MEMORY = -8;
export const ERROR_BAD_DATA = -9;
export const ERROR_SHORT_BUFFER = -10;
export const ERROR_BUSY = -11;
export const ERROR_FILE = -12;
export const ERROR_INTERNAL = -13;
export const ERROR_AMBIGUOUS_VARIANT = -14;
export const STANDARD = 0;
export const CHESS960 = 1;
export const VARIANT_UNSTATED = 2;
export const WHITE = 0;
export const BLACK = 1;
export const NOBODY = 2;
export const REPAIR_MISSING_FIELDS = 1;
export const REPAIR_MOVE_NUMBER = 2;
export const REPAIR_CASTLING = 4;
export const REPAIR_EN_PASSANT = 8;
export const REPAIR_TRAILING_TEXT = 16;
export const FEN_SHREDDER = 1;
export const FEN_CAPACITY = 100;
export const MOVE_CAPACITY = 8;
export const MOVE_LIST_CAPACITY = 2048;
export const OUTCOME_NONE = 0;
export const OUTCOME_CHECKMATE = 1;
export const OUTCOME_STALEMATE = 2;
export const OUTCOME_INSUFFICIENT_MATERIAL = 3;
export const OUTCOME_SEVENTY_FIVE_MOVES = 4;
export const OUTCOME_FIVEFOLD_REPETITION = 5;
export const OUTCOME_FIFTY_MOVES = 6;
export const OUTCOME_THREEFOLD_REPETITION = 7;
export const OUTCOME_RESIGNATION = 8;
export const OUTCOME_AGREEMENT = 9;
export const OUTCOME_TIMEOUT = 10;
export const OUTCOME_ADJUDICATION = 11;
export const GAME_NOW = 4294967295;
export const MOVES_SAN = 1;
export const MAX_PERFT_DEPTH = 32;
export const ALIGNMENT = 64;
export const PROFILE_FULL = 1;
export const PROFILE_SMALL = 2;
export const PROFILE_TINY = 3;
export const NOTICE_CAPACITY = 1024;
export const NOTICE_TABLEBASES_FOUND = 1;
export const NOTICE_TABLEBASE_FAULT = 2;
export const NOTICE_FEN_REPAIRED = 3;
export const NOTICE_GAME_LEFT_OUT = 4;
export const NOTICE_GAME_REPAIRED = 5;
export const OPTION_CHECK = 1;
export const OPTION_SPIN = 2;
export const OPTION_COMBO = 3;
export const OPTION_TEXT = 4;
export const OPTION_BUTTON = 5;
export const SCOPE_ENGINE = 0;
export const SCOPE_MEMORY = 1;
export const SCOPE_FILE = 2;
export const LIMIT_CLOCK = 1;
export const LIMIT_INFINITE = 2;
export const LIMIT_PONDER = 4;
export const LIMIT_RESUME = 8;
export const LIMIT_FULL_STRENGTH = 16;
export const SCORE_CENTIPAWNS = 0;
export const SCORE_MATE = 1;
export const SCORE_TABLEBASE = 2;
export const TABLEBASE_WIN = 25000;
export const MATE_NOT_ASKED = 0;
export const MATE_FOUND = 1;
export const MATE_REFUTED = 2;
export const MATE_UNDECIDED = 3;
export const BOUND_EXACT = 0;
export const BOUND_LOWER = 1;
export const BOUND_UPPER = 2;
export const ZONE_PETROSIAN = 1;
export const ZONE_CAPABLANCA_PETROSIAN = 2;
export const ZONE_CAPABLANCA = 3;
export const ZONE_CAPABLANCA_TAL = 4;
export const ZONE_TAL = 5;
export const MAX_MOVES = 323;
export const REVIEW_NODES = 200000;
export const JUDGEMENT_NONE = 0;
export const JUDGEMENT_INACCURACY = 1;
export const JUDGEMENT_MISTAKE = 2;
export const JUDGEMENT_BLUNDER = 3;
export const PHASE_OPENING = 0;
export const PHASE_MIDDLEGAME = 1;
export const PHASE_ENDGAME = 2;
export const REVIEW_POINT = 100;
export const THEMES_OF_REPLY = 1;
export const THEMES_CAPACITY = 512;
export const PGN_GAME_START = 1;
export const PGN_TAG = 2;
export const PGN_SETUP = 3;
export const PGN_MOVE = 4;
export const PGN_COMMENT = 5;
export const PGN_NAG = 6;
export const PGN_VARIATION_START = 7;
export const PGN_VARIATION_END = 8;
export const PGN_GAME_END = 9;
export const PGN_ERROR = 10;
export const PGN_NOTICE = 11;
export const PGN_NOTICE_FAULTY_VARIATION = 1;
export const PGN_NOTICE_KINGS_TO_CENTRE = 2;
export const PGN_NOTICE_NO_RESULT = 3;
export const PGN_NOTICE_RESULT_AGAINST_TAG = 4;
export const PGN_NOTICE_RESULT_AGAINST_BOARD = 5;
export const PGN_NOTICE_UNUSUAL_RESULT = 6;
export const PGN_NOTICE_FEN = 7;
export const PGN_NOTICE_ENCODING = 8;

// Each struct's size, and the offsets of its fields.
export const Board = {
  bytes: 256,
  opaque: 0,
};
export const Error = {
  bytes: 160,
  status: 0,
  input: 4,
  offset: 8,
  message: 12,
};
export const BoardInfo = {
  bytes: 112,
  size: 0,
  variant: 4,
  side_to_move: 8,
  en_passant: 12,
  halfmove_clock: 16,
  fullmove_number: 20,
  key: 24,
  checkers: 32,
  castling_rooks: 40,
  squares: 48,
};
export const Undo = {
  bytes: 56,
  opaque: 0,
};
export const GameInfo = {
  bytes: 32,
  size: 0,
  plies: 4,
  capacity: 8,
  outcome: 12,
  winner: 16,
  claimable: 20,
  result: 24,
};
export const GameMove = {
  bytes: 36,
  size: 0,
  side: 4,
  number: 8,
  piece: 12,
  captured: 16,
  uci: 20,
  san: 28,
};
export const Control = {
  bytes: 16,
  opaque: 0,
};
export const Config = {
  bytes: 24,
  size: 0,
  flags: 4,
  profile: 8,
  threads: 12,
  table_bytes: 16,
};
export const Notice = {
  bytes: 1032,
  size: 0,
  kind: 4,
  message: 8,
};
export const Option = {
  bytes: 768,
  size: 0,
  kind: 4,
  scope: 8,
  min: 12,
  max: 16,
  name: 20,
  default_value: 84,
  choices: 128,
  description: 256,
};
export const Limits = {
  bytes: 72,
  size: 0,
  flags: 4,
  depth: 8,
  mate: 12,
  nodes: 16,
  soft_nodes: 24,
  slice_nodes: 32,
  move_time_ms: 40,
  clock_ms: 48,
  increment_ms: 56,
  moves_to_go: 64,
  reserved: 68,
};
export const Result = {
  bytes: 616,
  size: 0,
  finished: 4,
  nodes: 8,
  time_ms: 16,
  table_permille: 24,
  line_count: 28,
  line: 32,
  depth: 36,
  selective_depth: 40,
  score_kind: 44,
  score: 48,
  bound: 52,
  wdl: 56,
  pv_length: 68,
  tablebase_hits: 72,
  from_book: 80,
  mate_outcome: 84,
  best_move: 88,
  ponder_move: 96,
  pv: 104,
};
export const Host = {
  bytes: 28,
  size: 0,
  flags: 4,
  control: 8,
  context: 12,
  now_ms: 16,
  progress: 20,
  poll: 24,
};
export const Bench = {
  bytes: 32,
  size: 0,
  reserved: 4,
  nodes: 8,
  cutoffs: 16,
  first_move_cutoffs: 24,
};
export const Bot = {
  bytes: 256,
  opaque: 0,
};
export const Decision = {
  bytes: 60,
  size: 0,
  resigns: 4,
  offers_draw: 8,
  accepts_draw: 12,
  claims_draw: 16,
  score_kind: 20,
  score: 24,
  wdl: 28,
  best_move: 40,
  ponder_move: 48,
  from_book: 56,
};
export const Evaluation = {
  bytes: 20,
  size: 0,
  centipawns: 4,
  wdl: 8,
};
export const Term = {
  bytes: 64,
  size: 0,
  white: 4,
  black: 8,
  name: 12,
};
export const HumanMove = {
  bytes: 12,
  uci: 0,
  millionths: 8,
};
export const TreeNode = {
  bytes: 168,
  size: 0,
  depth: 4,
  visits: 8,
  total_permille: 16,
  mate: 24,
  reserved: 28,
  uci: 32,
  fen: 40,
};
export const Batch = {
  bytes: 24,
  size: 0,
  count: 4,
  fens: 8,
  moves: 12,
  statuses: 16,
  sides: 20,
};
export const BookMove = {
  bytes: 32,
  size: 0,
  weight: 4,
  games: 8,
  q: 20,
  uci: 24,
};
export const ReviewEntry = {
  bytes: 2048,
  opaque: 0,
};
export const MoveReview = {
  bytes: 1216,
  size: 0,
  side: 4,
  phase: 8,
  judgement: 12,
  score_kind: 16,
  score: 20,
  best_score_kind: 24,
  best_score: 28,
  centipawn_loss: 32,
  chance_loss: 36,
  penalty: 40,
  reason_ply: 44,
  reason_mate: 48,
  reason_material: 52,
  reason_kind: 56,
  reason_theme: 80,
  reason_piece: 104,
  reason_term: 108,
  reason: 160,
  merit: 288,
  praise: 312,
  played: 440,
  best_line: 448,
  refutation: 640,
  missed_themes: 832,
  allowed_themes: 1024,
};
export const PlayerReview = {
  bytes: 32,
  size: 0,
  moves: 4,
  accuracy: 8,
  inaccuracies: 12,
  mistakes: 16,
  blunders: 20,
  centipawn_loss: 24,
};
export const Puzzle = {
  bytes: 496,
  size: 0,
  is_punishment: 4,
  phase: 8,
  fen: 12,
  solution: 112,
  themes: 304,
};
export const Difficulty = {
  bytes: 140,
  size: 0,
  rating: 4,
  found_by_permille: 8,
  sentence: 12,
};
export const PgnEvent = {
  bytes: 48,
  size: 0,
  kind: 4,
  line: 8,
  depth: 16,
  value: 20,
  uci: 24,
  san: 32,
  name: 40,
  text: 44,
};

/**
 * The parameters of each call, but for a last `error`.
 * @typedef {{
 *   version: [],
 *   board_set: [board: number, fen: number, variant: number, repairs: number],
 *   repairs_describe: [repairs: number, words: number, capacity: number],
 *   board_set_chess960: [board: number, number: number],
 *   board_fen: [board: number, flags: number, fen: number, capacity: number],
 *   board_info: [board: number, info: number],
 *   board_legal_moves: [board: number, moves: number, capacity: number],
 *   board_play: [board: number, uci: number, undo: number],
 *   board_undo: [board: number, undo: number],
 *   board_to_san: [board: number, moves: number, san: number, capacity: number],
 *   board_from_san: [board: number, san: number, uci: number, capacity: number],
 *   board_outcome: [board: number, history: number, count: number, outcome: number],
 *   board_has_mating_material: [board: number, side: number, answer: number],
 *   game_size: [plies: number],
 *   game_init: [game: number, bytes: number, start: number],
 *   game_resize: [game: number, bytes: number],
 *   game_play: [game: number, moves: number],
 *   game_play_san: [game: number, san: number],
 *   game_undo: [game: number, plies: number],
 *   game_info: [game: number, info: number],
 *   game_board: [game: number, plies: number, board: number],
 *   game_move: [game: number, index: number, found: number],
 *   game_moves: [game: number, flags: number, moves: number, capacity: number],
 *   game_end: [game: number, how: number, side: number],
 *   game_claimable_draw: [game: number, uci: number, outcome: number],
 *   game_claim_draw: [game: number, uci: number],
 *   board_perft: [board: number, depth: number, leaves: number],
 *   board_divide: [board: number, depth: number, control: number, visit: number, context: number, leaves: number],
 *   engine_size: [config: number, bytes: number],
 *   engine_init: [memory: number, bytes: number, config: number, engine: number],
 *   engine_new: [config: number, engine: number],
 *   engine_free: [engine: number],
 *   engine_learn_pgn: [engine: number, path: number, player: number, games: number],
 *   engine_take_notice: [engine: number, notice: number, capacity: number],
 *   engine_next_notice: [engine: number, notice: number],
 *   engine_probe_wdl: [engine: number, board: number, wdl: number],
 *   engine_probe_dtz: [engine: number, board: number, dtz: number],
 *   engine_set_position: [engine: number, fen: number, moves: number],
 *   engine_set_game: [engine: number, game: number],
 *   engine_set_board: [engine: number, board: number],
 *   engine_play: [engine: number, moves: number],
 *   engine_board: [engine: number, board: number],
 *   engine_set_entropy: [engine: number, entropy: number],
 *   engine_clear: [engine: number],
 *   engine_take_repairs: [engine: number, repairs: number],
 *   option_info: [index: number, option: number],
 *   engine_set_option: [engine: number, name: number, value: number],
 *   engine_get_option: [engine: number, name: number, value: number, capacity: number],
 *   control_stop: [control: number],
 *   control_ponderhit: [control: number],
 *   control_reset: [control: number],
 *   search: [engine: number, limits: number, host: number, result: number],
 *   search_among: [engine: number, moves: number, limits: number, host: number, result: number],
 *   engine_line: [engine: number, index: number, result: number],
 *   engine_bench: [engine: number, depth: number, bench: number],
 *   engine_decide: [engine: number, bot: number, decision: number],
 *   evaluate: [engine: number, board: number, evaluation: number],
 *   board_explain: [board: number, index: number, term: number],
 *   engine_set_network: [engine: number, bytes: number, length: number],
 *   zone: [win: number, draw: number],
 *   zone_name: [zone: number],
 *   engine_human_moves: [engine: number, rating: number, moves: number, capacity: number, count: number],
 *   engine_tree: [engine: number, depth: number, visit: number, context: number],
 *   evaluate_many: [engine: number, batch: number, centipawns: number, wdl: number],
 *   search_many: [engine: number, batch: number, limits: number, host: number, results: number, lines: number],
 *   engine_set_book: [engine: number, bytes: number, length: number],
 *   engine_book_move: [engine: number, index: number, book_move: number],
 *   engine_set_learning: [engine: number, memory: number, bytes: number, saved: number],
 *   engine_learned_bytes: [engine: number, bytes: number],
 *   engine_learn: [engine: number, fen: number, moves: number, result: number, side: number],
 *   review_lay_out: [board: number, moves: number, game: number, capacity: number, count: number],
 *   review_game: [engine: number, game: number, count: number, limits: number, host: number],
 *   review_move: [engine: number, entry: number, limits: number, host: number],
 *   review_verdict: [entry: number, verdict: number],
 *   review_player: [game: number, count: number, side: number, player: number],
 *   review_accuracy: [penalty: bigint, moves: number],
 *   review_chances: [score_kind: number, score: number],
 *   board_themes: [board: number, line: number, flags: number, themes: number, capacity: number],
 *   review_puzzle: [engine: number, entry: number, limits: number, host: number, puzzle: number],
 *   review_difficulty: [engine: number, entry: number, rating: number, difficulty: number],
 *   backends: [names: number, capacity: number],
 *   engine_set_backend: [engine: number, name: number],
 *   pgn_reader_size: [],
 *   pgn_reader_init: [memory: number, bytes: number, reader: number],
 *   pgn_reader_set_variant: [reader: number, variant: number],
 *   pgn_reader_set_letters: [reader: number, letters: number],
 *   pgn_read: [reader: number, chunk: number, length: number, offset: number, event: number],
 *   pgn_finish: [reader: number, event: number],
 *   pgn_reader_board: [reader: number, board: number],
 *   pgn_writer_size: [],
 *   pgn_writer_init: [memory: number, bytes: number, writer: number],
 *   pgn_write: [writer: number, event: number, pgn: number, capacity: number],
 *   game_read_pgn: [game: number, reader: number, pgn: number, length: number, index: number, listen: number, context: number],
 *   game_write_pgn: [game: number, writer: number, tags: number, count: number, pgn: number, capacity: number],
 * }} Calls
 */
