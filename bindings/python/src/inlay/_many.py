"""Any number of positions: cut into chunks, spread over workers, and put together again."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sized
from contextlib import closing
from functools import partial
from itertools import islice
from operator import length_hint
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ._batch import Chunk, Task, make_chunk, recorded, run_chunk
from ._board import PositionLike
from ._core import Core
from ._errors import BatchError, InputError, PositionError, StoppedError
from ._jobs import WAKE_SECONDS, Control, interruptibly
from ._read_ahead import ReadAhead
from ._requests import Requests
from ._results import Result
from ._twins import Twins

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
Parts = Generator[list[T | InputError], None, None]
"""The results of each chunk, in order."""
Timed = tuple[list[T | InputError], float]

# Long enough to hide what a call or a task costs, and short enough for a smooth progress bar.
_CHUNK_SECONDS = 0.2
_LARGEST_CHUNK = 4096
_LARGEST_LAZY_CHUNK = 1024
_FASTEST_GROWTH = 8
_BRIEF_SECONDS = 0.01
_BRIEF_NODES = 50_000
# For each worker: the chunks that are under way, and the most that may wait for a slow one.
_CHUNKS_IN_FLIGHT = 2
_MOST_CHUNKS = 32


class Chunks:
    """Cuts an iterable into chunks, whose size follows the time that the last ones took."""

    def __init__(
        self, positions: Iterable[PositionLike], first_size: int = 1, *, is_lazy: bool = False
    ) -> None:
        if hasattr(positions, "columns"):
            raise PositionError("a batch takes one column of a table, such as table['fen']")
        if isinstance(positions, str | bytes) or not isinstance(positions, Iterable):
            raise PositionError("a batch takes an iterable of positions, such as a list of FENs")
        self.total = len(positions) if isinstance(positions, Sized) else None
        self._positions, self._size = self._until_a_fault(iter(positions)), first_size
        self._largest = _LARGEST_LAZY_CHUNK if is_lazy else _LARGEST_CHUNK
        self._may_block = is_lazy and length_hint(positions, -1) < 0
        """Such a source is never waited for while a result is owed."""
        self._fault: BaseException | None = None
        self._ahead: ReadAhead[object] | None = None

    def read_ahead(self) -> None:
        """Several workers need several positions at once, also from a source that may block."""
        if self._may_block:
            self._ahead = ReadAhead(map(recorded, self._positions), self._largest)

    def wait(self) -> bool:
        """After it has given nothing: waits a moment, and says whether more may come."""
        return self._ahead is not None and self._ahead.wait(WAKE_SECONDS)

    def close(self) -> None:
        if self._ahead is not None:
            self._ahead.close()

    def _until_a_fault(self, positions: Iterator[PositionLike]) -> Iterator[PositionLike]:
        try:
            # Unlike `yield from`, this never closes the caller's file or generator.
            for position in positions:  # noqa: UP028
                yield position
        except BaseException as error:
            if self._ahead is None and not isinstance(error, Exception):
                raise
            self._fault = error

    def raise_fault(self) -> None:
        """What the iterable has raised comes after the results of all that it gave."""
        if self._fault is not None:
            raise self._fault

    def __iter__(self) -> Chunks:
        return self

    def __next__(self) -> Chunk:
        if self._ahead is not None:
            chunk = make_chunk(self._ahead.take(self._size))
        else:
            chunk = make_chunk(islice(self._positions, 1 if self._may_block else self._size))
        if not chunk:
            raise StopIteration
        return chunk

    def pace(self, positions: int, seconds: float) -> None:
        growth = min(_FASTEST_GROWTH, _CHUNK_SECONDS / max(seconds, 1e-9))
        self._size = max(1, min(self._largest, int(positions * growth)))


def in_turn(core: Core, task: Task[T], chunks: Chunks, control: Control) -> Parts[T]:
    seconds = _BRIEF_SECONDS
    for chunk in chunks:
        # A thread for Ctrl-C's sake would cost as much as a short search does.
        is_brief = len(chunk) == 1 and seconds < _BRIEF_SECONDS
        timed = _briefly(core, task, chunk, control) if is_brief else None
        work = partial(_timed, core, task, chunk, control)
        results, seconds = timed or interruptibly(work, control)
        chunks.pace(len(results), seconds)
        yield results


def _briefly(core: Core, task: Task[T], chunk: Chunk, control: Control) -> Timed[T] | None:
    """Does one position on this thread, or gives up before anyone could notice the wait."""
    timed = _timed(core, task.within(_BRIEF_NODES), chunk, control)
    [result], _ = timed
    return None if isinstance(result, Result) and result.nodes >= _BRIEF_NODES else timed


def _timed(core: Core, task: Task[T], chunk: Chunk, control: Control) -> Timed[T]:
    began = perf_counter()
    return run_chunk(core, task, chunk, control), perf_counter() - began


def _on_a_twin(twins: Twins, task: Task[T], chunk: Chunk, control: Control) -> Timed[T]:
    with twins.borrow() as twin:
        return _timed(twin, task, chunk, control)


def spread(
    settings: Mapping[str, str],
    task: Task[T],
    chunks: Chunks,
    control: Control,
    workers: int,
    executor: Executor | None,
) -> Parts[T]:
    """Works on copies of an engine. A part that comes after `control` has stopped isn't whole."""
    twins, threads = Twins(settings, outlast_the_batch=executor is not None), Requests(workers)
    futures: deque[Future[Timed[T]]] = deque()

    def submit(chunk: Chunk) -> None:
        work = partial(_on_a_twin, twins, task, chunk)
        futures.append(
            executor.submit(work, control) if executor else threads.submit(work, control).future
        )

    try:
        if workers == 1 and executor is None:
            with twins.borrow() as twin:
                yield from in_turn(twin, task, chunks, control)
            return
        chunks.read_ahead()
        while _top_up(futures, map(submit, chunks), workers) or chunks.wait():
            if control.is_stopped:
                yield []
            elif futures and futures[0].done():
                results, seconds = futures.popleft().result()
                chunks.pace(len(results), seconds)
                yield results
    finally:
        control.stop()
        chunks.close()
        for future in futures:
            future.cancel()
        threads.stop()
        twins.free()


