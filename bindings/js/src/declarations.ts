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

// A field is its kind, its offset and, in an array, its length.
export const Board = {
  fields: {
    opaque: ["u64", 0, 32],
  },
  bytes: 256,
} as const;
export const Error = {
  fields: {
    status: ["i32", 0],
    input: ["u32", 4],
    offset: ["u32", 8],
    message: ["char", 12, 148],
  },
  bytes: 160,
} as const;
export const BoardInfo = {
  fields: {
    size: ["u32", 0],
    variant: ["u32", 4],
    side_to_move: ["u32", 8],
    en_passant: ["u32", 12],
    halfmove_clock: ["u32", 16],
    fullmove_number: ["u32", 20],
    key: ["u64", 24],
    checkers: ["u64", 32],
    castling_rooks: ["u64", 40],
    squares: ["char", 48, 64],
  },
  bytes: 112,
} as const;
export const Undo = {
  fields: {
    opaque: ["u64", 0, 7],
  },
  bytes: 56,
} as const;
export const GameInfo = {
  fields: {
    size: ["u32", 0],
    plies: ["u32", 4],
    capacity: ["u32", 8],
    outcome: ["u32", 12],
    winner: ["u32", 16],
    claimable: ["u32", 20],
    result: ["char", 24, 8],
  },
  bytes: 32,
} as const;
export const GameMove = {
  fields: {
    size: ["u32", 0],
    side: ["u32", 4],
    number: ["u32", 8],
    piece: ["u32", 12],
    captured: ["u32", 16],
    uci: ["char", 20, 8],
    san: ["char", 28, 8],
  },
  bytes: 36,
} as const;
export const Control = {
  fields: {
    opaque: ["u32", 0, 4],
  },
  bytes: 16,
} as const;
export const Config = {
  fields: {
    size: ["u32", 0],
    flags: ["u32", 4],
    profile: ["u32", 8],
    threads: ["u32", 12],
    table_bytes: ["u64", 16],
  },
  bytes: 24,
} as const;
export const Notice = {
  fields: {
    size: ["u32", 0],
    kind: ["u32", 4],
    message: ["char", 8, 1024],
  },
  bytes: 1032,
} as const;
export const Option = {
  fields: {
    size: ["u32", 0],
    kind: ["u32", 4],
    scope: ["u32", 8],
    min: ["i32", 12],
    max: ["i32", 16],
    name: ["char", 20, 64],
    default_value: ["char", 84, 44],
    choices: ["char", 128, 128],
    description: ["char", 256, 512],
  },
  bytes: 768,
} as const;
export const Limits = {
  fields: {
    size: ["u32", 0],
    flags: ["u32", 4],
    depth: ["u32", 8],
    mate: ["u32", 12],
    nodes: ["u64", 16],
    soft_nodes: ["u64", 24],
    slice_nodes: ["u64", 32],
    move_time_ms: ["u64", 40],
    clock_ms: ["i64", 48],
    increment_ms: ["i64", 56],
    moves_to_go: ["u32", 64],
    reserved: ["u32", 68],
  },
  bytes: 72,
} as const;
export const Result = {
  fields: {
    size: ["u32", 0],
    finished: ["u32", 4],
    nodes: ["u64", 8],
    time_ms: ["u64", 16],
    table_permille: ["u32", 24],
    line_count: ["u32", 28],
    line: ["u32", 32],
    depth: ["u32", 36],
    selective_depth: ["u32", 40],
    score_kind: ["u32", 44],
    score: ["i32", 48],
    bound: ["u32", 52],
    wdl: ["u32", 56, 3],
    pv_length: ["u32", 68],
    tablebase_hits: ["u64", 72],
    from_book: ["u32", 80],
    mate_outcome: ["u32", 84],
    best_move: ["char", 88, 8],
    ponder_move: ["char", 96, 8],
    pv: ["char", 104, 512],
  },
  bytes: 616,
} as const;
export const Host = {
  fields: {
    size: ["u32", 0],
    flags: ["u32", 4],
    control: ["u32", 8],
    context: ["u32", 12],
    now_ms: ["u32", 16],
    progress: ["u32", 20],
    poll: ["u32", 24],
  },
  bytes: 28,
} as const;
export const Bench = {
  fields: {
    size: ["u32", 0],
    reserved: ["u32", 4],
    nodes: ["u64", 8],
    cutoffs: ["u64", 16],
    first_move_cutoffs: ["u64", 24],
  },
  bytes: 32,
} as const;
export const Bot = {
  fields: {
    opaque: ["u64", 0, 32],
  },
  bytes: 256,
} as const;
export const Decision = {
  fields: {
    size: ["u32", 0],
    resigns: ["u32", 4],
    offers_draw: ["u32", 8],
    accepts_draw: ["u32", 12],
    claims_draw: ["u32", 16],
    score_kind: ["u32", 20],
    score: ["i32", 24],
    wdl: ["u32", 28, 3],
    best_move: ["char", 40, 8],
    ponder_move: ["char", 48, 8],
    from_book: ["u32", 56],
  },
  bytes: 60,
} as const;
export const Evaluation = {
  fields: {
    size: ["u32", 0],
    centipawns: ["i32", 4],
    wdl: ["u32", 8, 3],
  },
  bytes: 20,
} as const;
export const Term = {
  fields: {
    size: ["u32", 0],
    white: ["i32", 4],
    black: ["i32", 8],
    name: ["char", 12, 52],
  },
  bytes: 64,
} as const;
export const HumanMove = {
  fields: {
    uci: ["char", 0, 8],
    millionths: ["u32", 8],
  },
  bytes: 12,
} as const;
export const TreeNode = {
  fields: {
    size: ["u32", 0],
    depth: ["u32", 4],
    visits: ["u64", 8],
    total_permille: ["u64", 16],
    mate: ["i32", 24],
    reserved: ["u32", 28],
    uci: ["char", 32, 8],
    fen: ["char", 40, 128],
  },
  bytes: 168,
} as const;
export const Batch = {
  fields: {
    size: ["u32", 0],
    count: ["u32", 4],
    fens: ["u32", 8],
    moves: ["u32", 12],
    statuses: ["u32", 16],
    sides: ["u32", 20],
  },
  bytes: 24,
} as const;
export const BookMove = {
  fields: {
    size: ["u32", 0],
    weight: ["u32", 4],
    games: ["u32", 8, 3],
    q: ["i32", 20],
    uci: ["char", 24, 8],
  },
  bytes: 32,
} as const;
export const ReviewEntry = {
  fields: {
    opaque: ["u64", 0, 256],
  },
  bytes: 2048,
} as const;
export const MoveReview = {
  fields: {
    size: ["u32", 0],
    side: ["u32", 4],
    phase: ["u32", 8],
    judgement: ["u32", 12],
    score_kind: ["u32", 16],
    score: ["i32", 20],
    best_score_kind: ["u32", 24],
    best_score: ["i32", 28],
    centipawn_loss: ["u32", 32],
    chance_loss: ["u32", 36],
    penalty: ["u32", 40],
    reason_ply: ["u32", 44],
    reason_mate: ["u32", 48],
    reason_material: ["u32", 52],
    reason_kind: ["char", 56, 24],
    reason_theme: ["char", 80, 24],
    reason_piece: ["char", 104, 4],
    reason_term: ["char", 108, 52],
    reason: ["char", 160, 128],
    merit: ["char", 288, 24],
    praise: ["char", 312, 128],
    played: ["char", 440, 8],
    best_line: ["char", 448, 192],
    refutation: ["char", 640, 192],
    missed_themes: ["char", 832, 192],
    allowed_themes: ["char", 1024, 192],
  },
  bytes: 1216,
} as const;
export const PlayerReview = {
  fields: {
    size: ["u32", 0],
    moves: ["u32", 4],
    accuracy: ["u32", 8],
    inaccuracies: ["u32", 12],
    mistakes: ["u32", 16],
    blunders: ["u32", 20],
    centipawn_loss: ["u64", 24],
  },
  bytes: 32,
} as const;
export const Puzzle = {
  fields: {
    size: ["u32", 0],
    is_punishment: ["u32", 4],
    phase: ["u32", 8],
    fen: ["char", 12, 100],
    solution: ["char", 112, 192],
    themes: ["char", 304, 192],
  },
  bytes: 496,
} as const;
export const Difficulty = {
  fields: {
    size: ["u32", 0],
    rating: ["u32", 4],
    found_by_permille: ["u32", 8],
    sentence: ["char", 12, 128],
  },
  bytes: 140,
} as const;
export const PgnEvent = {
  fields: {
    size: ["u32", 0],
    kind: ["u32", 4],
    line: ["u64", 8],
    depth: ["u32", 16],
    value: ["i32", 20],
    uci: ["char", 24, 8],
    san: ["char", 32, 8],
    name: ["string", 40],
    text: ["string", 44],
  },
  bytes: 48,
} as const;

