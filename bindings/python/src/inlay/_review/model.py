"""A review, with the forms in which it is written."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .annotate import annotate
from .data import describe
from .page import make_page, page_item
from .verdicts import Verdicts


@dataclass(frozen=True, slots=True, kw_only=True)
class Review(Verdicts):
    """The verdict on each move of a game's main line."""

    def pgn(self) -> str:
        """The game with its own annotations, and with scores, verdicts and better lines."""
        return annotate(self)

    def to_dict(self) -> dict[str, Any]:
        """Plain data for `json.dump`: one of the `games` that `inlay-review` writes."""
        return describe(self)

    def html(self) -> str:
        """A page that needs no other file, with a board to step through and a graph."""
        return "".join(make_page([page_item(self)]))
