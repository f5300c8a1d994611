"""Reviews as one page. The script knows no chess: it is given every position that it can show."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import Any

from .._board import Board
from .._game import Game
from .._library import VERSION
from .._picture import draw_piece
from .._score import Score
from . import scales
from .annotate import score_after, without
from .data import compact, json_list
from .verdicts import MoveReview, Verdicts

_SCRIPTS = ("common.js", "address.js", "board.js", "card.js", "graph.js", "sheet.js", "controls.js")


def make_page(items: Iterable[str]) -> Iterator[str]:
    # Only pages need these, and every import of the package would pay for them.
    from base64 import b64encode
    from hashlib import sha256
    from importlib.resources import files

    def read(*names: str) -> str:
        folder = files("inlay._review") / "web"
        return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)

    script = read(*_SCRIPTS)
    pieces = (f'<g id="piece-{letter}">{draw_piece(letter)}</g>' for letter in "PNBRQKpnbrqk")
    parts = {
        "hash": b64encode(sha256(script.encode()).digest()).decode(),
        "style": read("look.css", "layout.css"),
        "pieces": "".join(pieces),
        "version": VERSION,
        "script": script,
    }
    before, after = (half.format(**parts) for half in read("page.html").split("{games}"))
    yield before
    yield from json_list(items)
    yield after


def page_item(review: Verdicts) -> str:
    # Without a `<`, no name or comment can end the element that holds it.
    return compact(_game(review)).replace("<", "\\u003c")


def _game(review: Verdicts) -> dict[str, Any]:
    game, board = review.game, review.game.root()
    steps = [_start(board, review) | {"comment": _comment(game, 0)}]
    for move in review.moves:
        steps.append(_step(board, move) | {"comment": _comment(game, move.ply)})
    return {
        "headers": {name: str(value) for name, value in game.headers.items()},
        "result": game.result,
        "limits": review.limits,
        "white": asdict(review.white),
        "black": asdict(review.black),
        "steps": steps,
    }


def _start(board: Board, review: Verdicts) -> dict[str, Any]:
    score = review.start_score.white()
    # Where a move follows, its own card has this line.
    lines = [] if review.moves else _line("best", board, review.start_line, score)
    facts = {"turn": board.turn, "lines": lines}
    return _position(board) | _standing(score) | _ending(board) | facts


def _step(board: Board, move: MoveReview) -> dict[str, Any]:
    """Plays the move on the board."""
    is_best, score = move.best_move == move.move, score_after(move)
    better = [] if is_best else move.best_line
    lines = _line("better", board, better, move.best_score.white(), move.missed_themes)
    step = _play(board, move.move) | _standing(score) | _ending(board)
    if move.judgement:
        lines += _line("refutation", board, move.refutation, score, move.allowed_themes)
    elif move.merit and is_best:
        lines += _line("best", board, move.best_line[1:], score)
    verdict = {
        "isBest": is_best,
        "isMiss": move.cause and move.cause.kind.startswith("misses"),
        "mark": move.judgement or (move.merit and "good"),
        "reason": move.reason or move.praise,
        "difficulty": move.difficulty,
    }
    return step | {name: value for name, value in verdict.items() if value} | {"lines": lines}


def _line(
    name: str, start: Board, moves: list[str], score: Score, themes: Sequence[str] = ()
) -> list[dict[str, Any]]:
    """One line, or none if it has no moves. Its name is also its name in the address."""
    board = start.copy()
    played = [_play(board, move) for move in moves]
    # Beside `mateIn2`, `mate` says nothing.
    tactics = [theme for theme in themes if theme != "mate"]
    return [{"name": name, "moves": played, "themes": tactics} | _standing(score)] if played else []


def _ending(board: Board) -> dict[str, str]:
    outcome = board.outcome(claim_draw=True)
    return {"ending": outcome.reason} if outcome else {}


def _play(board: Board, move: str) -> dict[str, Any]:
    words = {"san": board.san(move), "number": board.fullmove_number, "side": board.turn}
    return words | {"uci": board.push(move)} | _position(board)


def _position(board: Board) -> dict[str, Any]:
    return {"fen": board.fen(), "check": board.is_check()}


def _standing(score: Score) -> dict[str, Any]:
    text = "#" if score.mate == 0 else score.text
    return {"score": text, "chances": round(scales.chances(score), 1)}


def _comment(game: Game, ply: int) -> str:
    return without(" ".join(game.comments(ply)), r"\w+")
