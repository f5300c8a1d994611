"""A review as annotated PGN."""

from __future__ import annotations

import re

from .. import _abi as abi
from .._board import Board
from .._game import Event, Game, comments_among, write_game
from .._library import VERSION
from .._score import Score, opponent
from .verdicts import MoveReview, Verdicts

SHOWN_PLIES = 8
_GLYPHS = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
_VERDICT_GLYPHS = range(1, 7)
_ANNOTATOR = re.compile(r"Inlay \d\S*")
# The tag that marks a review where someone else is the annotator.
_MARK = "InlayReview"
_OUR_COMMENT = re.compile(
    r"(?:\[%eval [^\s,\]]+\]|\[%inlay [^\]]+\])? ?"
    r"(?:(?P<judgement>Inaccuracy|Mistake|Blunder)\. (?P<best>\S+) was best \([^()]+\)\.)?"
)


def score_after(move: MoveReview) -> Score:
    """White's score on the board after the move, from which a mate is one move nearer."""
    score = move.score
    if score.mate == 1:
        return Score(opponent(move.side), mate=0).white()
    if score.mate and score.mate > 0:
        score = Score(move.side, mate=score.mate - 1)
    return score.white()


def is_reviewed(game: Game) -> bool:
    """Whether a review wrote the game, so that what looks like a review's notes is no one's own."""
    return _MARK in game.headers or bool(_ANNOTATOR.fullmatch(_annotator(game)))


def _annotator(game: Game) -> str:
    return str(game.headers.get("Annotator"))


def annotate(review: Verdicts) -> str:
    game = review.game
    notes = {move.ply: _notes(game, move) for move in review.moves}
    return write_game(game, _headers(review), game._notes | notes)


def _headers(review: Verdicts) -> dict[str, str]:
    game, headers = review.game, dict(review.game.headers)
    if "Annotator" not in headers or _ANNOTATOR.fullmatch(_annotator(game)):
        headers["Annotator"] = f"Inlay {VERSION}"
    else:
        headers[_MARK] = VERSION
    for side, player in (("White", review.white), ("Black", review.black)):
        name = f"{side}Accuracy"
        is_taken = f"Inlay{name}" in headers or (name in headers and not is_reviewed(game))
        if player.accuracy is not None:
            headers[f"Inlay{name}" if is_taken else name] = f"{player.accuracy:.1f}"
    return headers


def _own_notes(game: Game, move: MoveReview) -> list[Event]:
    """A move's notes, less an earlier review's comment, which is the first, its glyph and line."""
    own = list(game._notes.get(move.ply, ()))
    first = next((event for event in own if event.kind != abi.PGN_NAG), Event(0))
    found = _OUR_COMMENT.fullmatch(" ".join(first.text.split()))
    has_our_score = is_reviewed(game) and score_after(move).mate != 0
    if not found or not found[0] or not (found["judgement"] or has_our_score):
        return own
    own.remove(first)
    if not found["judgement"]:
        return own
    glyph = Event(abi.PGN_NAG, value=_GLYPHS[found["judgement"].lower()])
    board = Board(move.fen, chess960=bool(game._start.chess960))
    for start, end in reversed(_bare_variations(own)):
        if end - start - 1 <= SHOWN_PLIES and board.san(own[start + 1].uci) == found["best"]:
            del own[start : end + 1]
            break
    return own[1:] if own[:1] == [glyph] else own


def _bare_variations(notes: list[Event]) -> list[tuple[int, int]]:
    """Where each alternative to the move begins and ends that holds moves and nothing else."""
    spans, depth, start = [], 0, 0
    for index, event in enumerate(notes):
        if event.kind == abi.PGN_VARIATION_START:
            start, depth = start if depth else index, depth + 1
        elif event.kind == abi.PGN_VARIATION_END:
            depth -= 1
            if not depth and {note.kind for note in notes[start + 1 : index]} == {abi.PGN_MOVE}:
                spans.append((start, index))
    return spans


def _notes(game: Game, move: MoveReview) -> list[Event]:
    """The file's own notes all stay."""
    own = _own_notes(game, move)
    starts = (index for index, event in enumerate(own) if event.kind == abi.PGN_VARIATION_START)
    split = next(starts, len(own))
    glyphs = [event for event in own[:split] if event.kind == abi.PGN_NAG]
    texts = [event.text for event in own[:split] if event.kind == abi.PGN_COMMENT]
    words, better = _score_words(score_after(move), comments_among(own)), []
    if move.judgement:
        if not any(glyph.value in _VERDICT_GLYPHS for glyph in glyphs):
            glyphs.insert(0, Event(abi.PGN_NAG, value=_GLYPHS[move.judgement]))
        best = f"{move.best_san} was best ({move.best_score.white().text})"
        words.append(f"{move.judgement.title()}. {best}.")
        line = [Event(abi.PGN_MOVE, uci=uci) for uci in move.best_line[:SHOWN_PLIES]]
        better = [Event(abi.PGN_VARIATION_START), *line, Event(abi.PGN_VARIATION_END)]
    comments = [Event(abi.PGN_COMMENT, text) for text in (" ".join(words), *texts) if text]
    return glyphs + comments + own[split:] + better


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
