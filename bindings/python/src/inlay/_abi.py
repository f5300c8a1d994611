"""The constants, structs and calls of inlay.h. `make header` writes this file."""

# fmt: off
from __future__ import annotations

import ctypes as c
from collections.abc import Sequence
from typing import Any, ClassVar


class Growing(c.Structure):
    """A struct that begins with its size."""

    _fields_: ClassVar[Sequence[tuple[str, Any]]] = (("size", c.c_uint32),)

    def __init__(self, **fields: object) -> None:
        super().__init__(size=c.sizeof(self), **fields)


VERSION_NUMBER = 100
OK = 0
END = 1
STOPPED = 2
ERROR_ARGUMENT = -1
ERROR_SYNTAX = -2
ERROR_ILLEGAL_POSITION = -3
ERROR_ILLEGAL_MOVE = -4
ERROR_UNKNOWN_OPTION = -5
ERROR_INVALID_VALUE = -6
ERROR_UNSUPPORTED = -7
ERROR_MEMORY = -8
ERROR_BAD_DATA = -9
ERROR_SHORT_BUFFER = -10
ERROR_BUSY = -11
ERROR_FILE = -12
ERROR_INTERNAL = -13
ERROR_AMBIGUOUS_VARIANT = -14
STANDARD = 0
CHESS960 = 1
VARIANT_UNSTATED = 2
WHITE = 0
BLACK = 1
NOBODY = 2
REPAIR_MISSING_FIELDS = 1
REPAIR_MOVE_NUMBER = 2
REPAIR_CASTLING = 4
REPAIR_EN_PASSANT = 8
REPAIR_TRAILING_TEXT = 16
FEN_SHREDDER = 1
FEN_CAPACITY = 100
MOVE_CAPACITY = 8
MOVE_LIST_CAPACITY = 2048
OUTCOME_NONE = 0
OUTCOME_CHECKMATE = 1
OUTCOME_STALEMATE = 2
OUTCOME_INSUFFICIENT_MATERIAL = 3
OUTCOME_SEVENTY_FIVE_MOVES = 4
OUTCOME_FIVEFOLD_REPETITION = 5
OUTCOME_FIFTY_MOVES = 6
OUTCOME_THREEFOLD_REPETITION = 7
OUTCOME_RESIGNATION = 8
OUTCOME_AGREEMENT = 9
OUTCOME_TIMEOUT = 10
OUTCOME_ADJUDICATION = 11
GAME_NOW = 4294967295
MOVES_SAN = 1
MAX_PERFT_DEPTH = 32
ALIGNMENT = 64
PROFILE_FULL = 1
PROFILE_SMALL = 2
PROFILE_TINY = 3
NOTICE_CAPACITY = 1024
NOTICE_TABLEBASES_FOUND = 1
NOTICE_TABLEBASE_FAULT = 2
NOTICE_FEN_REPAIRED = 3
NOTICE_GAME_LEFT_OUT = 4
NOTICE_GAME_REPAIRED = 5
OPTION_CHECK = 1
OPTION_SPIN = 2
OPTION_COMBO = 3
OPTION_TEXT = 4
OPTION_BUTTON = 5
SCOPE_ENGINE = 0
SCOPE_MEMORY = 1
SCOPE_FILE = 2
LIMIT_CLOCK = 1
LIMIT_INFINITE = 2
LIMIT_PONDER = 4
LIMIT_RESUME = 8
LIMIT_FULL_STRENGTH = 16
SCORE_CENTIPAWNS = 0
SCORE_MATE = 1
SCORE_TABLEBASE = 2
TABLEBASE_WIN = 25000
MATE_NOT_ASKED = 0
MATE_FOUND = 1
MATE_REFUTED = 2
MATE_UNDECIDED = 3
BOUND_EXACT = 0
BOUND_LOWER = 1
BOUND_UPPER = 2
ZONE_PETROSIAN = 1
ZONE_CAPABLANCA_PETROSIAN = 2
ZONE_CAPABLANCA = 3
ZONE_CAPABLANCA_TAL = 4
ZONE_TAL = 5
MAX_MOVES = 323
REVIEW_NODES = 200000
JUDGEMENT_NONE = 0
JUDGEMENT_INACCURACY = 1
JUDGEMENT_MISTAKE = 2
JUDGEMENT_BLUNDER = 3
PHASE_OPENING = 0
PHASE_MIDDLEGAME = 1
PHASE_ENDGAME = 2
REVIEW_POINT = 100
THEMES_OF_REPLY = 1
THEMES_CAPACITY = 512
PGN_GAME_START = 1
PGN_TAG = 2
PGN_SETUP = 3
PGN_MOVE = 4
PGN_COMMENT = 5
PGN_NAG = 6
PGN_VARIATION_START = 7
PGN_VARIATION_END = 8
PGN_GAME_END = 9
PGN_ERROR = 10
PGN_NOTICE = 11
PGN_NOTICE_FAULTY_VARIATION = 1
PGN_NOTICE_KINGS_TO_CENTRE = 2
PGN_NOTICE_NO_RESULT = 3
PGN_NOTICE_RESULT_AGAINST_TAG = 4
PGN_NOTICE_RESULT_AGAINST_BOARD = 5
PGN_NOTICE_UNUSUAL_RESULT = 6
PGN_NOTICE_FEN = 7
PGN_NOTICE_ENCODING = 8

