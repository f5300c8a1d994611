"""The engine, as users see it."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from ctypes import byref
from functools import partial
from itertools import count
from types import MappingProxyType
from typing import Any, TypeVar

from . import _abi as abi
from . import _book
from ._analysis import Analysis, narrate, prepare
from ._batch_calls import BatchCalls
from ._board import STARTING_FEN, MoveLike, PositionLike
from ._game import Game, game_of
from ._jobs import Job, interruptibly
from ._library import call, quick
from ._limits import make_limits, whole
from ._options import Setting, Value, list_options, read_value, spell
from ._owner import Work
from ._results import Result, Term
from ._score import Color
from ._searcher import Searcher
from ._tree import TreeNode, read_tree

T = TypeVar("T")


class Engine(BatchCalls, Searcher):
    """A chess engine inside this process. It needs no closing, and it pickles as its options.

    A position is a FEN, a `Board`, a `Game` or a python-chess board; history counts for draws.
    A FEN whose castling rights only fit Chess960 needs `chess960`, in the call or as an option.
    A search ends at the first of its limits: `depth` in plies, `nodes`, `time` in seconds, or a
    `mate` in so many moves. One call can run at a time: threads share a `Pool`.

    >>> Engine().analyse("6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1", depth=6).best_move
    'd1d8'
    """

    def __init__(
        self, *, hash_mb: int | None = None, threads: int | None = None, **options: Setting
    ) -> None:
        """Takes any of `list_options` by name, such as `move_overhead=50`."""
        super().__init__(spell({"Hash": hash_mb, "Threads": threads, **options}))

    def __reduce__(self) -> tuple[object, tuple[()]]:
        settings: dict[str, Any] = self._open().settings
        return partial(Engine, **settings), ()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    async def __aenter__(self) -> Engine:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.close()

    def _do(self, work: Work[T], is_long: bool = True) -> T:
        with self._turn() as (core, control):
            if is_long:
                return interruptibly(partial(work, core, control), control)
            return work(core, control)

    @property
    def options(self) -> Mapping[str, Value]:
        """The value of each option, by its name in UCI."""
        core = self._open()
        options = (option for option in list_options() if option.kind != "button")
        return MappingProxyType({o.name: read_value(o.kind, core.get(o.name)) for o in options})

    def configure(self, named: Mapping[str, Setting] | None = None, /, **options: Setting) -> None:
        """Sets options one after another, from a mapping or keywords. None is the default."""
        settings = spell({**(named or {}), **options})
        with self._turn() as (core, _):
            for name, value in settings.items():
                core.set(name, value)

    def clear(self) -> None:
        """Forgets what earlier searches have learned, as for a new game."""
        with self._turn() as (core, _):
            core.new_game()

    def analysis(
        self,
        position: PositionLike = STARTING_FEN,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        multipv: int | None = None,
        root_moves: Iterable[MoveLike] | None = None,
        clear: bool = True,
        chess960: bool | None = None,
    ) -> Analysis:
        """As `analyse`, but it gives a result for each depth, and needs no limit."""
        limits = make_limits(depth, nodes, time, mate, full_strength=True)
        with ExitStack() as stack:
            core, control = stack.enter_context(self._turn())
            search = prepare(core, core.record_of(position, chess960), multipv, root_moves, clear)
            turn, self._holder = stack.pop_all(), None
        job: Job[Result] = Job(partial(narrate, partial(search, limits, control), turn), control)
        analysis = Analysis(job)
        job.start()
        return analysis

    def book_moves(
        self, position: PositionLike = STARTING_FEN, *, chess960: bool | None = None
    ) -> list[_book.BookMove]:
        """The moves that the book offers, with what has been learned about them."""
        with self._turn() as (core, _):
            return _book.list_moves(core, position, chess960)

    def learn(
        self, game: Game | PositionLike, side: Color | bool, result: str | None = None
    ) -> None:
        """Learns from a game in which the engine had `side`, into the `BookLearningFile`.

        `result` is `1-0`, `0-1` or `1/2-1/2`; by default the game's own, or the board's outcome,
        in which a draw that can be claimed counts.
        """
        with self._turn() as (core, _):
            _book.learn(core, game_of(game), side, result)

    def learn_pgn(self, path: str | os.PathLike[str], player: str | None = None) -> int:
        """Learns from each side in a file whose name holds `player`, and counts the games.

        A file whose name ends in `.gz`, `.bz2` or `.zst` is unpacked as it is read.
        """
        with self._turn() as (core, _):
            return _book.learn_pgn(core, path, player)

    def tree(self, depth: int = 1) -> TreeNode | None:
        """The tree of the last search down to `depth` plies, or None unless that was by MCTS."""
        depth = whole("depth", depth, least=0)
        with self._turn() as (core, control):
            return interruptibly(partial(read_tree, core, depth, control), control)

    def explain(
        self, position: PositionLike = STARTING_FEN, *, chess960: bool | None = None
    ) -> dict[str, Term]:
        """The rows of the classic evaluation by their names, which may change in any release."""
        board = self._open().record_of(position, chess960).board()
        terms: dict[str, Term] = {}
        row = abi.Term()
        for index in count():
            if call(quick.board_explain, board._state, index, byref(row)) == abi.END:
                break
            terms[row.name.decode()] = Term(white=row.white, black=row.black)
        return terms
