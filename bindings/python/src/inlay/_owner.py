"""Who may use a native engine, and when."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from ._core import Core
from ._errors import EngineBusyError, EngineClosedError
from ._jobs import Control
from ._requests import Request, Requests

T = TypeVar("T")
Work = Callable[[Core, Control], T]

_STOPPING_SECONDS = 0.001


class Owner:
    """Lends its engine to one call at a time."""

    def __init__(self, settings: Mapping[str, str]) -> None:
        self._core: Core | None = Core(settings)
        self._lock, self._control = threading.Lock(), Control()
        self._holder: int | None = None
        """The thread whose call has the engine, which `stop` on that thread can't wait for."""
        self._requests = Requests(1)
        self._streams: set[Control] = set()
        """The signals of lazy batches, which work on copies of the engine."""
        self._core.log_notices()

    def stop(self) -> None:
        """Ends what is running or waiting, from any thread, and returns when the engine is free.

        A search returns the best that it has found, and a batch raises `StoppedError`.
        """
        control = self._signal()
        if self._holder == threading.get_ident():
            return
        self._requests.stop()
        while self._lock.locked() and self._control is control:
            time.sleep(_STOPPING_SECONDS)

    def close(self) -> None:
        """Frees the memory. A call that is running stops, and raises `EngineClosedError`."""
        self._core = None
        self._signal()

    def _signal(self) -> Control:
        self._requests.signal()
        control = self._control
        control.stop()
        for stream in self._streams.copy():
            stream.stop()
        return control

    def _open(self) -> Core:
        core = self._core
        if core is None:
            raise EngineClosedError("the engine is closed")
        return core

    @contextmanager
    def _turn(self, control: Control | None = None) -> Iterator[tuple[Core, Control]]:
        """The sole use of the engine, with a signal that `stop` and `close` know of."""
        self._open()
        if not self._lock.acquire(blocking=False):
            raise EngineBusyError(
                "the engine is busy: stop() it first, or share an inlay.Pool among threads"
            )
        try:
            self._control, self._holder = control or Control(), threading.get_ident()
            yield self._open(), self._control
            self._open().log_notices()
        finally:
            self._holder = None
            self._lock.release()

    def _serve(self, work: Work[T], control: Control) -> T:
        with self._turn(control) as turn:
            return work(*turn)

    def _submit(self, work: Work[T]) -> Request[T]:
        return self._requests.submit(partial(self._serve, work))
