"""What a search finds."""

from __future__ import annotations

import ctypes
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from . import _abi as abi
from ._board import _VARIANTS, Record
from ._library import call, encode, quick
from ._move import Move
from ._score import Cell, Color, Row, Score, Wdl, tablebase_result

Bound = Literal["exact", "lower", "upper"]
_BOUNDS: tuple[Bound, ...] = ("exact", "lower", "upper")
MateOutcome = Literal["found", "refuted", "undecided"]
_MATE_OUTCOMES: dict[int, MateOutcome] = {
    abi.MATE_FOUND: "found",
    abi.MATE_REFUTED: "refuted",
    abi.MATE_UNDECIDED: "undecided",
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """A first move, the play that should follow, and what it is worth to the side to move."""

    score: Score
    pv: list[str]
    """The moves in UCI. `Board.variation_san` writes them for people."""
    wdl: Wdl
    depth: int
    selective_depth: int
    bound: Bound
    """`lower` or `upper` if the search ended while the score was rising or falling."""

    @property
    def move(self) -> str | None:
        """The first move; None only where there is no legal one."""
        return self.pv[0] if self.pv else None


class Result(Row):
    """The lines of a search, best first. Its other properties are those of the best.

    It is also a flat row, so a list of them is a table to pandas, Arrow and the module `csv`.
    """

    __slots__ = (
        "_is_from_book",
        "_position",
        "hashfull",
        "lines",
        "mate_outcome",
        "nodes",
        "tablebase_hits",
        "time",
    )

    def __init__(self, lines: Sequence[abi.Result], side: Color, position: Record) -> None:
        best, self._position = lines[0], position
        self._is_from_book = bool(best.from_book)
        self.lines: list[Line] = [_read_line(line, side) for line in lines]
        self.nodes: int = best.nodes
        self.tablebase_hits: int = best.tablebase_hits
        self.hashfull: int = best.table_permille
        """The thousandths of the table that the search has filled."""
        self.time: float = best.time_ms / 1000
        """The seconds that it took, which equality leaves aside."""
        self.mate_outcome: MateOutcome | None = _MATE_OUTCOMES.get(best.mate_outcome)
        """With `mate`: it is `found`, proved not to exist (`refuted`), or else `undecided`."""

    @property
    def fen(self) -> str:
        """The position that was searched; in Chess960 as Shredder-FEN, which tells the variant."""
        return _fen_after(self._position)

    @property
    def best_move(self) -> str | None:
        """The move in UCI; None only where there is no legal one."""
        return self.lines[0].move

    @property
    def score(self) -> Score:
        """What the position is worth to the side to move."""
        return self.lines[0].score

    @property
    def pv(self) -> list[str]:
        """The best move and the play that should follow."""
        return self.lines[0].pv

    @property
    def wdl(self) -> Wdl:
        """The chances of the side to move."""
        return self.lines[0].wdl

    @property
    def zone(self) -> str:
        """Shashin's name for those chances."""
        return self.wdl.zone

    @property
    def depth(self) -> int:
        """The plies of the last iteration."""
        return self.lines[0].depth

    def row(self) -> dict[str, Cell]:
        """The same as `dict(result)`: only text, numbers and None."""
        return {name: cell(self) for name, (_, cell) in COLUMNS.items()} | self._further_cells()

    def _further_cells(self) -> dict[str, Cell]:
        return {
            f"{name}_{rank}": cell(line)
            for rank, line in enumerate(self.lines[1:], 2)
            for name, (_, cell) in OF_EACH_FURTHER_LINE.items()
        }

    def __getitem__(self, column: str) -> Cell:
        return COLUMNS[column][1](self) if column in COLUMNS else self._further_cells()[column]

    def __iter__(self) -> Iterator[str]:
        return iter([*COLUMNS, *self._further_cells()])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Result):
            return NotImplemented
        return all(getattr(self, name) == getattr(other, name) for name in _COMPARED)

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)!r}" for name in (*_COMPARED, "time"))
        return f"Result({', '.join(fields)})"


_COMPARED = ("lines", "nodes", "tablebase_hits", "mate_outcome")
COLUMNS: dict[str, tuple[type, Callable[[Result], Cell]]] = {
    "fen": (str, attrgetter("fen")),
    "side": (str, attrgetter("score.side")),
    "best_move": (str, lambda result: result.best_move and str(result.best_move)),
    "cp": (int, attrgetter("score.cp")),
    "mate": (int, attrgetter("score.mate")),
    "tablebase": (str, attrgetter("score.tablebase")),
    "white_cp": (int, lambda result: result.score.white().cp),
    "white_mate": (int, lambda result: result.score.white().mate),
    "win": (int, attrgetter("wdl.win")),
    "draw": (int, attrgetter("wdl.draw")),
    "loss": (int, attrgetter("wdl.loss")),
    "zone": (str, attrgetter("zone")),
    "bound": (str, lambda result: result.lines[0].bound),
    "depth": (int, attrgetter("depth")),
    "nodes": (int, attrgetter("nodes")),
    "time": (float, attrgetter("time")),
    "pv": (str, lambda result: " ".join(result.pv)),
}
OF_EACH_FURTHER_LINE: dict[str, tuple[type, Callable[[Line], Cell]]] = {
    "move": (str, lambda line: line.move and str(line.move)),
    "cp": (int, attrgetter("score.cp")),
    "mate": (int, attrgetter("score.mate")),
    "pv": (str, lambda line: " ".join(line.pv)),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Term:
    """What one row of the classic evaluation gives each side, in about hundredths of a pawn."""

    white: int
    black: int

    @property
    def net(self) -> int:
        """White's advantage."""
        return self.white - self.black


def _fen_after(record: Record) -> str:
    """Unlike a `Board`, this doesn't log the FEN's repairs once more."""
    board, text = abi.Board(), ctypes.create_string_buffer(abi.FEN_CAPACITY)
    call(quick.board_set, board, encode(record.fen), _VARIANTS[record.chess960], None)
    for move in record.moves.split():
        call(quick.board_play, board, move.encode(), None)
    info = abi.BoardInfo()
    call(quick.board_info, board, ctypes.byref(info))
    call(quick.board_fen, board, abi.FEN_SHREDDER if info.variant else 0, text, len(text))
    return text.value.decode()


def read_score(line: abi.Result | abi.Decision, side: Color) -> Score:
    if line.score_kind == abi.SCORE_MATE:
        return Score(side, mate=line.score)
    if line.score_kind == abi.SCORE_TABLEBASE:
        return Score(side, tablebase=tablebase_result(line.score))
    return Score(side, cp=line.score)


def _read_line(line: abi.Result, side: Color) -> Line:
    return Line(
        score=read_score(line, side),
        pv=list(map(Move, line.pv.decode().split())),
        wdl=Wdl(*line.wdl[:]),
        depth=line.depth,
        selective_depth=line.selective_depth,
        bound=_BOUNDS[line.bound],
    )
