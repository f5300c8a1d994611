"""Long native calls that Ctrl-C can stop.

Python handles a signal only on its main thread, and only between bytecodes. So the call runs on a
thread of its own while the main one waits.
"""

from __future__ import annotations

import atexit
import ctypes
import threading
from collections.abc import Callable
from queue import Empty, SimpleQueue
from typing import Generic, Protocol, TypeVar

from . import _abi as abi
from ._library import quick

T = TypeVar("T")

WAKE_SECONDS = 0.05
"""Windows interrupts no wait, so each one is cut into pieces of this length."""


class Control:
    """The signal that stops native calls."""

    def __init__(self) -> None:
        self._block = abi.Control()
        self.address = ctypes.addressof(self._block)
        self.is_stopped = False

    def stop(self) -> None:
        self.is_stopped = True
        quick.control_stop(self.address)

    def __reduce__(self) -> tuple[type[Control], tuple[()]]:
        # No signal reaches another process.
        return Control, ()


class Job(Generic[T]):
    """Work on another thread, which puts what it has to tell into a queue."""

    def __init__(self, work: Callable[[Callable[[T], None]], None], control: Control) -> None:
        self._control = control
        self._news: SimpleQueue[tuple[T] | BaseException | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._run, args=(work,), name="inlay", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def _run(self, work: Callable[[Callable[[T], None]], None]) -> None:
        running.add(self)
        try:
            work(lambda item: self._news.put((item,)))
        except BaseException as error:
            self._news.put(error)
        finally:
            running.discard(self)
            self._news.put(None)

    def __iter__(self) -> Job[T]:
        return self

    def __next__(self) -> T:
        """Waits for the next item. If the wait is interrupted, the work is stopped."""
        try:
            news = self._wait()
        except BaseException:
            self.stop()
            raise
        if news is None:
            self._news.put(None)
            raise StopIteration
        if isinstance(news, BaseException):
            raise news
        return news[0]

    def _wait(self) -> tuple[T] | BaseException | None:
        while True:
            try:
                return self._news.get(timeout=WAKE_SECONDS)
            except Empty:
                continue

    def stop(self) -> None:
        """Returns when the work has ended."""
        self._control.stop()
        if self._thread.is_alive() and self._thread is not threading.current_thread():
            self._thread.join()


def interruptibly(work: Callable[[], T], control: Control) -> T:
    """Does work that obeys `control`."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    job: Job[T] = Job(lambda tell: tell(work()), control)
    try:
        job.start()
        return next(job)
    except BaseException:
        job.stop()
        raise


class Stoppable(Protocol):
    def stop(self) -> None: ...


running: set[Stoppable] = set()


@atexit.register
def _stop_all() -> None:
    # A search must not call back into an interpreter that is being taken down.
    for job in running.copy():
        job.stop()
