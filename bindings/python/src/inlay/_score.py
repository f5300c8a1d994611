"""What a position is worth, and to whom."""

from __future__ import annotations

import sys
from abc import abstractmethod
from collections.abc import Iterator, Mapping
from functools import total_ordering
from typing import Final, Literal, NamedTuple

from . import _abi as abi
from ._errors import InputError, shorten
from ._library import quick

Color = Literal["white", "black"]
Cell = str | int | float | None
WHITE: Final = "white"
BLACK: Final = "black"
COLORS: tuple[Color, Color] = (WHITE, BLACK)

# Mates rank beyond all centipawns, the shortest furthest, so negation and order need no cases.
_MATED_NOW = 2_000_000
# Between the two lies a tablebase win.
_MOST = _MATED_NOW // 2

TablebaseResult = Literal["win", "draw", "loss"]
_TABLEBASE_RANKS: dict[TablebaseResult, int] = {"win": _MOST, "draw": 0, "loss": -_MOST}

_zone = quick.bare("zone")
_zone_name = quick.bare("zone_name")


def opponent(side: Color) -> Color:
    return BLACK if side == WHITE else WHITE


def read_color(side: Color | bool) -> Color:
    if isinstance(side, bool):
        return WHITE if side else BLACK
    if side not in COLORS:
        raise InputError(f"a side is 'white' or 'black': {shorten(side)}")
    return side


class Row(Mapping[str, Cell]):
    """A list of these is a table to pandas, Arrow and the module `csv`."""

    __slots__ = ()

    @abstractmethod
    def row(self) -> dict[str, Cell]: ...

    def __getitem__(self, column: str) -> Cell:
        return self.row()[column]

    def __iter__(self) -> Iterator[str]:
        return iter(self.row())

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __array__(self, dtype: object = None, copy: object = None) -> object:
        """Only NumPy calls this. Without it, an array of rows would be one of column names."""
        array = sys.modules["numpy"].empty((), object)
        array[()] = self
        return array


@total_ordering
class Score(Row):
    """Centipawns, a mate or a tablebase result, from one side's point of view.

    Scores of the same side can be ordered, the better the greater. A score is also a flat row.

    >>> score = Score("black", cp=35)
    >>> score.white().cp
    -35
    >>> print(Score("white", mate=-2))
    #-2 for White
    """

    __slots__ = ("_is_tablebase", "_rank", "_side")
    _is_tablebase: bool
    _rank: int
    _side: Color

    def __init__(
        self,
        side: Color,
        *,
        cp: int | None = None,
        mate: int | None = None,
        tablebase: TablebaseResult | None = None,
    ) -> None:
        self._is_tablebase = tablebase is not None
        if cp is not None and mate is None and tablebase is None and abs(cp) < _MOST:
            self._rank = cp
        elif mate is not None and cp is None and tablebase is None and abs(mate) < _MOST:
            self._rank = (_MATED_NOW if mate > 0 else -_MATED_NOW) - mate
        elif (
            tablebase is not None and cp is None and mate is None and tablebase in _TABLEBASE_RANKS
        ):
            self._rank = _TABLEBASE_RANKS[tablebase]
        else:
            raise InputError(
                "a score takes either cp or mate, of less than a million, or else"
                " tablebase='win', 'draw' or 'loss'"
            )
        self._side = read_color(side)

    @property
    def side(self) -> Color:
        """Whose score it is. An engine gives that of the side to move."""
        return self._side

    @property
    def is_mate(self) -> bool:
        """Whether one side has a forced mate."""
        return abs(self._rank) > _MOST

    @property
    def tablebase(self) -> TablebaseResult | None:
        """How the game ends for the side, if tablebases have decided it and no mate is in sight."""
        return tablebase_result(self._rank) if self._is_tablebase else None

    @property
    def cp(self) -> int | None:
        """The centipawns, or None for a mate. A tablebase win counts as 25,000."""
        return None if self.is_mate else self.centipawns()

    @property
    def mate(self) -> int | None:
        """The moves until the side mates, negative if it is mated, and 0 if it is mated now."""
        if not self.is_mate:
            return None
        return (_MATED_NOW if self._rank > 0 else -_MATED_NOW) - self._rank

    def centipawns(self, mate_score: int = 100_000) -> int:
        """One number for any score: a mate in n is `mate_score - n`, or the negative of that."""
        if self._is_tablebase:
            return self._rank // _MOST * abi.TABLEBASE_WIN
        if self.mate is None:
            return self._rank
        return (mate_score if self._rank > 0 else -mate_score) - self.mate

    def pov(self, side: Color | bool) -> Score:
        """The same score as `side` sees it. As in python-chess, True is White."""
        if read_color(side) == self._side:
            return self
        return _ranked(opponent(self._side), -self._rank, self._is_tablebase)

    def white(self) -> Score:
        """The same score as White sees it."""
        return self.pov(WHITE)

    def black(self) -> Score:
        """The same score as Black sees it."""
        return self.pov(BLACK)

    @property
    def text(self) -> str:
        """The figure without its side, such as `+0.35`, `#-2` or `TB win`."""
        if self._is_tablebase and self._rank:
            return f"TB {self.tablebase}"
        if self.mate is None:
            return f"{self._rank / 100:+.2f}" if self._rank else "0.00"
        return f"#{'-' * (self._rank < 0)}{abs(self.mate)}"

    def row(self) -> dict[str, Cell]:
        """Only text, numbers and None, for JSON or a table."""
        white = self.white()
        return {
            "side": self._side,
            "cp": self.cp,
            "mate": self.mate,
            "tablebase": self.tablebase,
            "white_cp": white.cp,
            "white_mate": white.mate,
        }

    def __str__(self) -> str:
        return f"{self.text} for {self._side.title()}"

    def __repr__(self) -> str:
        if self._rank == _MATED_NOW:
            return f"{self.pov(opponent(self._side))!r}.{self._side}()"
        if self._is_tablebase:
            return f"Score({self._side!r}, tablebase={self.tablebase!r})"
        value = f"cp={self.cp}" if self.mate is None else f"mate={self.mate}"
        return f"Score({self._side!r}, {value})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Score):
            return NotImplemented
        return (self._side, self._rank) == (other._side, other._rank)

    def __lt__(self, other: Score) -> bool:
        if not isinstance(other, Score):
            return NotImplemented
        if self._side != other._side:
            raise InputError("scores of different sides have no order: use white() on both")
        return self._rank < other._rank

    def __hash__(self) -> int:
        return hash((self._side, self._rank))

    def __reduce__(self) -> tuple[object, tuple[Color, int, bool]]:
        return _ranked, (self._side, self._rank, self._is_tablebase)


def tablebase_result(number: int) -> TablebaseResult:
    return "win" if number > 0 else "loss" if number < 0 else "draw"


def _ranked(side: Color, rank: int, is_tablebase: bool) -> Score:
    score = Score.__new__(Score)
    score._side, score._rank, score._is_tablebase = side, rank, is_tablebase
    return score


class Wdl(NamedTuple):
    """The chances of the side to move against an equal, in thousandths that add up to 1000."""

    win: int
    draw: int
    loss: int

    def expectation(self) -> float:
        """The expected points, from 0 to 1."""
        return (self.win + self.draw / 2) / 1000

    @property
    def zone(self) -> str:
        """Shashin's name for such chances, from `Petrosian` through `Capablanca` to `Tal`."""
        return str(_zone_name(_zone(self.win, self.draw)).decode())