HostNowMs = c.CFUNCTYPE(c.c_uint64, c.c_void_p)
HostProgress = c.CFUNCTYPE(None, c.c_void_p, c.c_void_p)
HostPoll = c.CFUNCTYPE(c.c_int32, c.c_void_p)
BoardDivideVisit = c.CFUNCTYPE(None, c.c_void_p, c.c_char_p, c.c_uint64)
EngineTreeVisit = c.CFUNCTYPE(c.c_int32, c.c_void_p, c.c_void_p)
GameReadPgnListen = c.CFUNCTYPE(None, c.c_void_p, c.c_void_p)


Board = c.c_uint64 * 32


class Error(c.Structure):
    _fields_ = (
        ("status", c.c_int32),
        ("input", c.c_uint32),
        ("offset", c.c_uint32),
        ("message", c.c_char * 148),
    )


class BoardInfo(Growing):
    _fields_ = (
        ("variant", c.c_uint32),
        ("side_to_move", c.c_uint32),
        ("en_passant", c.c_uint32),
        ("halfmove_clock", c.c_uint32),
        ("fullmove_number", c.c_uint32),
        ("key", c.c_uint64),
        ("checkers", c.c_uint64),
        ("castling_rooks", c.c_uint64),
        ("squares", c.c_char * 64),
    )


Undo = c.c_uint64 * 7


class GameInfo(Growing):
    _fields_ = (
        ("plies", c.c_uint32),
        ("capacity", c.c_uint32),
        ("outcome", c.c_uint32),
        ("winner", c.c_uint32),
        ("claimable", c.c_uint32),
        ("result", c.c_char * 8),
    )


class GameMove(Growing):
    _fields_ = (
        ("side", c.c_uint32),
        ("number", c.c_uint32),
        ("piece", c.c_uint32),
        ("captured", c.c_uint32),
        ("uci", c.c_char * 8),
        ("san", c.c_char * 8),
    )


Control = c.c_uint32 * 4


class Config(Growing):
    _fields_ = (
        ("flags", c.c_uint32),
        ("profile", c.c_uint32),
        ("threads", c.c_uint32),
        ("table_bytes", c.c_uint64),
    )


class Notice(Growing):
    _fields_ = (
        ("kind", c.c_uint32),
        ("message", c.c_char * 1024),
    )


class Option(Growing):
    _fields_ = (
        ("kind", c.c_uint32),
        ("scope", c.c_uint32),
        ("min", c.c_int32),
        ("max", c.c_int32),
        ("name", c.c_char * 64),
        ("default_value", c.c_char * 44),
        ("choices", c.c_char * 128),
        ("description", c.c_char * 512),
    )


class Limits(Growing):
    _fields_ = (
        ("flags", c.c_uint32),
        ("depth", c.c_uint32),
        ("mate", c.c_uint32),
        ("nodes", c.c_uint64),
        ("soft_nodes", c.c_uint64),
        ("slice_nodes", c.c_uint64),
        ("move_time_ms", c.c_uint64),
        ("clock_ms", c.c_int64),
        ("increment_ms", c.c_int64),
        ("moves_to_go", c.c_uint32),
        ("reserved", c.c_uint32),
    )


