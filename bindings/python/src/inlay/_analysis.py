"""One position's search, from its checked input to its stream of results."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from functools import partial

from ._board import MoveLike, Record
from ._core import Core, spell_root_moves
from ._jobs import Job
from ._options import spell
from ._results import Result


class Analysis:
    """An iterator of ever deeper results, from `Engine.analysis`.

    The search ends at its limit, at `stop`, on leaving a `with` block, or when the iterator is
    dropped. Until then the engine is busy.
    """

    def __init__(self, job: Job[Result]) -> None:
        self._job = job

    def __iter__(self) -> Analysis:
        return self

    def __next__(self) -> Result:
        return next(self._job)

    def stop(self) -> None:
        """Ends the search, from any thread. Results that weren't read yet can still be."""
        self._job.stop()

    def __enter__(self) -> Analysis:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()

    def __del__(self) -> None:
        self.stop()


def check_multipv(multipv: int | None) -> int | None:
    return None if multipv is None else int(spell({"MultiPV": multipv})["MultiPV"])


def prepare(
    core: Core,
    record: Record,
    multipv: int | None,
    root_moves: Iterable[MoveLike] | None,
    clear: bool,
) -> Callable[..., Result]:
    """Checks the input, and gives `Core.search` for it."""
    core.use_lines(check_multipv(multipv))
    board = core.set_position(record)
    moves = spell_root_moves(board, root_moves)
    if clear:
        core.clear()
    return partial(core.search, board.turn, record, moves)


def narrate(search: Callable[..., Result], turn: ExitStack, tell: Callable[[Result], None]) -> None:
    """Tells each result of a search, the final one included, and then gives the engine up."""
    latest: Result | None = None

    def note(result: Result) -> None:
        nonlocal latest
        latest = result
        tell(result)

    with turn:
        final = search(note)
    if latest is None or latest.lines != final.lines:
        tell(final)
