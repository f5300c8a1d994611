"""One native engine. Whoever holds it sees to it that only one thread uses it at a time."""

from __future__ import annotations

import ctypes
import os
import weakref
from collections.abc import Callable, Iterable, Mapping
from ctypes import byref

from . import _abi as abi
from ._board import Board, MoveLike, Record, listed, record_of
from ._decision import Decision, read_decision
from ._errors import MoveError, OptionError, log
from ._jobs import Control
from ._library import call, encode, encode_path, quick, slow
from ._options import find
from ._results import Result
from ._score import COLORS, Color

_MIB = 1 << 20
_VARIANT = "UCI_Chess960"


class Core:
    """It is freed with its last reference, so never under a call that is using it."""

    def __init__(self, settings: Mapping[str, str]) -> None:
        # Given at birth and not as options, the table is made once and costs nothing until used.
        megabytes, threads = (int(settings.get(name, 0)) for name in ("Hash", "Threads"))
        config = abi.Config(table_bytes=megabytes * _MIB, threads=threads)
        self.handle = ctypes.c_void_p()
        call(slow.engine_new, byref(config), byref(self.handle), raises=OptionError)
        weakref.finalize(self, slow.engine_free, self.handle, None).atexit = False

        self.settings = {name: settings[name] for name in ("Hash", "Threads") if name in settings}
        """What the user has set, from which a twin can be made."""
        self._borrowed: dict[str, str] = {}
        self._bots = _new_bots()
        for name, value in settings.items():
            if name not in self.settings:
                self.set(name, value)

    def set(self, name: str, value: str) -> None:
        self._send(name, value)
        self._borrowed.pop(name, None)
        if name == _VARIANT and not value.strip():
            self.settings.pop(name, None)
        elif find(name).kind != "button":
            self.settings[name] = self._fetch(name, len(value))

    def get(self, name: str) -> str:
        return self.settings[name] if name in self.settings else _default(name)

    def _send(self, name: str, value: str) -> None:
        try:
            arguments = self.handle, name.encode(), encode_path(value)
            call(slow.engine_set_option, *arguments, raises=OptionError, on=value)
        except OptionError as error:
            choices = ", ".join(find(name).choices)
            raise OptionError(f"{name}: {error}{choices and f'; it takes {choices}'}") from None

    def _fetch(self, name: str, length: int) -> str:
        text = ctypes.create_string_buffer(4 * length + 64)
        call(quick.engine_get_option, self.handle, name.encode(), text, len(text))
        return os.fsdecode(text.value)

    def _borrow(self, name: str, value: str | None) -> None:
        """Gives an option a value for one call, or with None the user's own again."""
        value = value or self.get(name)
        if self._borrowed.get(name, self.get(name)) != value:
            self._send(name, value)
            self._borrowed[name] = value

    def use_lines(self, multipv: int | None) -> int:
        self._borrow("MultiPV", None if multipv is None else str(multipv))
        return multipv or int(self.get("MultiPV"))

    def variant(self, chess960: bool | None) -> bool | None:
        """Whether Chess960 is meant, by a call's word or else the option's; None without either."""
        if chess960 is None and _VARIANT in self.settings:
            return self.settings[_VARIANT] == "true"
        return chess960

    def record_of(self, position: object, chess960: bool | None = None) -> Record:
        return record_of(unwrapped(position), self.variant(chess960))

    def use_chess960(self, chess960: bool | None) -> None:
        value = "" if chess960 is None else "true" if chess960 else "false"
        if self._borrowed.get(_VARIANT) != value:
            self._send(_VARIANT, value)
            self._borrowed[_VARIANT] = value

    def take_repairs(self) -> int:
        """What the last call mended in its FENs, which then needs no notice of the library's."""
        repairs = ctypes.c_uint32()
        call(quick.engine_take_repairs, self.handle, byref(repairs))
        return repairs.value

    def take_notices(self) -> list[tuple[int, str]]:
        """Each with its kind."""
        notice, notices = abi.Notice(), []
        while call(quick.engine_next_notice, self.handle, byref(notice)) == abi.OK:
            notices.append((notice.kind, notice.message.decode(errors="replace")))
        return notices

    def log_notices(self) -> None:
        """Passes on what isn't an error, such as a damaged tablebase or a game left out."""
        for kind, message in self.take_notices():
            log(message, is_warning=kind != abi.NOTICE_TABLEBASES_FOUND)

    def set_position(self, record: Record) -> Board:
        """Returns the position that the record reaches, without its history."""
        # The board refuses a bad FEN, and logs a repaired one.
        board = Board(record.fen, chess960=record.chess960)
        self.use_chess960(record.chess960)
        arguments = self.handle, encode(record.fen), encode(record.moves)
        try:
            call(quick.engine_set_position, *arguments, raises=MoveError)
        finally:
            self.take_repairs()
        call(quick.engine_board, self.handle, board._state)
        return board

    def clear(self) -> None:
        call(slow.engine_clear, self.handle)

    def new_game(self) -> None:
        self.clear()
        self._bots = _new_bots()

    def decide(self, side: Color) -> Decision:
        """By the search for a move that has just ended, and the turns before it."""
        decision = abi.Decision()
        call(quick.engine_decide, self.handle, self._bots[side], byref(decision))
        return read_decision(decision, side)

    def human_moves(self, rating: int) -> dict[str, float]:
        moves, count = (abi.HumanMove * abi.MAX_MOVES)(), ctypes.c_size_t()
        arguments = self.handle, rating, moves, len(moves), byref(count)
        call(slow.engine_human_moves, *arguments, raises=OptionError)
        found = moves[: count.value]
        # Each was rounded, so they add up to only about a million.
        total = sum(move.millionths for move in found)
        return {move.uci.decode(): move.millionths / total for move in found}

    def search(
        self,
        side: Color,
        position: Record,
        root_moves: str,
        limits: abi.Limits,
        control: Control,
        tell: Callable[[Result], None] | None = None,
    ) -> Result:
        host, lines = abi.Host(control=control.address), [abi.Result()]
        if tell:
            host.progress = abi.HostProgress(_gather(side, position, tell))
        arguments = root_moves.encode(), byref(limits), byref(host), byref(lines[0])
        call(slow.search_among, self.handle, *arguments, raises=OptionError)
        for index in range(1, lines[0].line_count):
            lines.append(abi.Result())
            call(quick.engine_line, self.handle, index, byref(lines[-1]))
        return Result(lines, side, position)


def _new_bots() -> dict[Color, object]:
    """One for each side, since an engine may play both."""
    return {side: abi.Bot() for side in COLORS}


def unwrapped(position: object) -> object:
    """An item of an Arrow array as Python's own text, and anything else as it is."""
    return position.as_py() if hasattr(position, "as_py") else position


def _default(name: str) -> str:
    default = find(name).default
    return str(default).lower() if isinstance(default, bool) else str(default)


def _gather(
    side: Color, position: Record, tell: Callable[[Result], None]
) -> Callable[[int, int], None]:
    """A progress callback, which tells each iteration's lines together."""
    lines: list[abi.Result] = []

    def take(_context: int, address: int) -> None:
        line = abi.Result.from_buffer_copy(abi.Result.from_address(address))
        lines[line.line :] = [line]
        if len(lines) == line.line_count:
            tell(Result(lines, side, position))

    return take


def spell_root_moves(board: Board, moves: Iterable[MoveLike] | None) -> str:
    if moves is None:
        return ""
    words = [board.uci(move) for move in listed(moves)]
    if not words or "0000" in words:
        raise MoveError("root_moves must be one or more legal moves, or None for all")
    return " ".join(words)
