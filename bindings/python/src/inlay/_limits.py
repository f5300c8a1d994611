"""Checking the numbers that bound a search."""

from __future__ import annotations

import math
import operator
from typing import Any

from . import _abi as abi
from ._errors import OptionError, shorten

MOST_32 = 2**31 - 1
_MOST_64 = 2**62


def whole(name: str, value: Any, most: int = MOST_32, least: int = 1) -> int:
    """Takes NumPy's integers and 1e6 too. ctypes would wrap a number out of range in silence."""
    try:
        is_round = isinstance(value, float) and value.is_integer()
        number = int(value) if is_round else operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool) or not least <= number <= most:
        raise OptionError(f"{name} must be a whole number from {least} to {most}: {shorten(value)}")
    return number


def _milliseconds(name: str, seconds: Any, least: float = 0) -> int:
    try:
        if least <= seconds and abs(seconds) < _MOST_64 / 1000:
            return int(math.ceil(seconds * 1000))
    except TypeError:
        pass
    raise OptionError(f"{name} must be a number of seconds: {shorten(seconds)}")


def make_limits(
    depth: int | None,
    nodes: int | None,
    time: float | None,
    mate: int | None = None,
    *,
    full_strength: bool = False,
) -> abi.Limits:
    """With `full_strength` the search ignores the level, Variety and the book."""
    limits = abi.Limits()
    if full_strength:
        limits.flags |= abi.LIMIT_FULL_STRENGTH
    if depth is not None:
        limits.depth = whole("depth", depth)
    if nodes is not None:
        limits.nodes = whole("nodes", nodes, _MOST_64)
    if time is not None:
        # To the library 0 means no limit.
        limits.move_time_ms = max(1, _milliseconds("time", time))
    if mate is not None:
        limits.mate = whole("mate", mate)
    return limits


def add_clock(
    limits: abi.Limits, clock: float | None, increment: float, moves_to_go: int | None
) -> None:
    if clock is None:
        if increment or moves_to_go is not None:
            raise OptionError("increment and moves_to_go need a clock")
        return
    limits.flags |= abi.LIMIT_CLOCK
    # A clock that has run out still wants a move.
    limits.clock_ms = _milliseconds("clock", clock, -math.inf)
    limits.increment_ms = _milliseconds("increment", increment)
    if moves_to_go is not None:
        limits.moves_to_go = whole("moves_to_go", moves_to_go)


def bounded(limits: abi.Limits) -> abi.Limits:
    flags = limits.flags & ~abi.LIMIT_FULL_STRENGTH
    if not (limits.depth or limits.nodes or limits.move_time_ms or limits.mate or flags):
        raise OptionError("the search needs a limit, such as depth=12, nodes=100_000 or time=0.5")
    return limits
