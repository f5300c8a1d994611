"""Finding one player's games by a name as people type it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator

from .._errors import InputError
from .._game import Game
from .._score import COLORS, Color
from .names import Name

_MOST_NAMES_TOLD = 8


def _name(game: Game, side: Color) -> str:
    return str(game.headers.get(side.title(), "")).strip()


class Player:
    """Known by a whole name or, if only one player has them, by some of its words."""

    def __init__(self, name: str) -> None:
        self.name, self._typed = name, Name(name)
        if not self._typed.words:
            raise InputError("--player needs a name")
        self.spellings: list[str] = []
        """The names in the file that are taken for this player's."""
        self.left_out: list[str] = []
        """Those that come near, but may be another's."""

    def sides(self, game: Game) -> list[Color]:
        return [side for side in COLORS if _name(game, side) in self.spellings]

    def games(self, games: Iterable[tuple[int, Game]]) -> Iterator[tuple[int, Game]]:
        """Reads all the games before it gives one, since a later name may be the one meant."""
        counts: Counter[str] = Counter()
        kept = []
        for number, game in games:
            players = [_name(game, side) for side in COLORS]
            counts.update(players)
            if any(self._typed.could_mean(Name(name)) for name in players):
                kept.append((number, game))
        if counts:
            self._choose({text: Name(text) for text, _ in counts.most_common() if text})
        return ((number, game) for number, game in kept if self.sides(game))

    def _choose(self, names: dict[str, Name]) -> None:
        """Among `names`, the commonest first."""
        distances = {text: self._typed.distance(name) for text, name in names.items()}
        fitting = {text: far for text, far in distances.items() if far is not None}
        if not fitting:
            raise InputError(
                f"no game that was read has the player {self.name};"
                f" the commonest names are: {listed(names) or 'none'}"
            )
        nearest = [text for text in fitting if fitting[text] == min(fitting.values())]
        for text in nearest:
            spellings = _spellings(names[text], names)
            if set(nearest) <= set(spellings):
                break
        else:
            raise InputError(
                f"--player {self.name} could be several, so give one of: {listed(nearest)}"
            )
        self.spellings = [each for each in spellings if self._typed.could_mean(names[each])]
        near = (each for each in names if each in fitting or each in spellings)
        self.left_out = [each for each in near if each not in self.spellings]
        self.name = next(each for each in self.spellings if names[each].is_same(names[text]))


def _spellings(player: Name, names: dict[str, Name]) -> list[str]:
    """Initials count only where they can be nobody else's."""

    def is_theirs(name: Name) -> bool:
        others = (other for other in names.values() if name.abbreviates(other))
        return name.is_same(player) or (
            name.abbreviates(player) and all(other.abbreviates(player) for other in others)
        )

    return [text for text, name in names.items() if is_theirs(name)]


def listed(names: Iterable[str]) -> str:
    return "; ".join([*names][:_MOST_NAMES_TOLD])