def _top_up(futures: deque[Future[T]], submissions: Iterator[None], workers: int) -> bool:
    """Keeps the workers busy, and waits a moment for the first chunk. False when none is left."""
    # Importing this takes longer than importing all the rest, and few programs need it.
    from concurrent.futures import FIRST_COMPLETED, wait

    def is_ready() -> bool:
        return bool(futures) and futures[0].done()

    # What is done but not yet taken counts too, so a slow reader makes nothing pile up.
    busy = len(futures) if is_ready() else sum(not future.done() for future in futures)
    room = min(_CHUNKS_IN_FLIGHT * workers - busy, _MOST_CHUNKS * workers - len(futures))
    for _ in islice(submissions, max(0, room)):
        if is_ready():
            break
    unfinished = [future for future in futures if not future.done()]
    if unfinished and not is_ready():
        wait(unfinished, WAKE_SECONDS, FIRST_COMPLETED)
    return bool(futures)


def _errors(results: list[Any]) -> Iterator[tuple[int, InputError]]:
    # Most lists have none, which this finds out several times as fast as the loop.
    if any(issubclass(kind, InputError) for kind in set(map(type, results))):
        yield from (pair for pair in enumerate(results) if isinstance(pair[1], InputError))


def number_errors(part: list[Any], first: int) -> None:
    for index, error in _errors(part):
        error.index, error.args = first + index, (f"position {first + index}: {error}",)


def collect(parts: Parts[T], return_errors: bool) -> list[Any]:
    """Joins the parts, and raises for bad positions unless their errors are wanted as results."""
    results: list[Any] = []
    with closing(parts):
        try:
            for part in parts:
                results += part
        except BaseException as error:
            # Whatever ends the batch, the searches that are done aren't lost.
            if isinstance(error, StoppedError) or not hasattr(error, "results"):
                vars(error)["results"] = results
            raise
    errors = [] if return_errors else [error for _, error in _errors(results)]
    if not errors:
        return results
    failure = BatchError(
        f"{errors[0]} (bad positions: {len(errors)} of {len(results)}; the other results are in"
        " this error's `results`, or pass return_errors=True)"
    )
    failure.index, failure.results, failure.errors = errors[0].index, results, errors
    raise failure


class Stream(Generic[T]):
    """An iterator of a batch's results, from `Engine.analyse_iter` or `Engine.evaluate_iter`.

    Its work ends at `close`, on leaving a `with` block, or when it is dropped.
    """

    def __init__(self, parts: Parts[T], return_errors: bool) -> None:
        self._parts, self._return_errors = parts, return_errors
        self._ready: deque[Any] = deque()
        self._was_cut_off = False

    def __iter__(self) -> Stream[T]:
        return self

    def __next__(self) -> T:
        while not self._ready:
            if self._was_cut_off:
                stopped = StoppedError("the stream was cut off before its end, and can't go on")
                stopped.results = []
                raise stopped
            try:
                self._ready.extend(next(self._parts))
            except BaseException as error:
                # A generator that has raised would seem to have ended well.
                self._was_cut_off = not isinstance(error, StopIteration)
                raise
        result: T = self._ready.popleft()
        if isinstance(result, InputError) and not self._return_errors:
            raise result
        return result

    def close(self) -> None:
        """Stops the workers, and frees their memory."""
        self._ready.clear()
        self._parts.close()

    def __enter__(self) -> Stream[T]:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
