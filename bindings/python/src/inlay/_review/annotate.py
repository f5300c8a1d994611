"""A review as annotated PGN."""

from __future__ import annotations

import re

from .. import _abi as abi
from .._game import Event, Game, comments_among, write_game
from .._library import VERSION
from .._score import Score, opponent
from .traces import (
    BETTER,
    MARK,
    REFUTATION,
    glyph_of,
    is_annotator,
    is_reviewed,
    our_comment,
    own_notes,
)
from .verdicts import MoveReview, Verdicts

_VERDICT_GLYPHS = range(1, 7)


def score_after(move: MoveReview) -> Score:
    """White's score on the board after the move, from which a mate is one move nearer."""
    score = move.score
    if score.mate == 1:
        return Score(opponent(move.side), mate=0).white()
    if score.mate and score.mate > 0:
        score = Score(move.side, mate=score.mate - 1)
    return score.white()


def annotate(review: Verdicts) -> str:
    game = review.game
    notes = {move.ply: _notes(game, move) for move in review.moves}
    if not review.moves:
        notes[0] = _notes_without_moves(review)
    return write_game(game, _headers(review), game._notes | notes)


def _headers(review: Verdicts) -> dict[str, str]:
    game, headers = review.game, dict(review.game.headers)
    if "Annotator" not in headers or is_annotator(game):
        headers["Annotator"] = f"Inlay {VERSION}"
    else:
        headers[MARK] = VERSION
    for side, player in (("White", review.white), ("Black", review.black)):
        name = f"{side}Accuracy"
        is_taken = f"Inlay{name}" in headers or (name in headers and not is_reviewed(game))
        if player.accuracy is not None:
            headers[f"Inlay{name}" if is_taken else name] = f"{player.accuracy:.1f}"
    return headers


def _variation(line: list[str], mark: str) -> list[Event]:
    inside = [*(Event(abi.PGN_MOVE, uci=uci) for uci in line), Event(abi.PGN_COMMENT, mark)]
    return [Event(abi.PGN_VARIATION_START), *inside, Event(abi.PGN_VARIATION_END)]


def _notes(game: Game, move: MoveReview) -> list[Event]:
    """The file's own notes all stay."""
    own = own_notes(game, move)
    starts = (index for index, event in enumerate(own) if event.kind == abi.PGN_VARIATION_START)
    split = next(starts, len(own))
    glyphs = [event for event in own[:split] if event.kind == abi.PGN_NAG]
    texts = [event.text for event in own[:split] if event.kind == abi.PGN_COMMENT]
    glyph = glyph_of(move.judgement, move.merit)
    if glyph and not any(other.value in _VERDICT_GLYPHS for other in glyphs):
        glyphs.insert(0, glyph)
    sentences, lines = [move.praise], []
    if move.judgement:
        best = f"{move.best_san} was best ({move.best_score.white().text})"
        sentences = [move.judgement.title(), move.reason, best]
        lines = _variation(move.best_line, BETTER)
    if move.refutation:
        lines += _variation([move.move, *move.refutation], REFUTATION)
    words = _score_words(score_after(move), comments_among(own))
    words += [f"{sentence}." for sentence in (*sentences, move.difficulty) if sentence]
    comments = [Event(abi.PGN_COMMENT, text) for text in (" ".join(words), *texts) if text]
    return glyphs + comments + own[split:] + lines


def _notes_without_moves(review: Verdicts) -> list[Event]:
    own = list(review.game._notes.get(0, ()))
    first, found = our_comment(own)
    if found and is_reviewed(review.game):
        own.remove(first)
    words = _score_words(review.start_score.white(), comments_among(own))
    return [Event(abi.PGN_COMMENT, text) for text in words] + own


def _score_words(score: Score, own: list[str]) -> list[str]:
    if score.mate == 0:
        return []
    if score.tablebase in ("win", "loss"):
        # `%eval` has only pawns and mates.
        return [f"[%inlay {score.text}]"]
    # Programs read only one `%eval`, so the user's keeps that name.
    is_taken = any(without(comment, "eval") != comment.strip() for comment in own)
    return [f"[%{'inlay' if is_taken else 'eval'} {score.text.removeprefix('+')}]"]


def without(comment: str, commands: str) -> str:
    """A comment without the commands, such as `[%clk 0:03:00]`, whose names match a pattern."""
    return re.sub(rf"\[%(?:{commands})\s[^\[\]]*\]", "", comment).strip()
