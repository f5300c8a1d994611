"""The constants, structs and calls of inlay.h that the package uses. A test holds them to it."""

from __future__ import annotations

import ctypes
from collections.abc import Sequence
from ctypes import c_char, c_char_p, c_int32, c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from typing import Any, ClassVar

OK = 0
END = 1
STOPPED = 2
ERROR_ARGUMENT = -1
ERROR_SHORT_BUFFER = -10
ERROR_BUSY = -11
ERROR_INTERNAL = -13

FEN_CAPACITY = 100
MOVE_CAPACITY = 8
MOVE_LIST_CAPACITY = 2048
NOTICE_CAPACITY = 1024
MAX_PERFT_DEPTH = 32
ALIGNMENT = 64
LIMIT_CLOCK = 1
SCORE_MATE = 1
REPAIR_CASTLING = 4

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

Board = c_uint64 * 32
Undo = c_uint64 * 7
Control = c_uint32 * 4


class Error(ctypes.Structure):
    _fields_ = (
        ("status", c_int32),
        ("input", c_uint32),
        ("offset", c_uint32),
        ("message", c_char * 148),
    )


class Growing(ctypes.Structure):
    """A struct that begins with its size."""

    _fields_: ClassVar[Sequence[tuple[str, Any]]] = (("size", c_uint32),)

    def __init__(self, **fields: object) -> None:
        super().__init__(size=ctypes.sizeof(self), **fields)


class BoardInfo(Growing):
    _fields_ = (
        ("variant", c_uint32),
        ("side_to_move", c_uint32),
        ("en_passant", c_uint32),
        ("halfmove_clock", c_uint32),
        ("fullmove_number", c_uint32),
        ("key", c_uint64),
        ("checkers", c_uint64),
        ("castling_rooks", c_uint64),
        ("squares", c_char * 64),
    )


class Config(Growing):
    _fields_ = (
        ("flags", c_uint32),
        ("profile", c_uint32),
        ("threads", c_uint32),
        ("table_bytes", c_uint64),
    )


class Option(Growing):
    _fields_ = (
        ("kind", c_uint32),
        ("scope", c_uint32),
        ("min", c_int32),
        ("max", c_int32),
        ("name", c_char * 64),
        ("default_value", c_char * 44),
        ("choices", c_char * 128),
        ("description", c_char * 512),
    )


class Limits(Growing):
    _fields_ = (
        ("flags", c_uint32),
        ("depth", c_uint32),
        ("mate", c_uint32),
        ("nodes", c_uint64),
        ("soft_nodes", c_uint64),
        ("slice_nodes", c_uint64),
        ("move_time_ms", c_uint64),
        ("clock_ms", c_int64),
        ("increment_ms", c_int64),
        ("moves_to_go", c_uint32),
        ("reserved", c_uint32),
    )


class Result(Growing):
    _fields_ = (
        ("finished", c_uint32),
        ("nodes", c_uint64),
        ("time_ms", c_uint64),
        ("table_permille", c_uint32),
        ("line_count", c_uint32),
        ("line", c_uint32),
        ("depth", c_uint32),
        ("selective_depth", c_uint32),
        ("score_kind", c_uint32),
        ("score", c_int32),
        ("bound", c_uint32),
        ("wdl", c_uint32 * 3),
        ("pv_length", c_uint32),
        ("tablebase_hits", c_uint64),
        ("from_book", c_uint32),
        ("reserved", c_uint32),
        ("best_move", c_char * 8),
        ("ponder_move", c_char * 8),
        ("pv", c_char * 512),
    )


Progress = ctypes.CFUNCTYPE(None, c_void_p, c_void_p)
Visit = ctypes.CFUNCTYPE(c_int32, c_void_p, c_void_p)


class Host(Growing):
    _fields_ = (
        ("flags", c_uint32),
        ("control", c_void_p),
        ("context", c_void_p),
        ("now_ms", c_void_p),
        ("progress", Progress),
        ("poll", c_void_p),
    )


class TreeNode(Growing):
    _fields_ = (
        ("depth", c_uint32),
        ("visits", c_uint64),
        ("total_permille", c_uint64),
        ("mate", c_int32),
        ("reserved", c_uint32),
        ("uci", c_char * 8),
        ("fen", c_char * 128),
    )


class Term(Growing):
    _fields_ = (("white", c_int32), ("black", c_int32), ("name", c_char * 52))


class Batch(Growing):
    _fields_ = (
        ("count", c_uint32),
        ("fens", c_void_p),
        ("moves", c_void_p),
        ("statuses", c_void_p),
        ("sides", c_void_p),
    )


class BookMove(Growing):
    _fields_ = (("weight", c_uint32), ("games", c_uint32 * 3), ("q", c_int32), ("uci", c_char * 8))


class PgnEvent(Growing):
    _fields_ = (
        ("kind", c_uint32),
        ("line", c_uint64),
        ("depth", c_uint32),
        ("value", c_int32),
        ("uci", c_char * 8),
        ("san", c_char * 8),
        ("name", c_char_p),
        ("text", c_char_p),
    )


ARGUMENT_TYPES = {"p": c_void_p, "s": c_char_p, "u": c_uint32, "z": c_size_t}

# Each call's arguments, by the letters above. All return a status.
CALLS = {
    "board_set": "psupp",
    "board_set_chess960": "pup",
    "board_fen": "pupzp",
    "board_info": "ppp",
    "board_legal_moves": "ppzp",
    "board_play": "pspp",
    "board_undo": "ppp",
    "board_to_san": "pspzp",
    "board_from_san": "pspzp",
    "board_outcome": "ppzpp",
    "board_divide": "puppppp",
    "board_explain": "pupp",
    "engine_new": "ppp",
    "engine_free": "pp",
    "engine_set_position": "pssp",
    "engine_board": "ppp",
    "engine_clear": "pp",
    "engine_set_option": "pssp",
    "engine_get_option": "pspzp",
    "engine_line": "pupp",
    "engine_tree": "puppp",
    "engine_book_move": "pupp",
    "engine_learn": "psssup",
    "engine_learn_pgn": "psspp",
    "engine_take_notice": "ppzp",
    "option_info": "upp",
    "control_stop": "p",
    "search_among": "pspppp",
    "evaluate_many": "ppppp",
    "search_many": "pppppup",
    "pgn_reader_init": "pzpp",
    "pgn_read": "ppzppp",
    "pgn_finish": "ppp",
    "pgn_writer_init": "pzpp",
    "pgn_write": "pppzp",
}
