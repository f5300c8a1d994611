"""The engines of a batch's workers, which last from one chunk to the next."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from ._core import Core

_LINGER_SECONDS = 5.0
"""No worker in another process is told of a batch's end, so it frees an engine that lies idle."""

_idle: dict[bytes, list[tuple[Core, threading.Timer]]] = {}
"""By batch. Each step on it is one operation of a dict or a list, and so needs no lock."""


class Twins:
    """Copies of an engine, made where they are needed: one for each chunk that runs at once."""

    def __init__(self, settings: Mapping[str, str], *, outlast_the_batch: bool) -> None:
        needed = {name: value for name, value in settings.items() if "Book" not in name}
        self._settings, self._batch = needed | {"Threads": "1"}, os.urandom(16)
        self._need_timer = outlast_the_batch

    @contextmanager
    def borrow(self) -> Iterator[Core]:
        try:
            twin, timer = _idle[self._batch].pop()
            timer.cancel()
        except LookupError:
            twin = Core(self._settings)
            # The user's own engine has told what its files lack.
            twin.take_notices()
        try:
            yield twin
        finally:
            twin.log_notices()
        timer = threading.Timer(_LINGER_SECONDS, self.free)
        timer.daemon = True
        _idle.setdefault(self._batch, []).append((twin, timer))
        if self._need_timer:
            timer.start()

    def free(self) -> None:
        """Lets go of the idle engines in this process."""
        for _, timer in _idle.pop(self._batch, ()):
            timer.cancel()
