"""Several engines behind one front, for servers."""

from __future__ import annotations

import os
from functools import partial
from typing import TypeVar

from ._errors import EngineClosedError
from ._jobs import Control
from ._limits import whole
from ._options import Setting, spell
from ._owner import Owner, Work
from ._requests import Request, Requests
from ._searcher import Searcher

T = TypeVar("T")

_MOST_ENGINES = 1024


class Pool(Searcher):
    """Engines that any thread or task may call. Calls wait for a free one, in the order of asking.

    >>> Pool(2).analyse("6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1", depth=6).best_move
    'd1d8'
    """

    def __init__(self, size: int | None = None, **options: Setting) -> None:
        """Each of `size` engines has the `options` of `Engine`. By default they fill the cores."""
        settings = spell(options)
        if size is None:
            size = max(1, _cores() // int(settings.get("Threads", 1)))
        self._engines = [Owner(settings) for _ in range(whole("size", size, _MOST_ENGINES))]
        self._settings, self._size = settings, len(self._engines)
        # The last to be used goes first, so a quiet server touches one table only.
        self._idle = self._engines.copy()
        self._requests, self._is_closed = Requests(self._size), False

    @property
    def size(self) -> int:
        """How many calls run at once."""
        return self._size

    def stop(self) -> None:
        """Has each call that is running or waiting return the best that it has, and waits."""
        self._requests.stop()

    def close(self) -> None:
        """Frees the memory. Calls that are running or waiting raise `EngineClosedError`."""
        self._is_closed = True
        for engine in self._engines:
            engine.close()

    def __enter__(self) -> Pool:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    async def __aenter__(self) -> Pool:
        return self

    async def __aexit__(self, *exception: object) -> None:
        self.close()

    def _do(self, work: Work[T], is_long: bool = True) -> T:
        return self._submit(work).result()

    def _submit(self, work: Work[T]) -> Request[T]:
        if self._is_closed:
            raise EngineClosedError("the pool is closed")
        return self._requests.submit(partial(self._serve, work))

    def _serve(self, work: Work[T], control: Control) -> T:
        try:
            engine = self._idle.pop()
        except IndexError:
            # A fork has left engines busy for ever, since the child lacks their threads.
            engine = Owner(self._settings)
            self._engines.append(engine)
            if self._is_closed:
                engine.close()
        try:
            return engine._serve(work, control)
        finally:
            self._idle.append(engine)


def _cores() -> int:
    """Those that this process may use, where the system tells."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