class Result(Growing):
    _fields_ = (
        ("finished", c.c_uint32),
        ("nodes", c.c_uint64),
        ("time_ms", c.c_uint64),
        ("table_permille", c.c_uint32),
        ("line_count", c.c_uint32),
        ("line", c.c_uint32),
        ("depth", c.c_uint32),
        ("selective_depth", c.c_uint32),
        ("score_kind", c.c_uint32),
        ("score", c.c_int32),
        ("bound", c.c_uint32),
        ("wdl", c.c_uint32 * 3),
        ("pv_length", c.c_uint32),
        ("tablebase_hits", c.c_uint64),
        ("from_book", c.c_uint32),
        ("mate_outcome", c.c_uint32),
        ("best_move", c.c_char * 8),
        ("ponder_move", c.c_char * 8),
        ("pv", c.c_char * 512),
    )


class Host(Growing):
    _fields_ = (
        ("flags", c.c_uint32),
        ("control", c.c_void_p),
        ("context", c.c_void_p),
        ("now_ms", HostNowMs),
        ("progress", HostProgress),
        ("poll", HostPoll),
    )


class Bench(Growing):
    _fields_ = (
        ("reserved", c.c_uint32),
        ("nodes", c.c_uint64),
        ("cutoffs", c.c_uint64),
        ("first_move_cutoffs", c.c_uint64),
    )


Bot = c.c_uint64 * 32


class Decision(Growing):
    _fields_ = (
        ("resigns", c.c_uint32),
        ("offers_draw", c.c_uint32),
        ("accepts_draw", c.c_uint32),
        ("claims_draw", c.c_uint32),
        ("score_kind", c.c_uint32),
        ("score", c.c_int32),
        ("wdl", c.c_uint32 * 3),
        ("best_move", c.c_char * 8),
        ("ponder_move", c.c_char * 8),
        ("from_book", c.c_uint32),
    )


class Evaluation(Growing):
    _fields_ = (
        ("centipawns", c.c_int32),
        ("wdl", c.c_uint32 * 3),
    )


class Term(Growing):
    _fields_ = (
        ("white", c.c_int32),
        ("black", c.c_int32),
        ("name", c.c_char * 52),
    )


class HumanMove(c.Structure):
    _fields_ = (
        ("uci", c.c_char * 8),
        ("millionths", c.c_uint32),
    )


class TreeNode(Growing):
    _fields_ = (
        ("depth", c.c_uint32),
        ("visits", c.c_uint64),
        ("total_permille", c.c_uint64),
        ("mate", c.c_int32),
        ("reserved", c.c_uint32),
        ("uci", c.c_char * 8),
        ("fen", c.c_char * 128),
    )


class Batch(Growing):
    _fields_ = (
        ("count", c.c_uint32),
        ("fens", c.c_void_p),
        ("moves", c.c_void_p),
        ("statuses", c.c_void_p),
        ("sides", c.c_void_p),
    )


class BookMove(Growing):
    _fields_ = (
        ("weight", c.c_uint32),
        ("games", c.c_uint32 * 3),
        ("q", c.c_int32),
        ("uci", c.c_char * 8),
    )


ReviewEntry = c.c_uint64 * 256


class MoveReview(Growing):
    _fields_ = (
        ("side", c.c_uint32),
        ("phase", c.c_uint32),
        ("judgement", c.c_uint32),
        ("score_kind", c.c_uint32),
        ("score", c.c_int32),
        ("best_score_kind", c.c_uint32),
        ("best_score", c.c_int32),
        ("centipawn_loss", c.c_uint32),
        ("chance_loss", c.c_uint32),
        ("penalty", c.c_uint32),
        ("reason_ply", c.c_uint32),
        ("reason_mate", c.c_uint32),
        ("reason_material", c.c_uint32),
        ("reason_kind", c.c_char * 24),
        ("reason_theme", c.c_char * 24),
        ("reason_piece", c.c_char * 4),
        ("reason_term", c.c_char * 52),
        ("reason", c.c_char * 128),
        ("merit", c.c_char * 24),
        ("praise", c.c_char * 128),
        ("played", c.c_char * 8),
        ("best_line", c.c_char * 192),
        ("refutation", c.c_char * 192),
        ("missed_themes", c.c_char * 192),
        ("allowed_themes", c.c_char * 192),
    )


