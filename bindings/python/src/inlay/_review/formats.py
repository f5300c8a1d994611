"""The kinds of file that `inlay-review` writes, and how each is known again."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from .._errors import InputError
from .._game import Game
from .._pgn import Reader
from .._sources import read_chunks
from .._spellings import respell
from .annotate import annotate
from .data import json_item, make_json
from .page import make_page, page_item
from .traces import is_reviewed
from .verdicts import Verdicts

_JSON = re.compile(rb'\A\s*\{\s*"version":\s*\d+,\s*"engine":\s*"Inlay ')
_PAGE = re.compile(rb"\A<!DOCTYPE html>.*<footer>Reviewed by Inlay ", re.DOTALL)
# Each game has one, in JSON and in a page. In text the quotes would be escaped.
_GAME_MARK = re.compile(rb'"limits":\s*\{')
_HEAD_BYTES = 1 << 18


T = TypeVar("T")
Counter = Callable[[Path, str | None], int | None]


@dataclass(frozen=True)
class Format(Generic[T]):
    name: str
    item: Callable[[T], str]
    """One game's or puzzle's part of the file."""
    file: Callable[[Iterable[str]], Iterable[str]]
    """The file, in pieces, from those parts."""
    count: Counter
    """The parts of an earlier file, which may be in the given encoding; None for another file."""
    what: str = "review"


def _pgn_item(review: Verdicts) -> str:
    return respell(annotate(review), review.game._spellings)


def count_games(is_ours: Callable[[Game], bool]) -> Counter:
    def count_in(path: Path, encoding: str | None) -> int:
        count = 0
        with path.open("rb") as file:
            for game in Reader().games(read_chunks(file, encoding)):
                if not isinstance(game, Game) or not is_ours(game):
                    return 0
                count += 1
        return count

    return lambda path, encoding: max(count_in(path, each) for each in {None, encoding}) or None


def _count_after(head: re.Pattern[bytes]) -> Counter:
    def count(path: Path, _encoding: str | None) -> int | None:
        with path.open("rb") as file:
            if not head.match(file.read(_HEAD_BYTES)):
                return None
            file.seek(0)
            return sum(len(_GAME_MARK.findall(line)) for line in file)

    return count


FORMATS: dict[str, Format[Verdicts]] = {
    "pgn": Format("pgn", _pgn_item, iter, count_games(is_reviewed)),
    "json": Format("json", json_item, make_json, _count_after(_JSON)),
    "html": Format("html", page_item, make_page, _count_after(_PAGE)),
}


def choose_format(path: Path | None, name: str | None) -> Format[Verdicts]:
    name = name or (path.suffix.lower().removeprefix(".") if path else "pgn")
    name = "html" if name == "htm" else name
    if name not in FORMATS:
        raise InputError(f"end {path} with .pgn, .json or .html, or give --format")
    return FORMATS[name]
