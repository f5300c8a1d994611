"""Telling how far a long job has come."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import perf_counter

from ._errors import OptionError, shorten

Report = Callable[[int, int | None], object]
Progress = bool | Report | None

_WIDTH = 30
_REDRAW_SECONDS = 0.1


@contextmanager
def reporter(progress: Progress) -> Iterator[Report]:
    """What to call with the positions done and their total, where that is known."""
    if callable(progress):
        yield progress
    elif progress is True:
        bar = _Bar()
        try:
            yield bar.update
        finally:
            bar.draw("\n")
    elif not progress:
        yield lambda done, total: None
    else:
        raise OptionError(f"progress is True or a function of (done, total): {shorten(progress)}")


class _Bar:
    def __init__(self) -> None:
        self._began = self._drawn = perf_counter()
        self._done = 0
        self._total: int | None = None

    def update(self, done: int, total: int | None) -> None:
        self._done, self._total = done, total
        if perf_counter() - self._drawn >= _REDRAW_SECONDS:
            self.draw("")

    def draw(self, end: str) -> None:
        self._drawn = perf_counter()
        done, total, seconds = self._done, self._total, self._drawn - self._began
        text = f"{done:,} positions in {seconds:.0f} s"
        if done and total:
            filled = "#" * (_WIDTH * done // total)
            left = seconds * (total - done) / done
            text = f"[{filled:-<{_WIDTH}}] {done:,} of {total:,} positions, {left:.0f} s left"
        print(f"\r{text:<78}", end=end, file=sys.stderr, flush=True)
