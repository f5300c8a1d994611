"""Work that any thread or task may ask for, which waits its turn and stops when it is given up."""

from __future__ import annotations

import os
import threading
import weakref
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Generic, TypeVar

from ._jobs import WAKE_SECONDS, Control, running

T = TypeVar("T")


class Request(Generic[T]):
    def __init__(self, work: Callable[[Control], T], control: Control) -> None:
        # Importing this takes longer than importing all the rest, and few programs need it.
        from concurrent.futures import Future

        self._work, self.control = work, control
        self.future: Future[T] = Future()
        self.thread: threading.Thread | None = None

    def run(self) -> None:
        self.thread = threading.current_thread()
        if self.future.set_running_or_notify_cancel():
            try:
                self.future.set_result(self._work(self.control))
            except BaseException as error:
                self.future.set_exception(error)
        del self._work

    def wait(self) -> None:
        from concurrent.futures import wait

        while not self.future.done() and self.thread is not threading.current_thread():
            wait([self.future], WAKE_SECONDS)

    def result(self) -> T:
        """If the wait is interrupted, the work has ended by the time that this raises."""
        try:
            self.wait()
        except BaseException:
            self.control.stop()
            self.future.cancel()
            self.wait()
            raise
        return self.future.result()

    async def result_async(self) -> T:
        """If it is cancelled, the work has ended by the time that this raises."""
        import asyncio

        ending = asyncio.wrap_future(self.future)
        try:
            # Unlike a plain `await`, this leaves the future alone when it is cancelled.
            await asyncio.wait([ending])
        except asyncio.CancelledError:
            self.control.stop()
            self.future.cancel()
            while not self.future.done():
                with suppress(asyncio.CancelledError):
                    await asyncio.wait([ending])
            # Nobody wants its result, or its error either.
            if not ending.cancel() and not ending.cancelled():
                ending.exception()
            raise
        return ending.result()


class Requests:
    """Runs up to `width` at once, in the order of asking.

    Its threads end when nothing waits, so unlike an executor's they hold up no exit and miss no
    fork.
    """

    def __init__(self, width: int) -> None:
        self._width = width
        self._reset()
        _all.add(self)

    def _reset(self) -> None:
        self._threads = 0
        self._waiting: deque[Request[Any]] = deque()
        self._open: set[Request[Any]] = set()
        # A finaliser or a signal handler may stop them in the middle of another call.
        self._lock = threading.RLock()

    def submit(self, work: Callable[[Control], T], control: Control | None = None) -> Request[T]:
        request = Request(work, control or Control())
        with self._lock:
            if self._threads < self._width:
                threading.Thread(target=self._serve, name="inlay", daemon=True).start()
                self._threads += 1
            running.add(self)
            self._open.add(request)
            self._waiting.append(request)
        return request

    def _serve(self) -> None:
        while request := self._next():
            request.run()
            self._open.discard(request)

    def _next(self) -> Request[Any] | None:
        with self._lock:
            if self._waiting:
                return self._waiting.popleft()
            self._threads -= 1
            if not self._threads:
                running.discard(self)
            return None

    def are_waiting(self) -> bool:
        return bool(self._waiting)

    def signal(self) -> list[Request[Any]]:
        """Tells all that run or wait to stop."""
        requests = list(self._open.copy())
        for request in requests:
            request.control.stop()
        return requests

    def stop(self) -> None:
        """Returns when they have ended."""
        for request in self.signal():
            request.wait()


_all: weakref.WeakSet[Requests] = weakref.WeakSet()


def _forget_threads() -> None:
    """A fork may come just before a thread has ended, and the child doesn't have it."""
    for requests in _all:
        requests._reset()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_forget_threads)
