"""A chunk of positions in one native call."""

from __future__ import annotations

import ctypes
from array import array
from collections.abc import Iterable, Sequence
from ctypes import byref
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count, groupby, repeat
from operator import add
from typing import Any, Protocol, TypeVar

from . import _abi as abi
from ._board import (
    REPAIRS_OF_ANY_EPD,
    Board,
    Record,
    either_variant,
    log_repairs,
    record_of,
)
from ._core import Core, unwrapped
from ._errors import InputError, shorten
from ._jobs import Control
from ._library import call, encode, slow
from ._results import Result
from ._score import COLORS, Score

T_co = TypeVar("T_co", covariant=True)
T = TypeVar("T")

Chunk = list[str] | list[Record | InputError]
_ADDRESS = "Q" if ctypes.sizeof(ctypes.c_void_p) == 8 else "I"


def make_chunk(positions: Iterable[object]) -> Chunk:
    """Each board is recorded as it comes, since a generator may give one board again and again.

    Plain FENs stay as they are, since a call for each would cost as much as its evaluation.
    """
    items: list[Any] = [item if type(item) is str else recorded(item) for item in positions]
    if set(map(type, items)) == {str}:
        return items
    return [Record(item) if isinstance(item, str) else item for item in items]


def recorded(position: object) -> str | Record | InputError:
    """An error, such as `read_pgn` gives for a bad game, keeps its place as a bad position."""
    if isinstance(position, InputError):
        return position
    position = unwrapped(position)
    try:
        return str(position) if isinstance(position, str) else record_of(position)
    except InputError as error:
        return error.with_traceback(None)


def _address(items: array[int]) -> int:
    return items.buffer_info()[0]


class _Texts:
    """A C array of texts, which all lie in one block."""

    def __init__(self, texts: Sequence[str]) -> None:
        joined = "\0".join(texts)
        if joined.isascii() and joined.count("\0") == len(texts) - 1:
            self._block, lengths = joined.encode(), map(len, texts)
        else:
            encoded = [encode(text) for text in texts]
            self._block, lengths = b"\0".join(encoded), map(len, encoded)
        start = ctypes.cast(ctypes.c_char_p(self._block), ctypes.c_void_p).value
        self._pointers = array(_ADDRESS, map(add, accumulate(lengths, initial=start), count()))
        self.address = _address(self._pointers)


class Batch:
    """An `InlayBatch`, with all that it points to."""

    def __init__(
        self, fens: Sequence[str], moves: Sequence[str] | None, chess960: bool | None
    ) -> None:
        self.records = map(Record, fens, moves or repeat(""), repeat(chess960))
        self._fens, self._moves = _Texts(fens), _Texts(moves) if moves else None
        self.statuses, self.sides = array("i", [0]) * len(fens), array("I", [0]) * len(fens)
        self.native = abi.Batch(
            count=len(fens),
            fens=self._fens.address,
            moves=self._moves and self._moves.address,
            statuses=_address(self.statuses),
            sides=_address(self.sides),
        )


class Task(Protocol[T_co]):
    """What is done to each position. What it gives for a bad one is thrown away."""

    @property
    def chess960(self) -> bool | None:
        """The call's own word on the variant."""

    def __call__(self, core: Core, batch: Batch, control: Control) -> Sequence[T_co]: ...

    def within(self, nodes: int) -> Task[T_co]:
        """The same, but cut off after so many nodes."""


@dataclass(frozen=True)
class Evaluation:
    chess960: bool | None

    def __call__(self, core: Core, batch: Batch, control: Control) -> list[Score]:
        centipawns = array("i", [0]) * len(batch.sides)
        call(slow.evaluate_many, core.handle, byref(batch.native), _address(centipawns), None)
        return list(map(_score, batch.sides, centipawns))

    def within(self, nodes: int) -> Evaluation:
        return self


@lru_cache(maxsize=1 << 14)
def _score(side: int, centipawns: int) -> Score:
    return Score(COLORS[side], cp=centipawns)


@dataclass(frozen=True)
class Search:
    limits: abi.Limits
    multipv: int | None
    chess960: bool | None

    def __call__(self, core: Core, batch: Batch, control: Control) -> list[Result]:
        width, size = core.use_lines(self.multipv), ctypes.sizeof(abi.Result)
        total = width * len(batch.sides)
        lines = (abi.Result * total).from_buffer_copy(bytes(abi.Result()) * total)
        start = ctypes.addressof(lines)
        pointers = array(_ADDRESS, range(start, start + total * size, size))
        host = abi.Host(control=control.address)
        arguments = byref(batch.native), byref(self.limits), byref(host), _address(pointers), width
        call(slow.search_many, core.handle, *arguments)
        firsts = range(0, total, width)
        return [
            Result(lines[first : first + max(1, lines[first].line_count)], COLORS[side], record)
            for first, side, record in zip(firsts, batch.sides, batch.records, strict=True)
        ]

    def within(self, nodes: int) -> Search:
        limits = abi.Limits.from_buffer_copy(self.limits)
        limits.nodes = min(nodes, limits.nodes or nodes)
        return Search(limits, self.multipv, self.chess960)


def run_chunk(core: Core, task: Task[T], chunk: Any, control: Control) -> list[T | InputError]:
    """Gives a result or an error for each item of a `Chunk`."""
    stated = core.variant(task.chess960)
    if isinstance(chunk[0], str):
        return _run(core, task, chunk, None, stated, control)
    results: list[T | InputError] = []
    for is_record, items in groupby(chunk, lambda item: isinstance(item, Record)):
        if not is_record:
            results += items
            continue
        for chess960, group in groupby(items, lambda item: either_variant(item.chess960, stated)):
            fens, moves, _ = zip(*group, strict=True)
            results += _run(core, task, fens, moves, chess960, control)
    return results


def _run(
    core: Core,
    task: Task[T],
    fens: Sequence[str],
    moves: Sequence[str] | None,
    chess960: bool | None,
    control: Control,
) -> list[T | InputError]:
    core.use_chess960(chess960)
    batch = Batch(fens, moves, chess960)
    results: list[T | InputError] = list(task(core, batch, control))
    if repairs := core.take_repairs():
        _log_repairs(repairs, fens, batch.statuses, chess960)
    if any(batch.statuses):
        for index, status in enumerate(batch.statuses):
            if status < abi.OK:
                record = Record(fens[index], moves[index] if moves else "", chess960)
                results[index] = _fault(core, record)
    return results


def _log_repairs(
    repairs: int, fens: Sequence[str], statuses: Sequence[int], chess960: bool | None
) -> None:
    """A batch gives only the sum of its repairs, and a board logs its own."""
    if not repairs & ~REPAIRS_OF_ANY_EPD:
        log_repairs(repairs, shorten(fens[0]) if len(fens) == 1 else f"among {len(fens)} positions")
        return
    for fen, status in zip(fens, statuses, strict=True):
        if status == abi.OK:
            Board(fen, chess960=chess960)


def _fault(core: Core, record: Record) -> InputError:
    """A batch gives only a status, and the single call the words."""
    try:
        core.set_position(record)
    except InputError as error:
        return error.with_traceback(None)
    return InputError(f"the engine can't work on {record.fen!r}")
