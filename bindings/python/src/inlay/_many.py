"""Any number of positions: cut into chunks, spread over workers, and put together again."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Mapping, Sized
from contextlib import closing
from functools import partial
from itertools import islice
from time import perf_counter
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ._batch import Chunk, Task, make_chunk, run_chunk
from ._board import PositionLike
from ._core import Core
from ._errors import BatchError, InputError, PositionError, StoppedError
from ._jobs import WAKE_SECONDS, Control, interruptibly
from ._requests import Requests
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
        self._readable = self._largest
        """How many the source gives in a chunk's time. A slow one mustn't hold results back."""
        self._fault: Exception | None = None

    def _until_a_fault(self, positions: Iterator[PositionLike]) -> Iterator[PositionLike]:
        try:
            # Unlike `yield from`, this never closes the caller's file or generator.
            for position in positions:  # noqa: UP028
                yield position
        except Exception as error:
            self._fault = error

    def raise_fault(self) -> None:
        """What the iterable has raised comes after the results of all that it gave."""
        if self._fault is not None:
            raise self._fault

    def __iter__(self) -> Chunks:
        return self

    def __next__(self) -> Chunk:
        began = perf_counter()
        chunk = make_chunk(islice(self._positions, min(self._size, self._readable)))
        if not chunk:
            raise StopIteration
        self._readable = self._paced(len(chunk), perf_counter() - began)
        return chunk

    def pace(self, positions: int, seconds: float) -> None:
        self._size = self._paced(positions, seconds)

    def _paced(self, positions: int, seconds: float) -> int:
        growth = min(_FASTEST_GROWTH, _CHUNK_SECONDS / max(seconds, 1e-9))
        return max(1, min(self._largest, int(positions * growth)))


def in_turn(core: Core, task: Task[T], chunks: Chunks, control: Control) -> Parts[T]:
    for chunk in chunks:
        results, seconds = interruptibly(partial(_timed, core, task, chunk, control), control)
        chunks.pace(len(results), seconds)
        yield results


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
        while _top_up(futures, map(submit, chunks), workers):
            if control.is_stopped:
                yield []
            elif futures[0].done():
                results, seconds = futures.popleft().result()
                chunks.pace(len(results), seconds)
                yield results
    finally:
        control.stop()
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
        except StoppedError as stopped:
            stopped.results = results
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

    def __iter__(self) -> Stream[T]:
        return self

    def __next__(self) -> T:
        while not self._ready:
            self._ready.extend(next(self._parts))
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
