"""A review as annotated PGN."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from .. import _abi as abi
from .._game import Event, write_game
from .._library import VERSION
from .._score import Score, opponent

if TYPE_CHECKING:
    from .model import MoveReview, Review

SHOWN_PLIES = 8
_GLYPHS = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
_VERDICT_GLYPHS = range(1, 7)
_VERDICT = re.compile(r"(Inaccuracy|Mistake|Blunder)\. \S+ was best \(\S+\)\.")


def score_after(move: MoveReview) -> Score:
    """White's score on the board after the move, from which a mate is one move nearer."""
    score = move.score
    if score.mate == 1:
        return Score(opponent(move.side), mate=0).white()
    if score.mate and score.mate > 0:
        score = Score(move.side, mate=score.mate - 1)
    return score.white()


def annotate(review: Review) -> str:
    game = review.game
    headers = dict(game.headers)
    headers.setdefault("Annotator", f"Inlay {VERSION}")
    for side, player in (("White", review.white), ("Black", review.black)):
        if player.accuracy is not None:
            headers[f"{side}Accuracy"] = f"{player.accuracy:.1f}"
    own = {ply: _without_verdict(events) for ply, events in game._notes.items()}
    notes = {move.ply: _notes(move, own.get(move.ply, [])) for move in review.moves}
    return write_game(game, headers, own | notes)


def _without_verdict(own: list[Event]) -> list[Event]:
    """A move's notes without an earlier review's verdict, its glyph and its line, which is last."""
    comment = next((event for event in own if event.kind == abi.PGN_COMMENT), None)
    found = comment and _VERDICT.fullmatch(" ".join(without(comment.text, "eval").split()))
    starts = [index for index, event in enumerate(own) if event.kind == abi.PGN_VARIATION_START]
    if (
        not found
        or not starts
        or any(event.kind != abi.PGN_MOVE for event in own[starts[-1] + 1 : -1])
    ):
        return own
    glyph = Event(abi.PGN_NAG, value=_GLYPHS[found[1].lower()])
    return [event for event in own[: starts[-1]] if event not in (comment, glyph)]


def _notes(move: MoveReview, own: list[Event]) -> list[Event]:
    """The file's own notes all stay, but for its score, which programs read only one of."""
    starts = (index for index, event in enumerate(own) if event.kind == abi.PGN_VARIATION_START)
    split = next(starts, len(own))
    glyphs = [event for event in own[:split] if event.kind == abi.PGN_NAG]
    texts = [without(event.text, "eval") for event in own[:split] if event.kind == abi.PGN_COMMENT]
    score, better = score_after(move), []
    words = [] if score.mate == 0 else [f"[%eval {score.text.removeprefix('+')}]"]
    if move.judgement:
        if not any(glyph.value in _VERDICT_GLYPHS for glyph in glyphs):
            glyphs.insert(0, Event(abi.PGN_NAG, value=_GLYPHS[move.judgement]))
        best = f"{move.best_san} was best ({move.best_score.white().text})"
        words.append(f"{move.judgement.title()}. {best}.")
        line = [Event(abi.PGN_MOVE, uci=uci) for uci in move.best_line[:SHOWN_PLIES]]
        better = [Event(abi.PGN_VARIATION_START), *line, Event(abi.PGN_VARIATION_END)]
    comments = [Event(abi.PGN_COMMENT, text) for text in (" ".join(words), *texts) if text]
    return glyphs + comments + own[split:] + better


def without(comment: str, commands: str) -> str:
    """A comment without the commands, such as `[%clk 0:03:00]`, whose names match a pattern."""
    return re.sub(rf"\[%(?:{commands})\s[^\[\]]*\]", "", comment).strip()
