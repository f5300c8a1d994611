"""One player's habits, over many games."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import Any, NamedTuple

from .._game import Game
from .._score import Color
from . import scales
from .verdicts import Verdicts

_CLOCK = re.compile(r"\[%clk\s+(?:(\d{1,6}):)?(\d{1,4}):(\d{1,2}(?:[.,]\d+)?)\s*\]")
# Such as `40/5400+30`: the moves, the seconds and the increment.
_PERIOD = re.compile(r"(?:([1-9]\d{0,3})/)?\d+(?:\+(\d{1,6}(?:\.\d+)?))?")
# Each band begins at its number of seconds.
_TIME_LEFT = {0: "under 10 s", 10: "10 to 30 s", 30: "30 s to 1 min", 60: "1 to 3 min"}
_TIME_LEFT |= {180: "3 to 10 min", 600: "10 min or more"}
_TIME_SPENT = {0: "under 2 s", 2: "2 to 5 s", 5: "5 to 15 s", 15: "15 s to 1 min"}
_TIME_SPENT |= {60: "1 min or more"}
_TABLES = {"phases": "Phase", "time_left": "Time left", "time_spent": "Time spent"}
_MOST_THEMES_TOLD = 6


class Habit(NamedTuple):
    """What a summary needs of one move. It can be kept as JSON."""

    phase: str
    judgement: str | None
    penalty: float
    missed: list[str]
    allowed: list[str]
    time_left: str | None
    time_spent: str | None


def _clock(game: Game, ply: int) -> float | None:
    """The seconds that are left after a move."""
    found = _CLOCK.search(" ".join(game.comments(ply))) if ply > 0 else None
    if not found:
        return None
    return 3600 * int(found[1] or 0) + 60 * int(found[2]) + float(found[3].replace(",", "."))


def _increment(control: str, number: int) -> float | None:
    """None where it isn't known, or the move ends a period and so gets more time besides."""
    periods = [_PERIOD.fullmatch(period) for period in "".join(control.split()).split(":")]
    # The last period repeats.
    for period in chain(periods, repeat(periods[-1])):
        if not period or number == int(period[1] or 0):
            break
        if not period[1] or number < int(period[1]):
            return float(period[2] or 0)
        number -= int(period[1])
    return None


def _seconds_spent(game: Game, ply: int, number: int) -> float | None:
    before, after = _clock(game, ply - 2), _clock(game, ply)
    increment = _increment(str(game.headers.get("TimeControl", "")), number)
    if before is None or after is None or increment is None:
        return None
    spent = before - after + increment
    # Clocks are rounded. One that gains more than that was given time.
    return max(0, spent) if spent >= -1 else None


def _band(seconds: float | None, bands: dict[int, str]) -> str | None:
    return None if seconds is None else [*bands.values()][bisect_right([*bands], seconds) - 1]


def habits(review: Verdicts, sides: Sequence[Color]) -> list[Habit]:
    return [
        Habit(
            move.phase,
            move.judgement,
            move.penalty,
            move.missed_themes,
            move.allowed_themes,
            _band(_clock(review.game, move.ply), _TIME_LEFT),
            _band(_seconds_spent(review.game, move.ply, move.number), _TIME_SPENT),
        )
        for move in review.moves
        if move.side in sides and move.move != "0000"
    ]


def _figures(moves: Sequence[Habit]) -> dict[str, Any]:
    marks = Counter(move.judgement for move in moves)
    return {
        "moves": len(moves),
        "accuracy": scales.accuracy([move.penalty for move in moves]) if moves else None,
        "inaccuracies": marks["inaccuracy"],
        "mistakes": marks["mistake"],
        "blunders": marks["blunder"],
    }


def summarise(name: str, games: int, moves: Sequence[Habit]) -> dict[str, Any]:
    def table(field: str, rows: Sequence[str]) -> dict[str, Any]:
        groups = {row: [move for move in moves if getattr(move, field) == row] for row in rows}
        return {row: _figures(group) for row, group in groups.items() if group}

    def commonest(field: str) -> dict[str, int]:
        # Each mate is also counted by its length.
        themes = (theme for move in moves for theme in getattr(move, field) if theme != "mate")
        return dict(Counter(themes).most_common())

    return {
        "name": name,
        "games": games,
        **_figures(moves),
        "phases": table("phase", [*scales.PHASES.values()]),
        "missed_themes": commonest("missed"),
        "allowed_themes": commonest("allowed"),
        "time_left": table("time_left", [*_TIME_LEFT.values()]),
        "time_spent": table("time_spent", [*_TIME_SPENT.values()]),
    }


def summary_lines(summary: dict[str, Any]) -> Iterator[str]:
    games, moves, accuracy = summary["games"], summary["moves"], summary["accuracy"]
    heading = (
        f"{summary['name']}: {games} game{'s' * (games != 1)}, {moves} move{'s' * (moves != 1)}"
    )
    yield heading if accuracy is None else f"{heading}, accuracy {accuracy:.1f}%"
    for key, title in _TABLES.items():
        if summary[key]:
            yield ""
            yield f"{title:<16} moves  accuracy  inaccuracies  mistakes  blunders  errors per 100"
            yield from (_row(name, **row) for name, row in summary[key].items())
    yield ""
    for verb in ("missed", "allowed"):
        themes = [f"{theme} {count}" for theme, count in summary[f"{verb}_themes"].items()]
        yield f"Most often {verb}: {', '.join(themes[:_MOST_THEMES_TOLD]) or 'no tactic'}"


def _row(
    name: str, moves: int, accuracy: float, inaccuracies: int, mistakes: int, blunders: int
) -> str:
    counts = f"{inaccuracies:>13} {mistakes:>9} {blunders:>9}"
    errors = 100 * (mistakes + blunders) / moves
    return f"{name:<16}{moves:>6} {accuracy:>8.1f}% {counts} {errors:>15.1f}"
