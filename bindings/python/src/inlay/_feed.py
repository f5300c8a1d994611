"""The news of a search in the background, for a thread that reads them when it likes."""

from __future__ import annotations

import threading
from collections import deque
from typing import Generic, TypeVar

from ._jobs import WAKE_SECONDS

T = TypeVar("T")


class Feed(Generic[T]):
    def __init__(self) -> None:
        self._unread: deque[T] = deque()
        self._change = threading.Condition()
        self.has_ended = False

    def post(self, item: T) -> None:
        with self._change:
            self._unread.append(item)
            self._change.notify_all()

    def end(self) -> None:
        with self._change:
            self.has_ended = True
            self._change.notify_all()

    def is_empty(self) -> bool:
        return not self._unread

    def take(self) -> T | None:
        """Waits for the next item; None once there will be no more."""
        with self._change:
            while not self._unread and not self.has_ended:
                self._change.wait(WAKE_SECONDS)
            return self._unread.popleft() if self._unread else None
