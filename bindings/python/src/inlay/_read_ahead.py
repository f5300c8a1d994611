"""A source that may block, read on a thread of its own."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Iterator
from typing import Generic, TypeVar

T = TypeVar("T")


class ReadAhead(Generic[T]):
    """Holds up to `most` items. The thread starts when the first is asked for."""

    def __init__(self, items: Iterator[T], most: int) -> None:
        self._ready: deque[T] = deque()
        self._most, self._change = most, threading.Condition()
        self._has_ended = False
        self._thread = threading.Thread(target=self._read, args=(items,), name="inlay", daemon=True)

    def _read(self, items: Iterator[T]) -> None:
        try:
            for item in items:
                with self._change:
                    self._ready.append(item)
                    self._change.notify_all()
                    self._change.wait_for(lambda: self._has_ended or len(self._ready) < self._most)
                    if self._has_ended:
                        return
        finally:
            self.close()

    def take(self, most: int) -> list[T]:
        """Those that are there, without waiting."""
        if self._thread.ident is None:
            self._thread.start()
        with self._change:
            self._change.notify_all()
            return [self._ready.popleft() for _ in range(min(most, len(self._ready)))]

    def wait(self, seconds: float) -> bool:
        """Waits a while for an item. False if none will ever come."""
        with self._change:
            self._change.wait_for(lambda: self._has_ended or self._ready, seconds)
            return bool(self._ready) or not self._has_ended

    def close(self) -> None:
        with self._change:
            self._has_ended = True
            self._change.notify_all()
