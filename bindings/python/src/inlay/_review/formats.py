"""The kinds of file that `inlay-review` writes, and how each is known again."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from .._game import Game
from .._pgn import Reader
from .._sources import read_chunks
from .._spellings import respell
from .annotate import annotate, is_reviewed
from .data import json_item, make_json
from .page import make_page, page_item
from .verdicts import Verdicts

_JSON = re.compile(rb'\A\s*\{\s*"version":\s*\d+,\s*"engine":\s*"Inlay ')
_PAGE = re.compile(rb"\A<!DOCTYPE html>.*<footer>Reviewed by Inlay ", re.DOTALL)
_HEAD_BYTES = 1 << 18


class Format(NamedTuple):
    name: str
    item: Callable[[Verdicts], str]
    """One game's part of the file."""
    file: Callable[[Iterable[str]], Iterable[str]]
    """The file, in pieces, from its games' parts."""
    holds_review: Callable[[Path, str | None], bool]
    """Whether a file, which may be in the given encoding, is an earlier review and no more."""


def _pgn_item(review: Verdicts) -> str:
    return respell(annotate(review), review.game._spellings)


def _is_reviewed_pgn(path: Path, encoding: str | None) -> bool:
    def is_review_in(encoding: str | None) -> bool:
        has_games = False
        with path.open("rb") as file:
            for game in Reader().games(read_chunks(file, encoding)):
                if not isinstance(game, Game) or not is_reviewed(game):
                    return False
                has_games = True
        return has_games

    return any(map(is_review_in, {None, encoding}))


def _begins_like(pattern: re.Pattern[bytes]) -> Callable[[Path, str | None], bool]:
    def matches(path: Path, _encoding: str | None) -> bool:
        with path.open("rb") as file:
            return bool(pattern.match(file.read(_HEAD_BYTES)))

    return matches


FORMATS = {
    "pgn": Format("pgn", _pgn_item, iter, _is_reviewed_pgn),
    "json": Format("json", json_item, make_json, _begins_like(_JSON)),
    "html": Format("html", page_item, make_page, _begins_like(_PAGE)),
}
