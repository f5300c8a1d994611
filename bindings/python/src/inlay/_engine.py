"""The engine, as users see it."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from ctypes import byref
from functools import partial
from itertools import count
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _abi as abi
from . import _batch, _book, _many
from ._analysis import Analysis, check_multipv, narrate, prepare
from ._board import STARTING_FEN, Board, MoveLike, PositionLike, record_of
from ._core import Core
from ._errors import EngineBusyError, EngineClosedError, InputError, PositionError
from ._game import Game, game_of
from ._jobs import Control, Job, interruptibly
from ._library import call, quick
from ._limits import add_clock, bounded, make_limits, whole
from ._options import Setting, Value, list_options, read_value, spell
from ._progress import Progress
from ._results import Result, Term
from ._score import Color, Score
from ._tree import TreeNode, read_tree

if TYPE_CHECKING:
    from concurrent.futures import Executor

_UNKNOWN_WORKERS = 32
_FIRST_EVALUATIONS = 4096


class Engine:
    """A chess engine inside this process. It needs no closing, and it pickles as its options.

    A position is a FEN, a `Board` or a python-chess board, whose history counts for repetitions.
    A FEN whose castling rights only fit Chess960 needs `chess960`, in the call or as an option.
    A search ends at the first of its limits: `depth` in plies, `nodes`, `time` in seconds, or a
    `mate` in so many moves. One call can run at a time, so give each thread its own engine.

    >>> Engine().analyse("6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1", depth=6).best_move
    'd1d8'
    """

    def __init__(
        self, *, hash_mb: int | None = None, threads: int | None = None, **options: Setting
    ) -> None:
        """Takes any of `list_options` by name, such as `move_overhead=50`."""
        settings = spell({"Hash": hash_mb, "Threads": threads, **options})
        self._core: Core | None = Core(settings)
        self._lock, self._control = threading.Lock(), Control()
        self._core.log_notices()

    def __reduce__(self) -> tuple[object, tuple[()]]:
        settings: dict[str, Any] = self._open().settings
        return partial(Engine, **settings), ()

    def close(self) -> None:
        """Frees the memory. A call that is running stops, and raises `EngineClosedError`."""
        self._core = None
        self._control.stop()

    def __enter__(self) -> Engine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _open(self) -> Core:
        core = self._core
        if core is None:
            raise EngineClosedError("the engine is closed")
        return core

    @contextmanager
    def _turn(self) -> Iterator[tuple[Core, Control]]:
        """The sole use of the engine, with a fresh signal that `close` knows of."""
        self._open()
        if not self._lock.acquire(blocking=False):
            raise EngineBusyError(
                "the engine is busy: stop its analysis first, or give each thread its own engine"
            )
        try:
            self._control = Control()
            yield self._open(), self._control
            self._open().log_notices()
        finally:
            self._lock.release()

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
            core.clear()

    def analyse(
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
    ) -> Result:
        """Finds the best `multipv` lines, among `root_moves` if those are given, at full strength.

        The engine is cleared first, so that with one thread and no limit of time the result is
        always the same. `clear=False` keeps what earlier searches have learned.
        """
        limits = bounded(make_limits(depth, nodes, time, mate, full_strength=True))
        with self._turn() as (core, control):
            search = prepare(core, core.record_of(position, chess960), multipv, root_moves, clear)
            return interruptibly(partial(search, limits, control), control)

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
            turn = stack.pop_all()
        job: Job[Result] = Job(partial(narrate, partial(search, limits, control), turn), control)
        analysis = Analysis(job)
        job.start()
        return analysis

    def play(
        self,
        position: PositionLike = STARTING_FEN,
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        clock: float | None = None,
        increment: float = 0,
        moves_to_go: int | None = None,
        root_moves: Iterable[MoveLike] | None = None,
        chess960: bool | None = None,
    ) -> str:
        """Chooses a move, in UCI, and keeps what it learns for the next.

        Only this uses the book, and plays at the level of `elo`. With `clock`, the seconds left
        to the side to move, the engine decides how long to think.
        """
        limits = make_limits(depth, nodes, time)
        add_clock(limits, clock, increment, moves_to_go)
        with self._turn() as (core, control):
            record = core.record_of(position, chess960)
            search = prepare(core, record, 1, root_moves, clear=False)
            move = interruptibly(partial(search, bounded(limits), control), control).best_move
        if move is None:
            raise PositionError(f"there is no legal move in {record.board().fen()}")
        return move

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

    def evaluate(
        self, position: PositionLike = STARTING_FEN, *, chess960: bool | None = None
    ) -> Score:
        """The static evaluation, which looks at no move and so knows nothing of tactics."""
        with self._turn() as (core, control):
            task = _batch.Evaluation(chess960)
            [score] = _batch.run_chunk(core, task, [record_of(position)], control)
        if isinstance(score, InputError):
            raise score
        return score

    def explain(
        self, position: PositionLike = STARTING_FEN, *, chess960: bool | None = None
    ) -> dict[str, Term]:
        """The rows of the classic evaluation by their names, which may change in any release."""
        board = Board(position, chess960=self._open().variant(chess960))
        terms: dict[str, Term] = {}
        row = abi.Term()
        for index in count():
            if call(quick.board_explain, board._state, index, byref(row)) == abi.END:
                break
            terms[row.name.decode()] = Term(white=row.white, black=row.black)
        return terms

    @overload
    def evaluate_many(
        self,
        positions: Iterable[PositionLike],
        *,
        chess960: bool | None = None,
        progress: Progress = None,
        return_errors: Literal[False] = False,
    ) -> list[Score]: ...
    @overload
    def evaluate_many(
        self,
        positions: Iterable[PositionLike],
        *,
        chess960: bool | None = None,
        progress: Progress = None,
        return_errors: bool,
    ) -> list[Score | InputError]: ...
    def evaluate_many(
        self,
        positions: Iterable[PositionLike],
        *,
        chess960: bool | None = None,
        progress: Progress = None,
        return_errors: bool = False,
    ) -> list[Any]:
        """As `evaluate` for each position. `analyse_many` describes the other arguments."""
        chunks = _many.Chunks(positions, _FIRST_EVALUATIONS)
        with self._turn() as (core, control):
            parts = _many.in_turn(core, _batch.Evaluation(chess960), chunks, control)
            results = _many.collect(parts, chunks.total, progress, self._open)
        return _many.settle(results, return_errors)

    @overload
    def analyse_many(
        self,
        positions: Iterable[PositionLike],
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        multipv: int | None = None,
        workers: int | None = None,
        executor: Executor | None = None,
        chess960: bool | None = None,
        progress: Progress = None,
        return_errors: Literal[False] = False,
    ) -> list[Result]: ...
    @overload
    def analyse_many(
        self,
        positions: Iterable[PositionLike],
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        multipv: int | None = None,
        workers: int | None = None,
        executor: Executor | None = None,
        chess960: bool | None = None,
        progress: Progress = None,
        return_errors: bool,
    ) -> list[Result | InputError]: ...
    def analyse_many(
        self,
        positions: Iterable[PositionLike],
        *,
        depth: int | None = None,
        nodes: int | None = None,
        time: float | None = None,
        mate: int | None = None,
        multipv: int | None = None,
        workers: int | None = None,
        executor: Executor | None = None,
        chess960: bool | None = None,
        progress: Progress = None,
        return_errors: bool = False,
    ) -> list[Any]:
        """Analyses each position with one thread and a cleared engine, and keeps their order.

        `workers` positions are searched at once, each with a table of its own: by default as many
        as the engine has threads. With an `executor` they are searched there, and `workers` says
        how many of its workers to keep busy, 32 by default.

        `progress` is True for a bar, or a function of the positions done and their total or None.

        Bad positions raise `BatchError` once all the others are done. With `return_errors` their
        errors take their places in the list instead.
        """
        limits = bounded(make_limits(depth, nodes, time, mate))
        task = _batch.Search(limits, check_multipv(multipv), chess960)
        chunks = _many.Chunks(positions)
        with self._turn() as (core, control):
            usual = int(core.get("Threads")) if executor is None else _UNKNOWN_WORKERS
            workers = usual if workers is None else whole("workers", workers)
            if executor is None and workers == 1:
                parts = _many.in_turn(core, task, chunks, control)
            else:
                parts = _many.spread(core, task, chunks, control, workers, executor)
            results = _many.collect(parts, chunks.total, progress, self._open)
        return _many.settle(results, return_errors)
