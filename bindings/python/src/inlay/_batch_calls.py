"""An engine's calls for many positions."""

from __future__ import annotations

import weakref
from collections.abc import Iterable
from contextlib import closing
from typing import TYPE_CHECKING, Any, Literal, TypedDict, TypeVar, overload

from . import _batch, _many
from ._analysis import check_multipv
from ._board import PositionLike
from ._core import Core
from ._errors import InputError, StoppedError
from ._jobs import Control
from ._limits import bounded, make_limits, whole
from ._many import Stream
from ._owner import Owner
from ._progress import Progress, reporter
from ._results import Result
from ._score import Score

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from typing_extensions import Unpack

T = TypeVar("T")

_UNKNOWN_WORKERS = 32
_FIRST_EVALUATIONS = 4096


class _Evaluation(TypedDict, total=False):
    chess960: bool | None
    progress: Progress


class _Search(_Evaluation, total=False):
    depth: int | None
    nodes: int | None
    time: float | None
    mate: int | None
    multipv: int | None
    workers: int | None
    executor: Executor | None


class BatchCalls(Owner):
    @overload
    def evaluate_many(
        self,
        positions: Iterable[PositionLike],
        *,
        return_errors: Literal[False] = False,
        **how: Unpack[_Evaluation],
    ) -> list[Score]: ...
    @overload
    def evaluate_many(
        self,
        positions: Iterable[PositionLike],
        *,
        return_errors: bool,
        **how: Unpack[_Evaluation],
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
            return _many.collect(self._checked(parts, chunks, control, progress), return_errors)

    @overload
    def evaluate_iter(
        self,
        positions: Iterable[PositionLike],
        *,
        return_errors: Literal[False] = False,
        **how: Unpack[_Evaluation],
    ) -> Stream[Score]: ...
    @overload
    def evaluate_iter(
        self,
        positions: Iterable[PositionLike],
        *,
        return_errors: bool,
        **how: Unpack[_Evaluation],
    ) -> Stream[Score | InputError]: ...
    def evaluate_iter(
        self,
        positions: Iterable[PositionLike],
        *,
        chess960: bool | None = None,
        progress: Progress = None,
        return_errors: bool = False,
    ) -> Stream[Any]:
        """As `evaluate_many`, but lazily, like `analyse_iter`."""
        task = _batch.Evaluation(chess960)
        return self._stream(task, positions, 1, None, progress, return_errors)

    @overload
    def analyse_many(
        self,
        positions: Iterable[PositionLike],
        *,
        return_errors: Literal[False] = False,
        **how: Unpack[_Search],
    ) -> list[Result]: ...
    @overload
    def analyse_many(
        self,
        positions: Iterable[PositionLike],
        *,
        return_errors: bool,
        **how: Unpack[_Search],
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
            workers = _count_workers(core, workers, executor)
            if executor is None and workers == 1:
                parts = _many.in_turn(core, task, chunks, control)
            else:
                parts = _many.spread(core.settings, task, chunks, control, workers, executor)
            return _many.collect(self._checked(parts, chunks, control, progress), return_errors)

    @overload
    def analyse_iter(
        self,
        positions: Iterable[PositionLike],
        *,
        return_errors: Literal[False] = False,
        **how: Unpack[_Search],
    ) -> Stream[Result]: ...
    @overload
    def analyse_iter(
        self,
        positions: Iterable[PositionLike],
        *,
        return_errors: bool,
        **how: Unpack[_Search],
    ) -> Stream[Result | InputError]: ...
    def analyse_iter(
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
    ) -> Stream[Any]:
        """As `analyse_many`, but it gives the results one by one, in order and in flat memory.

        `positions` may be endless, and may block: several workers read such a source ahead on a
        thread. It works on copies of the engine as that is now, so the engine stays free.

        A bad position raises its error, after which the same iterator goes on with the next.
        """
        limits = bounded(make_limits(depth, nodes, time, mate))
        task = _batch.Search(limits, check_multipv(multipv), chess960)
        workers = _count_workers(self._open(), workers, executor)
        return self._stream(task, positions, workers, executor, progress, return_errors)

    def _stream(
        self,
        task: _batch.Task[T],
        positions: Iterable[PositionLike],
        workers: int,
        executor: Executor | None,
        progress: Progress,
        return_errors: bool,
    ) -> Stream[Any]:
        chunks = _many.Chunks(positions, is_lazy=True)
        control, settings = Control(), dict(self._open().settings)
        parts = _many.spread(settings, task, chunks, control, workers, executor)
        stream: Stream[Any] = Stream(self._checked(parts, chunks, control, progress), return_errors)
        self._streams.add(control)
        weakref.finalize(stream, self._streams.discard, control)
        return stream

    def _checked(
        self, parts: _many.Parts[T], chunks: _many.Chunks, control: Control, progress: Progress
    ) -> _many.Parts[T]:
        """Passes the parts on while they are wanted: one that was stopped isn't whole."""
        done = 0
        with closing(parts), reporter(progress) as report:
            for part in parts:
                self._open()
                if control.is_stopped:
                    stopped = StoppedError(f"the batch was stopped after {done} positions")
                    stopped.results = []
                    raise stopped
                _many.number_errors(part, done)
                done += len(part)
                report(done, chunks.total)
                yield part
        chunks.raise_fault()


def _count_workers(core: Core, workers: int | None, executor: Executor | None) -> int:
    if workers is not None:
        return whole("workers", workers)
    return int(core.get("Threads")) if executor is None else _UNKNOWN_WORKERS