/** The parameters of each call, but for a last `error`. */
export interface Calls {
  version: [];
  board_set: [board: number, fen: number, variant: number, repairs: number];
  repairs_describe: [repairs: number, words: number, capacity: number];
  board_set_chess960: [board: number, number: number];
  board_fen: [board: number, flags: number, fen: number, capacity: number];
  board_info: [board: number, info: number];
  board_legal_moves: [board: number, moves: number, capacity: number];
  board_play: [board: number, uci: number, undo: number];
  board_undo: [board: number, undo: number];
  board_to_san: [board: number, moves: number, san: number, capacity: number];
  board_from_san: [board: number, san: number, uci: number, capacity: number];
  board_outcome: [board: number, history: number, count: number, outcome: number];
  board_has_mating_material: [board: number, side: number, answer: number];
  game_size: [plies: number];
  game_init: [game: number, bytes: number, start: number];
  game_resize: [game: number, bytes: number];
  game_play: [game: number, moves: number];
  game_play_san: [game: number, san: number];
  game_undo: [game: number, plies: number];
  game_info: [game: number, info: number];
  game_board: [game: number, plies: number, board: number];
  game_move: [game: number, index: number, found: number];
  game_moves: [game: number, flags: number, moves: number, capacity: number];
  game_end: [game: number, how: number, side: number];
  game_claimable_draw: [game: number, uci: number, outcome: number];
  game_claim_draw: [game: number, uci: number];
  board_perft: [board: number, depth: number, leaves: number];
  board_divide: [board: number, depth: number, control: number, visit: number, context: number, leaves: number];
  engine_size: [config: number, bytes: number];
  engine_init: [memory: number, bytes: number, config: number, engine: number];
  engine_new: [config: number, engine: number];
  engine_free: [engine: number];
  engine_learn_pgn: [engine: number, path: number, player: number, games: number];
  engine_take_notice: [engine: number, notice: number, capacity: number];
  engine_next_notice: [engine: number, notice: number];
  engine_probe_wdl: [engine: number, board: number, wdl: number];
  engine_probe_dtz: [engine: number, board: number, dtz: number];
  engine_set_position: [engine: number, fen: number, moves: number];
  engine_set_game: [engine: number, game: number];
  engine_set_board: [engine: number, board: number];
  engine_play: [engine: number, moves: number];
  engine_board: [engine: number, board: number];
  engine_set_entropy: [engine: number, entropy: number];
  engine_clear: [engine: number];
  engine_take_repairs: [engine: number, repairs: number];
  option_info: [index: number, option: number];
  engine_set_option: [engine: number, name: number, value: number];
  engine_get_option: [engine: number, name: number, value: number, capacity: number];
  control_stop: [control: number];
  control_ponderhit: [control: number];
  control_reset: [control: number];
  search: [engine: number, limits: number, host: number, result: number];
  search_among: [engine: number, moves: number, limits: number, host: number, result: number];
  engine_line: [engine: number, index: number, result: number];
  engine_bench: [engine: number, depth: number, bench: number];
  engine_decide: [engine: number, bot: number, decision: number];
  evaluate: [engine: number, board: number, evaluation: number];
  board_explain: [board: number, index: number, term: number];
  engine_set_network: [engine: number, bytes: number, length: number];
  zone: [win: number, draw: number];
  zone_name: [zone: number];
  engine_set_level: [engine: number, rating: number];
  engine_human_moves: [engine: number, rating: number, moves: number, capacity: number, count: number];
  engine_tree: [engine: number, depth: number, visit: number, context: number];
  evaluate_many: [engine: number, batch: number, centipawns: number, wdl: number];
  search_many: [engine: number, batch: number, limits: number, host: number, results: number, lines: number];
  engine_set_book: [engine: number, bytes: number, length: number];
  engine_use_small_book: [engine: number];
  engine_use_polyglot_book: [engine: number, bytes: number, length: number];
  engine_use_epd_book: [engine: number, bytes: number, length: number];
  engine_use_no_book: [engine: number];
  engine_book_move: [engine: number, index: number, book_move: number];
  engine_set_learning: [engine: number, memory: number, bytes: number, saved: number];
  engine_learned_bytes: [engine: number, bytes: number];
  engine_learn: [engine: number, fen: number, moves: number, result: number, side: number];
  review_lay_out: [board: number, moves: number, game: number, capacity: number, count: number];
  review_game: [engine: number, game: number, count: number, limits: number, host: number];
  review_move: [engine: number, entry: number, limits: number, host: number];
  review_verdict: [entry: number, verdict: number];
  review_player: [game: number, count: number, side: number, player: number];
  review_accuracy: [penalty: bigint, moves: number];
  review_chances: [score_kind: number, score: number];
  board_themes: [board: number, line: number, flags: number, themes: number, capacity: number];
  review_puzzle: [engine: number, entry: number, limits: number, host: number, puzzle: number];
  review_difficulty: [engine: number, entry: number, rating: number, difficulty: number];
  backends: [names: number, capacity: number];
  engine_set_backend: [engine: number, name: number];
  pgn_reader_size: [];
  pgn_reader_init: [memory: number, bytes: number, reader: number];
  pgn_reader_set_variant: [reader: number, variant: number];
  pgn_reader_set_letters: [reader: number, letters: number];
  pgn_read: [reader: number, chunk: number, length: number, offset: number, event: number];
  pgn_finish: [reader: number, event: number];
  pgn_reader_board: [reader: number, board: number];
  pgn_writer_size: [];
  pgn_writer_init: [memory: number, bytes: number, writer: number];
  pgn_write: [writer: number, event: number, pgn: number, capacity: number];
  game_read_pgn: [game: number, reader: number, pgn: number, length: number, index: number, listen: number, context: number];
  game_write_pgn: [game: number, writer: number, tags: number, count: number, pgn: number, capacity: number];
}
