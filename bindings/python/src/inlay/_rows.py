"""A batch's results as the rows of a table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ._errors import InputError, shorten
from ._limits import whole
from ._results import COLUMNS, OF_EACH_FURTHER_LINE, Result
from ._score import Cell, Score


def columns(*, multipv: int = 1) -> dict[str, type]:
    """The keys of `rows`, each with its type: `str`, `int` or `float`. Any cell may be None."""
    further = {
        f"{name}_{rank}": kind
        for rank in range(2, whole("multipv", multipv, 256) + 1)
        for name, (kind, _) in OF_EACH_FURTHER_LINE.items()
    }
    return {name: kind for name, (kind, _) in COLUMNS.items()} | further | {"error": str}


def rows(
    results: Iterable[Result | Score | InputError], *, multipv: int = 1
) -> Iterator[dict[str, Cell]]:
    """Gives a dict for each result, score or bad position, all with the keys of `columns`.

    `multipv` is the most lines that a result has. The second has `move_2`, `cp_2`, `mate_2` and
    `pv_2`, and so on.
    """
    blank: dict[str, Cell] = dict.fromkeys(columns(multipv=multipv))

    def row(result: object) -> dict[str, Cell]:
        if isinstance(result, InputError):
            return blank | {"error": str(result)}
        if not isinstance(result, Result | Score):
            raise InputError(f"rows are made of results, scores and errors: {shorten(result)}")
        if isinstance(result, Result) and (count := len(result.lines)) > multipv:
            raise InputError(f"a result has {count} lines, so pass multipv={count} to rows too")
        return blank | result.row()

    return map(row, results)
