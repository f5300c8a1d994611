"""Any number of positions: cut into chunks, spread over workers, and put together again."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Sized
from contextlib import closing
from functools import partial
from itertools import islice
from time import perf_counter
from typing import TYPE_CHECKING, Any, TypeVar

from ._batch import Chunk, Task, make_chunk, run_chunk
from ._board import PositionLike
from ._core import Core
from ._errors import BatchError, InputError, PositionError
from ._jobs import WAKE_SECONDS, Control, interruptibly
from ._progress import Progress, reporter
from ._twins import Twins

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
Parts = Generator[tuple[int, list[T | InputError]], None, None]
"""The results of each chunk, after the index of its first."""

# Long enough to hide what a call or a task costs, and short enough for a smooth progress bar.
_CHUNK_SECONDS = 0.2
_LARGEST_CHUNK = 4096
_FASTEST_GROWTH = 8


class Chunks:
    """Cuts an iterable into chunks, whose size follows the time that the last ones took."""

    def __init__(self, positions: Iterable[PositionLike], first_size: int = 1) -> None:
        if isinstance(positions, str | bytes) or not isinstance(positions, Iterable):
            raise PositionError("a batch takes an iterable of positions, such as a list of FENs")
        self.total = len(positions) if isinstance(positions, Sized) else None
        self._positions, self._size, self._taken = iter(positions), first_size, 0

    def __iter__(self) -> Chunks:
        return self

    def __next__(self) -> tuple[int, Chunk]:
        chunk = make_chunk(islice(self._positions, self._size))
        if not chunk:
            raise StopIteration
        self._taken += len(chunk)
        return self._taken - len(chunk), chunk

    def pace(self, positions: int, seconds: float) -> None:
        growth = min(_FASTEST_GROWTH, _CHUNK_SECONDS / max(seconds, 1e-9))
        self._size = max(1, min(_LARGEST_CHUNK, int(positions * growth)))


def in_turn(core: Core, task: Task[T], chunks: Chunks, control: Control) -> Parts[T]:
    for start, chunk in chunks:
        results, seconds = interruptibly(partial(_timed, core, task, chunk, control), control)
        chunks.pace(len(results), seconds)
        yield start, results


def _timed(
    core: Core, task: Task[T], chunk: Chunk, control: Control
) -> tuple[list[T | InputError], float]:
    began = perf_counter()
    return run_chunk(core, task, chunk, control), perf_counter() - began


def _on_a_twin(
    twins: Twins, task: Task[T], chunk: Chunk, control: Control
) -> tuple[list[T | InputError], float]:
    with twins.borrow() as twin:
        return _timed(twin, task, chunk, control)


def spread(
    core: Core,
    task: Task[T],
    chunks: Chunks,
    control: Control,
    workers: int,
    executor: Executor | None,
) -> Parts[T]:
    """Keeps two chunks in flight for each worker."""
    # Importing this takes longer than importing all the rest, and few programs need it.
    from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

    pool = executor or ThreadPoolExecutor(workers, "inlay")
    twins = Twins(core.settings, outlast_the_batch=executor is not None)
    starts: dict[Future[tuple[list[T | InputError], float]], int] = {}
    try:
        while True:
            for start, chunk in islice(chunks, 2 * workers - len(starts)):
                starts[pool.submit(_on_a_twin, twins, task, chunk, control)] = start
            if not starts:
                return
            for future in wait(starts, WAKE_SECONDS, FIRST_COMPLETED).done:
                results, seconds = future.result()
                chunks.pace(len(results), seconds)
                yield starts.pop(future), results
    finally:
        control.stop()
        for future in starts:
            future.cancel()
        if executor is None:
            pool.shutdown()
        twins.free()


def collect(
    parts: Parts[T], total: int | None, progress: Progress, check: Callable[[], object]
) -> list[Any]:
    """Puts the parts in order. `check` raises if they are no longer wanted."""
    results: list[Any] = []
    early: dict[int, list[T | InputError]] = {}
    done = 0
    with closing(parts), reporter(progress) as report:
        for start, part in parts:
            check()
            early[start] = part
            while len(results) in early:
                results += early.pop(len(results))
            done += len(part)
            report(done, total)
    return results


def settle(results: list[Any], return_errors: bool) -> list[Any]:
    """Gives each error its index, and raises unless errors are wanted as results."""
    if not any(issubclass(kind, InputError) for kind in set(map(type, results))):
        return results
    errors = []
    for index, error in enumerate(results):
        if isinstance(error, InputError):
            error.index, error.args = index, (f"position {index}: {error}",)
            errors.append(error)
    if return_errors:
        return results
    failure = BatchError(
        f"{errors[0]} (bad positions: {len(errors)} of {len(results)}; the other results are in"
        " this error's `results`, or pass return_errors=True)"
    )
    failure.index, failure.results, failure.errors = errors[0].index, results, errors
    raise failure
