"""Looking endings up in Syzygy tables."""

from __future__ import annotations

import ctypes
import os
import threading
from typing import Any

from . import _abi as abi
from ._board import PositionLike, record_of
from ._core import Core
from ._library import call, slow


class Tablebases:
    """The Syzygy tables in some folders. A probe gives None where they don't hold the position.

    Answers are for the side to move, as if the halfmove clock were 0.
    """

    def __init__(self, folder: str | os.PathLike[str], *more: str | os.PathLike[str]) -> None:
        self._folders = folder, *more
        # An empty path would mean no tables to the library.
        path = os.pathsep.join(os.fsdecode(each) or os.curdir for each in self._folders)
        self._core, self._lock = Core({"Hash": "1", "SyzygyPath": path}), threading.Lock()
        self._core.log_notices()

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return Tablebases, self._folders

    def probe_wdl(self, position: PositionLike, *, chess960: bool | None = None) -> int | None:
        """2 for a win, 1 for one that the fifty-move rule takes away, 0 for a draw; -1 and -2."""
        return self._probe(slow.engine_probe_wdl, position, chess960)

    def probe_dtz(self, position: PositionLike, *, chess960: bool | None = None) -> int | None:
        """The plies to the next capture, pawn move or mate: negative for the loser, 0 in a draw."""
        return self._probe(slow.engine_probe_dtz, position, chess960)

    def _probe(self, function: Any, position: PositionLike, chess960: bool | None) -> int | None:
        answer = ctypes.c_int32()
        with self._lock:
            self._core.set_position(record_of(position, chess960))
            if call(function, self._core.handle, None, ctypes.byref(answer)) == abi.OK:
                return answer.value
            self._core.log_notices()
        return None
