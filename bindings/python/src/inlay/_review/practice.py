"""What `inlay-review` gathers over all games: a player's summary, and puzzles."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from .._engine import Engine
from .._errors import InputError
from .._score import COLORS
from .data import compact
from .output import Output
from .players import Player
from .puzzle_files import PUZZLE_FORMATS, position_key
from .puzzles import Puzzle, puzzles
from .summary import Habit, habits, summarise
from .verdicts import Verdicts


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
        return self.player and self.player.name, self.output and self.output.format.name

    def share_of(self, review: Verdicts, engine: Engine) -> str:
        """What a game adds, as a line that a journal can keep and that PGN passes over."""
        sides = self.player.sides(review.game) if self.player else list(COLORS)
        items = {}
        if self.output:
            found = puzzles(review, sides[0] if len(sides) == 1 else None, engine=engine)
            items = {position_key(puzzle): self.output.format.item(puzzle) for puzzle in found}
        return f"% {compact([habits(review, sides) if self.player else [], items])}\n"

    def add(self, share: str) -> None:
        moves, items = json.loads(share.removeprefix("%"))
        self._games += 1
        self._habits += [Habit(*move) for move in moves]
        for key, item in items.items():
            self._puzzles[key] = self._puzzles.get(key) or item

    def summary(self) -> dict[str, Any] | None:
        return summarise(self.player.name, self._games, self._habits) if self.player else None

    def puzzle_items(self) -> tuple[list[str], int]:
        """Those that the format can hold, and how many it can't."""
        items = [item for item in self._puzzles.values() if item]
        return items, len(self._puzzles) - len(items)