class PlayerReview(Growing):
    _fields_ = (
        ("moves", c.c_uint32),
        ("accuracy", c.c_uint32),
        ("inaccuracies", c.c_uint32),
        ("mistakes", c.c_uint32),
        ("blunders", c.c_uint32),
        ("centipawn_loss", c.c_uint64),
    )


class Puzzle(Growing):
    _fields_ = (
        ("is_punishment", c.c_uint32),
        ("phase", c.c_uint32),
        ("fen", c.c_char * 100),
        ("solution", c.c_char * 192),
        ("themes", c.c_char * 192),
    )


class Difficulty(Growing):
    _fields_ = (
        ("rating", c.c_uint32),
        ("found_by_permille", c.c_uint32),
        ("sentence", c.c_char * 128),
    )


class PgnEvent(Growing):
    _fields_ = (
        ("kind", c.c_uint32),
        ("line", c.c_uint64),
        ("depth", c.c_uint32),
        ("value", c.c_int32),
        ("uci", c.c_char * 8),
        ("san", c.c_char * 8),
        ("name", c.c_char_p),
        ("text", c.c_char_p),
    )


# What each call returns, and its parameters.
CALLS: dict[str, tuple[Any, dict[str, Any]]] = {
    "version": (c.c_char_p, {
    }),
    "board_set": (c.c_int32, {
        "board": c.c_void_p,
        "fen": c.c_char_p,
        "variant": c.c_uint32,
        "repairs": c.c_void_p,
        "error": c.c_void_p,
    }),
    "repairs_describe": (c.c_int32, {
        "repairs": c.c_uint32,
        "words": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "board_set_chess960": (c.c_int32, {
        "board": c.c_void_p,
        "number": c.c_uint32,
        "error": c.c_void_p,
    }),
    "board_fen": (c.c_int32, {
        "board": c.c_void_p,
        "flags": c.c_uint32,
        "fen": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "board_info": (c.c_int32, {
        "board": c.c_void_p,
        "info": c.c_void_p,
        "error": c.c_void_p,
    }),
    "board_legal_moves": (c.c_int32, {
        "board": c.c_void_p,
        "moves": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "board_play": (c.c_int32, {
        "board": c.c_void_p,
        "uci": c.c_char_p,
        "undo": c.c_void_p,
        "error": c.c_void_p,
    }),
    "board_undo": (c.c_int32, {
        "board": c.c_void_p,
        "undo": c.c_void_p,
        "error": c.c_void_p,
    }),
    "board_to_san": (c.c_int32, {
        "board": c.c_void_p,
        "moves": c.c_char_p,
        "san": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "board_from_san": (c.c_int32, {
        "board": c.c_void_p,
        "san": c.c_char_p,
        "uci": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "board_outcome": (c.c_int32, {
        "board": c.c_void_p,
        "history": c.c_void_p,
        "count": c.c_size_t,
        "outcome": c.c_void_p,
        "error": c.c_void_p,
    }),
    "board_has_mating_material": (c.c_int32, {
        "board": c.c_void_p,
        "side": c.c_uint32,
        "answer": c.c_void_p,
        "error": c.c_void_p,
    }),
    "game_size": (c.c_size_t, {
        "plies": c.c_uint32,
    }),
    "game_init": (c.c_int32, {
        "game": c.c_void_p,
        "bytes": c.c_size_t,
        "start": c.c_void_p,
        "error": c.c_void_p,
    }),
    "game_resize": (c.c_int32, {
        "game": c.c_void_p,
        "bytes": c.c_size_t,
        "error": c.c_void_p,
    }),
    "game_play": (c.c_int32, {
        "game": c.c_void_p,
        "moves": c.c_char_p,
        "error": c.c_void_p,
    }),
    "game_play_san": (c.c_int32, {
        "game": c.c_void_p,
        "san": c.c_char_p,
        "error": c.c_void_p,
    }),
    "game_undo": (c.c_int32, {
        "game": c.c_void_p,
        "plies": c.c_uint32,
        "error": c.c_void_p,
    }),
    "game_info": (c.c_int32, {
        "game": c.c_void_p,
        "info": c.c_void_p,
        "error": c.c_void_p,
    }),
    "game_board": (c.c_int32, {
        "game": c.c_void_p,
        "plies": c.c_uint32,
        "board": c.c_void_p,
        "error": c.c_void_p,
    }),
    "game_move": (c.c_int32, {
        "game": c.c_void_p,
        "index": c.c_uint32,
        "found": c.c_void_p,
        "error": c.c_void_p,
    }),
    "game_moves": (c.c_int32, {
        "game": c.c_void_p,
        "flags": c.c_uint32,
        "moves": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "game_end": (c.c_int32, {
        "game": c.c_void_p,
        "how": c.c_uint32,
        "side": c.c_uint32,
        "error": c.c_void_p,
    }),
    "game_claimable_draw": (c.c_int32, {
        "game": c.c_void_p,
        "uci": c.c_char_p,
        "outcome": c.c_void_p,
        "error": c.c_void_p,
    }),
    "game_claim_draw": (c.c_int32, {
        "game": c.c_void_p,
        "uci": c.c_char_p,
        "error": c.c_void_p,
    }),
    "board_perft": (c.c_int32, {
        "board": c.c_void_p,
        "depth": c.c_uint32,
        "leaves": c.c_void_p,
        "error": c.c_void_p,
    }),
    "board_divide": (c.c_int32, {
        "board": c.c_void_p,
        "depth": c.c_uint32,
        "control": c.c_void_p,
        "visit": c.c_void_p,
        "context": c.c_void_p,
        "leaves": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_size": (c.c_int32, {
        "config": c.c_void_p,
        "bytes": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_init": (c.c_int32, {
        "memory": c.c_void_p,
        "bytes": c.c_size_t,
        "config": c.c_void_p,
        "engine": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_new": (c.c_int32, {
        "config": c.c_void_p,
        "engine": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_free": (c.c_int32, {
        "engine": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_learn_pgn": (c.c_int32, {
        "engine": c.c_void_p,
        "path": c.c_char_p,
        "player": c.c_char_p,
        "games": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_take_notice": (c.c_int32, {
        "engine": c.c_void_p,
        "notice": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "engine_next_notice": (c.c_int32, {
        "engine": c.c_void_p,
        "notice": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_probe_wdl": (c.c_int32, {
        "engine": c.c_void_p,
        "board": c.c_void_p,
        "wdl": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_probe_dtz": (c.c_int32, {
        "engine": c.c_void_p,
        "board": c.c_void_p,
        "dtz": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_set_position": (c.c_int32, {
        "engine": c.c_void_p,
        "fen": c.c_char_p,
        "moves": c.c_char_p,
        "error": c.c_void_p,
    }),
    "engine_set_game": (c.c_int32, {
        "engine": c.c_void_p,
        "game": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_set_board": (c.c_int32, {
        "engine": c.c_void_p,
        "board": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_play": (c.c_int32, {
        "engine": c.c_void_p,
        "moves": c.c_char_p,
        "error": c.c_void_p,
    }),
    "engine_board": (c.c_int32, {
        "engine": c.c_void_p,
        "board": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_set_entropy": (c.c_int32, {
        "engine": c.c_void_p,
        "entropy": c.c_uint32,
        "error": c.c_void_p,
    }),
    "engine_clear": (c.c_int32, {
        "engine": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_take_repairs": (c.c_int32, {
        "engine": c.c_void_p,
        "repairs": c.c_void_p,
        "error": c.c_void_p,
    }),
    "option_info": (c.c_int32, {
        "index": c.c_uint32,
        "option": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_set_option": (c.c_int32, {
        "engine": c.c_void_p,
        "name": c.c_char_p,
        "value": c.c_char_p,
        "error": c.c_void_p,
    }),
    "engine_get_option": (c.c_int32, {
        "engine": c.c_void_p,
        "name": c.c_char_p,
        "value": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "control_stop": (c.c_int32, {
        "control": c.c_void_p,
    }),
    "control_ponderhit": (c.c_int32, {
        "control": c.c_void_p,
    }),
    "control_reset": (c.c_int32, {
        "control": c.c_void_p,
    }),
    "search": (c.c_int32, {
        "engine": c.c_void_p,
        "limits": c.c_void_p,
        "host": c.c_void_p,
        "result": c.c_void_p,
        "error": c.c_void_p,
    }),
    "search_among": (c.c_int32, {
        "engine": c.c_void_p,
        "moves": c.c_char_p,
        "limits": c.c_void_p,
        "host": c.c_void_p,
        "result": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_line": (c.c_int32, {
        "engine": c.c_void_p,
        "index": c.c_uint32,
        "result": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_bench": (c.c_int32, {
        "engine": c.c_void_p,
        "depth": c.c_uint32,
        "bench": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_decide": (c.c_int32, {
        "engine": c.c_void_p,
        "bot": c.c_void_p,
        "decision": c.c_void_p,
        "error": c.c_void_p,
    }),
    "evaluate": (c.c_int32, {
        "engine": c.c_void_p,
        "board": c.c_void_p,
        "evaluation": c.c_void_p,
        "error": c.c_void_p,
    }),
    "board_explain": (c.c_int32, {
        "board": c.c_void_p,
        "index": c.c_uint32,
        "term": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_set_network": (c.c_int32, {
        "engine": c.c_void_p,
        "bytes": c.c_void_p,
        "length": c.c_size_t,
        "error": c.c_void_p,
    }),
    "zone": (c.c_uint32, {
        "win": c.c_uint32,
        "draw": c.c_uint32,
    }),
    "zone_name": (c.c_char_p, {
        "zone": c.c_uint32,
    }),
    "engine_set_level": (c.c_int32, {
        "engine": c.c_void_p,
        "rating": c.c_uint32,
        "error": c.c_void_p,
    }),
    "engine_human_moves": (c.c_int32, {
        "engine": c.c_void_p,
        "rating": c.c_uint32,
        "moves": c.c_void_p,
        "capacity": c.c_size_t,
        "count": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_tree": (c.c_int32, {
        "engine": c.c_void_p,
        "depth": c.c_uint32,
        "visit": c.c_void_p,
        "context": c.c_void_p,
        "error": c.c_void_p,
    }),
    "evaluate_many": (c.c_int32, {
        "engine": c.c_void_p,
        "batch": c.c_void_p,
        "centipawns": c.c_void_p,
        "wdl": c.c_void_p,
        "error": c.c_void_p,
    }),
    "search_many": (c.c_int32, {
        "engine": c.c_void_p,
        "batch": c.c_void_p,
        "limits": c.c_void_p,
        "host": c.c_void_p,
        "results": c.c_void_p,
        "lines": c.c_uint32,
        "error": c.c_void_p,
    }),
    "engine_set_book": (c.c_int32, {
        "engine": c.c_void_p,
        "bytes": c.c_void_p,
        "length": c.c_size_t,
        "error": c.c_void_p,
    }),
    "engine_use_small_book": (c.c_int32, {
        "engine": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_use_polyglot_book": (c.c_int32, {
        "engine": c.c_void_p,
        "bytes": c.c_void_p,
        "length": c.c_size_t,
        "error": c.c_void_p,
    }),
    "engine_use_epd_book": (c.c_int32, {
        "engine": c.c_void_p,
        "bytes": c.c_void_p,
        "length": c.c_size_t,
        "error": c.c_void_p,
    }),
    "engine_use_no_book": (c.c_int32, {
        "engine": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_book_move": (c.c_int32, {
        "engine": c.c_void_p,
        "index": c.c_uint32,
        "book_move": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_set_learning": (c.c_int32, {
        "engine": c.c_void_p,
        "memory": c.c_void_p,
        "bytes": c.c_size_t,
        "saved": c.c_size_t,
        "error": c.c_void_p,
    }),
    "engine_learned_bytes": (c.c_int32, {
        "engine": c.c_void_p,
        "bytes": c.c_void_p,
        "error": c.c_void_p,
    }),
    "engine_learn": (c.c_int32, {
        "engine": c.c_void_p,
        "fen": c.c_char_p,
        "moves": c.c_char_p,
        "result": c.c_char_p,
        "side": c.c_uint32,
        "error": c.c_void_p,
    }),
    "review_lay_out": (c.c_int32, {
        "board": c.c_void_p,
        "moves": c.c_char_p,
        "game": c.c_void_p,
        "capacity": c.c_size_t,
        "count": c.c_void_p,
        "error": c.c_void_p,
    }),
    "review_game": (c.c_int32, {
        "engine": c.c_void_p,
        "game": c.c_void_p,
        "count": c.c_size_t,
        "limits": c.c_void_p,
        "host": c.c_void_p,
        "error": c.c_void_p,
    }),
    "review_move": (c.c_int32, {
        "engine": c.c_void_p,
        "entry": c.c_void_p,
        "limits": c.c_void_p,
        "host": c.c_void_p,
        "error": c.c_void_p,
    }),
    "review_verdict": (c.c_int32, {
        "entry": c.c_void_p,
        "verdict": c.c_void_p,
        "error": c.c_void_p,
    }),
    "review_player": (c.c_int32, {
        "game": c.c_void_p,
        "count": c.c_size_t,
        "side": c.c_uint32,
        "player": c.c_void_p,
        "error": c.c_void_p,
    }),
    "review_accuracy": (c.c_uint32, {
        "penalty": c.c_uint64,
        "moves": c.c_uint32,
    }),
    "review_chances": (c.c_uint32, {
        "score_kind": c.c_uint32,
        "score": c.c_int32,
    }),
    "board_themes": (c.c_int32, {
        "board": c.c_void_p,
        "line": c.c_char_p,
        "flags": c.c_uint32,
        "themes": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "review_puzzle": (c.c_int32, {
        "engine": c.c_void_p,
        "entry": c.c_void_p,
        "limits": c.c_void_p,
        "host": c.c_void_p,
        "puzzle": c.c_void_p,
        "error": c.c_void_p,
    }),
    "review_difficulty": (c.c_int32, {
        "engine": c.c_void_p,
        "entry": c.c_void_p,
        "rating": c.c_uint32,
        "difficulty": c.c_void_p,
        "error": c.c_void_p,
    }),
    "backends": (c.c_int32, {
        "names": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "engine_set_backend": (c.c_int32, {
        "engine": c.c_void_p,
        "name": c.c_char_p,
        "error": c.c_void_p,
    }),
    "pgn_reader_size": (c.c_size_t, {
    }),
    "pgn_reader_init": (c.c_int32, {
        "memory": c.c_void_p,
        "bytes": c.c_size_t,
        "reader": c.c_void_p,
        "error": c.c_void_p,
    }),
    "pgn_reader_set_variant": (c.c_int32, {
        "reader": c.c_void_p,
        "variant": c.c_uint32,
        "error": c.c_void_p,
    }),
    "pgn_reader_set_letters": (c.c_int32, {
        "reader": c.c_void_p,
        "letters": c.c_char_p,
        "error": c.c_void_p,
    }),
    "pgn_read": (c.c_int32, {
        "reader": c.c_void_p,
        "chunk": c.c_void_p,
        "length": c.c_size_t,
        "offset": c.c_void_p,
        "event": c.c_void_p,
        "error": c.c_void_p,
    }),
    "pgn_finish": (c.c_int32, {
        "reader": c.c_void_p,
        "event": c.c_void_p,
        "error": c.c_void_p,
    }),
    "pgn_reader_board": (c.c_int32, {
        "reader": c.c_void_p,
        "board": c.c_void_p,
        "error": c.c_void_p,
    }),
    "pgn_writer_size": (c.c_size_t, {
    }),
    "pgn_writer_init": (c.c_int32, {
        "memory": c.c_void_p,
        "bytes": c.c_size_t,
        "writer": c.c_void_p,
        "error": c.c_void_p,
    }),
    "pgn_write": (c.c_int32, {
        "writer": c.c_void_p,
        "event": c.c_void_p,
        "pgn": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
    "game_read_pgn": (c.c_int32, {
        "game": c.c_void_p,
        "reader": c.c_void_p,
        "pgn": c.c_void_p,
        "length": c.c_size_t,
        "index": c.c_uint32,
        "listen": c.c_void_p,
        "context": c.c_void_p,
        "error": c.c_void_p,
    }),
    "game_write_pgn": (c.c_int32, {
        "game": c.c_void_p,
        "writer": c.c_void_p,
        "tags": c.c_void_p,
        "count": c.c_size_t,
        "pgn": c.c_void_p,
        "capacity": c.c_size_t,
        "error": c.c_void_p,
    }),
}
