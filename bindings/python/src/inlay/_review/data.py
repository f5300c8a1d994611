"""A review as JSON."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import asdict
from typing import Any

from .._library import VERSION
from .._score import Score
from .verdicts import MoveReview, Verdicts

_FORMAT_VERSION = 1


def describe(review: Verdicts) -> dict[str, Any]:
    game, start = review.game, review.game.root()
    return {
        "headers": dict(game.headers),
        "result": game.result,
        "start": start.fen(),
        "chess960": start.chess960,
        "limits": dict(review.limits),
        "start_score": _score(review.start_score),
        "start_line": list(review.start_line),
        "white": asdict(review.white),
        "black": asdict(review.black),
        "moves": [_move(move, game.comments(move.ply)) for move in review.moves],
    }


def _move(move: MoveReview, comments: list[str]) -> dict[str, Any]:
    return asdict(move) | {
        "score": _score(move.score),
        "best_score": _score(move.best_score),
        "comments": comments,
    }


def _score(score: Score) -> dict[str, Any]:
    return {"side": score.side, "cp": score.cp, "mate": score.mate, "tablebase": score.tablebase}


def compact(item: object) -> str:
    return json.dumps(item, separators=(",", ":"))


def json_list(items: Iterable[str]) -> Iterator[str]:
    """A list in pieces, one item to a line, so that no more than one need be in memory."""
    yield "["
    for index, item in enumerate(items):
        yield f"{',' * bool(index)}\n{item}"
    yield "\n]"


def json_item(review: Verdicts) -> str:
    return compact(describe(review))


def make_json(items: Iterable[str], summary: Callable[[], object] = lambda: None) -> Iterator[str]:
    """A player's `summary` is asked for once all the items have been taken."""
    yield f'{{"version": {_FORMAT_VERSION}, "engine": "Inlay {VERSION}", "games": '
    yield from json_list(items)
    if player := summary():
        yield f', "player": {compact(player)}'
    yield "}\n"
