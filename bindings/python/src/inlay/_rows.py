"""A batch's results as the rows of a table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ._errors import InputError, shorten
from ._limits import whole
from ._results import COLUMNS, Result
from ._score import Cell, Score

_OF_EACH_FURTHER_LINE = ("move", "cp", "mate", "pv")


def rows(
    results: Iterable[Result | Score | InputError], *, multipv: int = 1
) -> Iterator[dict[str, Cell]]:
    """Gives a dict for each result, score or bad position, all with the same keys.

    They are a `Result`'s columns and `error`. With `multipv`, the second line has `move_2`, `cp_2`,
    `mate_2` and `pv_2`, and so on.
    """
    ranks = range(2, whole("multipv", multipv, 256) + 1)
    further = [[f"{name}_{rank}" for name in _OF_EACH_FURTHER_LINE] for rank in ranks]
    blank: dict[str, Cell] = dict.fromkeys([*COLUMNS, *sum(further, []), "error"])

    def row(result: object) -> dict[str, Cell]:
        if isinstance(result, InputError):
            return blank | {"error": str(result)}
        if not isinstance(result, Result | Score):
            raise InputError(f"rows are made of results, scores and errors: {shorten(result)}")
        cells = blank | result.row()
        if isinstance(result, Result):
            for names, line in zip(further, result.lines[1:], strict=False):
                values = line.move, line.score.cp, line.score.mate, " ".join(line.pv)
                cells.update(zip(names, values, strict=True))
        return cells

    return map(row, results)
