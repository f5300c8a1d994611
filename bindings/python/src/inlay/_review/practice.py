"""What `inlay-review` gathers over all games: a player's summary, and puzzles."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any, NamedTuple

from .._engine import Engine
from .._errors import InputError
from .._score import COLORS
from .data import compact
from .output import Output
from .players import Player
from .puzzle_files import PUZZLE_FORMATS, keys_in, position_key
from .puzzles import Puzzle, puzzles
from .summary import Habit, habits, summarise
from .verdicts import Verdicts


class Share(NamedTuple):
    """What one game adds."""

    habits: list[Habit]
    puzzles: dict[str, str]
    """As the file has them, by position."""

    def line(self) -> str:
        """One that a journal can keep, and that PGN passes over."""
        return f"% {compact([self.habits, self.puzzles])}\n"

    @classmethod
    def read(cls, line: str) -> Share:
        moves, items = json.loads(line.removeprefix("%"))
        return cls([Habit(*move) for move in moves], items)


class Practice:
    def __init__(
        self, player: str | None, puzzle_file: Path | None, source: str, encoding: str | None
    ) -> None:
        self.player = None if player is None else Player(player)
        self.output: Output[Puzzle] | None = None
        if puzzle_file is not None:
            form = PUZZLE_FORMATS.get(puzzle_file.suffix.lower().removeprefix("."))
            if form is None:
                raise InputError(f"end {puzzle_file} with .pgn or .csv")
            self.output = Output(puzzle_file, form, source, encoding)
        self.is_wanted = bool(self.player or self.output)
        self._games = 0
        self._habits: list[Habit] = []
        self._puzzles: dict[str, str] = {}

    def settings(self) -> tuple[object, ...]:
        """All that a game's share depends on, besides its review."""
        return self.player and sorted(
            self.player.spellings
        ), self.output and self.output.format.name

    def share_of(self, review: Verdicts, engine: Engine) -> Share:
        sides = self.player.sides(review.game) if self.player else list(COLORS)
        items = {}
        if self.output:
            found = puzzles(review, sides[0] if len(sides) == 1 else None, engine=engine)
            items = {position_key(puzzle.fen): self.output.format.item(puzzle) for puzzle in found}
        return Share(habits(review, sides) if self.player else [], items)

    def add(self, share: Share) -> None:
        self._games += 1
        self._habits += share.habits
        for key, item in share.puzzles.items():
            self._puzzles[key] = self._puzzles.get(key) or item

    def summary(self) -> dict[str, Any] | None:
        return summarise(self.player.name, self._games, self._habits) if self.player else None

    def new_puzzles(self) -> tuple[list[str], int]:
        """Of those that the file lacks, the ones that it can hold, and how many it can't."""
        known = keys_in(self.output) if self.output else set()
        new = [item for key, item in self._puzzles.items() if key not in known]
        return [*filter(None, new)], new.count("")
