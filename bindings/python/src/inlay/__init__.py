"""Inlay, a chess engine inside your own process.

>>> import inlay
>>> result = inlay.Engine().analyse("6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1", depth=6)
>>> print(result.best_move, result.score)
d1d8 #1 for White
"""

from ._analysis import Analysis
from ._board import STARTING_FEN, Board, MoveLike, Outcome, PositionLike
from ._book import BookMove
from ._decision import Decision
from ._engine import Engine
from ._errors import (
    BatchError,
    EngineBusyError,
    EngineClosedError,
    InlayError,
    InputError,
    MoveError,
    OptionError,
    PgnError,
    PositionError,
    StoppedError,
)
from ._game import Game
from ._library import VERSION as _VERSION
from ._many import Stream
from ._options import Option, list_options
from ._pgn import read_pgn
from ._pool import Pool
from ._results import Line, Result, Term
from ._review.judge import review
from ._review.model import Review
from ._review.puzzles import Puzzle, puzzles
from ._review.verdicts import Cause, MoveReview, PlayerReview
from ._rows import columns, rows
from ._score import BLACK, WHITE, Color, Score, Wdl
from ._stand_ins import async_engine, simple_engine
from ._tablebases import Tablebases
from ._themes import themes
from ._tree import TreeNode

__version__ = _VERSION

__all__ = [
    "BLACK",
    "STARTING_FEN",
    "WHITE",
    "Analysis",
    "BatchError",
    "Board",
    "BookMove",
    "Cause",
    "Color",
    "Decision",
    "Engine",
    "EngineBusyError",
    "EngineClosedError",
    "Game",
    "InlayError",
    "InputError",
    "Line",
    "MoveError",
    "MoveLike",
    "MoveReview",
    "Option",
    "OptionError",
    "Outcome",
    "PgnError",
    "PlayerReview",
    "Pool",
    "PositionError",
    "PositionLike",
    "Puzzle",
    "Result",
    "Review",
    "Score",
    "StoppedError",
    "Stream",
    "Tablebases",
    "Term",
    "TreeNode",
    "Wdl",
    "async_engine",
    "columns",
    "list_options",
    "puzzles",
    "read_pgn",
    "review",
    "rows",
    "simple_engine",
    "themes",
]
