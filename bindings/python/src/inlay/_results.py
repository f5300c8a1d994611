"""What a search finds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from . import _abi as abi
from ._score import Color, Score, Wdl, tablebase_result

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


@dataclass(frozen=True, slots=True, kw_only=True)
class Result:
    """The lines of a search, best first. Its other properties are those of the best."""

    lines: list[Line]
    nodes: int
    tablebase_hits: int
    time: float = field(compare=False)
    """The seconds that it took, which equality leaves aside."""
    mate_outcome: MateOutcome | None = None
    """With `mate`: it is `found`, proved not to exist (`refuted`), or else `undecided`."""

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


@dataclass(frozen=True, slots=True, kw_only=True)
class Term:
    """What one row of the classic evaluation gives each side, in about hundredths of a pawn."""

    white: int
    black: int

    @property
    def net(self) -> int:
        """White's advantage."""
        return self.white - self.black


def read_result(lines: Sequence[abi.Result], side: Color) -> Result:
    best, found = lines[0], [_read_line(line, side) for line in lines]
    return Result(
        lines=found,
        nodes=best.nodes,
        tablebase_hits=best.tablebase_hits,
        time=best.time_ms / 1000,
        mate_outcome=_MATE_OUTCOMES.get(best.mate_outcome),
    )


def _read_score(line: abi.Result, side: Color) -> Score:
    if line.score_kind == abi.SCORE_MATE:
        return Score(side, mate=line.score)
    if line.score_kind == abi.SCORE_TABLEBASE:
        return Score(side, tablebase=tablebase_result(line.score))
    return Score(side, cp=line.score)


def _read_line(line: abi.Result, side: Color) -> Line:
    return Line(
        score=_read_score(line, side),
        pv=line.pv.decode().split(),
        wdl=Wdl(*line.wdl[:]),
        depth=line.depth,
        selective_depth=line.selective_depth,
        bound=_BOUNDS[line.bound],
    )
