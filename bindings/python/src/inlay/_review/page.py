"""Reviews as one page. The script knows no chess: it is given every position that it can show."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import asdict
from typing import Any

from .._board import Board
from .._game import Game
from .._library import VERSION
from .._picture import draw_piece
from .._score import WHITE, Score
from . import scales
from .annotate import SHOWN_PLIES, score_after, without
from .data import compact, json_list
from .verdicts import MoveReview, Verdicts


def make_page(items: Iterable[str]) -> Iterator[str]:
    # Only pages need these, and every import of the package would pay for them.
    from base64 import b64encode
    from hashlib import sha256
    from importlib.resources import files

    def asset(name: str) -> str:
        return files("inlay._review").joinpath(name).read_text(encoding="utf-8")

    script = asset("page.js")
    pieces = (f'<g id="piece-{letter}">{draw_piece(letter)}</g>' for letter in "PNBRQKpnbrqk")
    parts = {
        "hash": b64encode(sha256(script.encode()).digest()).decode(),
        "style": asset("page.css"),
        "pieces": "".join(pieces),
        "version": VERSION,
        "script": script,
    }
    before, after = (half.format(**parts) for half in asset("page.html").split("{games}"))
    yield before
    yield from json_list(items)
    yield after


def page_item(review: Verdicts) -> str:
    # Without a `<`, no name or comment can end the element that holds it.
    return compact(_game(review)).replace("<", "\\u003c")


def _game(review: Verdicts) -> dict[str, Any]:
    game, board = review.game, review.game.root()
    opening = review.moves[0].best_score.white() if review.moves else Score(WHITE, cp=0)
    steps = [_position(board) | _standing(opening) | {"comment": _comment(game, 0)}]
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


def _step(board: Board, move: MoveReview) -> dict[str, Any]:
    """Plays the move on the board."""
    verdict: dict[str, Any] = {"judgement": move.judgement, "loss": round(move.chance_loss, 1)}
    if move.best_move != move.move:
        other = Board(move.fen, chess960=board.chess960)
        line = [_play(other, uci) for uci in move.best_line[:SHOWN_PLIES]]
        verdict["best"] = _standing(move.best_score.white()) | {"line": line}
    step = _play(board, move.move) | _standing(score_after(move)) | verdict
    outcome = board.outcome(claim_draw=True)
    return step | {"ending": outcome.reason} if outcome else step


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
