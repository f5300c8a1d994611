"""Finding one player's games by a name as people type it."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from .._errors import InputError
from .._game import Game
from .._score import COLORS, Color

_MOST_NAMES_TOLD = 8
Words = frozenset[str]


def _words(name: str) -> Words:
    """Without case, accents, commas or order. A user name such as `ann_2` is one word."""
    plain = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return frozenset(re.findall(r"[^\s,.]+", "".join(plain).casefold()))


def _name(game: Game, side: Color) -> str:
    return str(game.headers.get(side.title(), "")).strip()


class Player:
    """Known by a whole name or, if only one player has them, by some of its words."""

    def __init__(self, name: str) -> None:
        self.name, self._words = name, _words(name)
        if not self._words:
            raise InputError("--player needs a name")

    def sides(self, game: Game) -> list[Color]:
        return [side for side in COLORS if _words(_name(game, side)) == self._words]

    def games(self, games: Iterable[tuple[int, Game]]) -> Iterator[tuple[int, Game]]:
        """Reads all the games before it gives one, since a later name may be the one meant."""
        names: Counter[str] = Counter()
        kept = []
        for number, game in games:
            players = [_name(game, side) for side in COLORS]
            names.update(filter(None, players))
            if any(self._words <= _words(name) for name in players):
                kept.append((number, game))
        self._choose(names)
        return ((number, game) for number, game in kept if self.sides(game))

    def _choose(self, names: Counter[str]) -> None:
        commonest = [name for name, _ in names.most_common()]
        fitting = {
            _words(name): name for name in reversed(commonest) if self._words <= _words(name)
        }
        if self._words not in fitting and len(fitting) != 1:
            told = "; ".join([*reversed(fitting.values())][:_MOST_NAMES_TOLD])
            if fitting:
                raise InputError(f"--player {self.name} could be several, so give one of: {told}")
            told = "; ".join(commonest[:_MOST_NAMES_TOLD]) or "none"
            raise InputError(f"no game has the player {self.name}; the commonest names are: {told}")
        self._words = self._words if self._words in fitting else next(iter(fitting))
        self.name = fitting[self._words]
