"""A review as annotated PGN."""

from __future__ import annotations

import re

from .. import _abi as abi
from .._board import Board
from .._game import Event, Game, comments_among, write_game
from .._library import VERSION
from .._score import Score, opponent
from .verdicts import MoveReview, Verdicts

_GLYPHS = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
_MERIT_GLYPHS = {"onlyMove": 1, "sacrifice": 3}
# The last comment of a review's own variations.
_BETTER, _REFUTATION = "[%inlay better]", "[%inlay refutation]"
# Release 0.1.0 left its one variation unmarked, and made it no longer than this.
_UNMARKED_PLIES = 8
_VERDICT_GLYPHS = range(1, 7)
_ANNOTATOR = re.compile(r"Inlay \d\S*")
# The tag that marks a review where someone else is the annotator.
_MARK = "InlayReview"
_OUR_COMMENT = re.compile(
    r"(?:\[%eval [^\s,\]]+\]|\[%inlay [^\]]+\])? ?"
    r"(?:(?P<judgement>Inaccuracy|Mistake|Blunder)\. "
    r"(?P<reason>(?:Allows|Misses|Hangs|Loses|Gives|Leaves) [^.]+\. )?"
    r"(?P<best>\S+) was best \([^()]+\)\."
    r"|(?P<onlyMove>The only good move\.)|(?P<sacrifice>A sound sacrifice of the \w+\.))?"
    r"(?: [^.]+ players rated \d+ would [^.]+\.)?"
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
    if not review.moves:
        notes[0] = _notes_without_moves(review)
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


def _our_comment(notes: list[Event]) -> tuple[Event, re.Match[str] | None]:
    """An earlier review's comment is the first."""
    first = next((event for event in notes if event.kind != abi.PGN_NAG), Event(0))
    return first, _OUR_COMMENT.fullmatch(" ".join(first.text.split())) if first.text else None


def _own_notes(game: Game, move: MoveReview) -> list[Event]:
    """A move's notes, less an earlier review's comment, glyph and variations."""
    own = list(game._notes.get(move.ply, ()))
    marked = [span for mark in (_BETTER, _REFUTATION) for span in _bare_variations(own, mark)]
    for start, end in sorted(marked, reverse=True):
        del own[start : end + 1]
    first, found = _our_comment(own)
    if not found or not found[0]:
        return own
    merit = next((kind for kind in _MERIT_GLYPHS if found[kind]), None)
    has_our_words = is_reviewed(game) and (merit or score_after(move).mate != 0)
    if not found["judgement"] and not has_our_words:
        return own
    own.remove(first)
    if found["judgement"] and not found["reason"] and not marked:
        board = Board(move.fen, chess960=bool(game._start.chess960))
        for start, end in reversed(_bare_variations(own)):
            is_short = end - start - 1 <= _UNMARKED_PLIES
            if is_short and board.san(own[start + 1].uci) == found["best"]:
                del own[start : end + 1]
                break
    glyph = _glyph(found["judgement"] and found["judgement"].lower(), merit)
    return own[1:] if own[:1] == [glyph] else own


def _glyph(judgement: str | None, merit: str | None) -> Event | None:
    value = _GLYPHS.get(judgement or "") or _MERIT_GLYPHS.get(merit or "")
    return Event(abi.PGN_NAG, value=value) if value else None


def _bare_variations(notes: list[Event], mark: str | None = None) -> list[tuple[int, int]]:
    """Where each alternative to the move begins and ends that holds only moves, and then `mark`."""
    spans, depth, start = [], 0, 0
    for index, event in enumerate(notes):
        if event.kind == abi.PGN_VARIATION_START:
            start, depth = start if depth else index, depth + 1
        elif event.kind == abi.PGN_VARIATION_END:
            depth -= 1
            kinds = {note.kind for note in notes[start + 1 : index - bool(mark)]}
            is_marked = mark in (None, " ".join(notes[index - 1].text.split()))
            if not depth and kinds == {abi.PGN_MOVE} and is_marked:
                spans.append((start, index))
    return spans


def _variation(line: list[str], mark: str) -> list[Event]:
    inside = [*(Event(abi.PGN_MOVE, uci=uci) for uci in line), Event(abi.PGN_COMMENT, mark)]
    return [Event(abi.PGN_VARIATION_START), *inside, Event(abi.PGN_VARIATION_END)]


def _notes(game: Game, move: MoveReview) -> list[Event]:
    """The file's own notes all stay."""
    own = _own_notes(game, move)
    starts = (index for index, event in enumerate(own) if event.kind == abi.PGN_VARIATION_START)
    split = next(starts, len(own))
    glyphs = [event for event in own[:split] if event.kind == abi.PGN_NAG]
    texts = [event.text for event in own[:split] if event.kind == abi.PGN_COMMENT]
    glyph = _glyph(move.judgement, move.merit)
    if glyph and not any(other.value in _VERDICT_GLYPHS for other in glyphs):
        glyphs.insert(0, glyph)
    sentences, lines = [move.praise], []
    if move.judgement:
        best = f"{move.best_san} was best ({move.best_score.white().text})"
        sentences = [move.judgement.title(), move.reason, best]
        lines = _variation(move.best_line, _BETTER)
    if move.refutation:
        lines += _variation([move.move, *move.refutation], _REFUTATION)
    words = _score_words(score_after(move), comments_among(own))
    words += [f"{sentence}." for sentence in (*sentences, move.difficulty) if sentence]
    comments = [Event(abi.PGN_COMMENT, text) for text in (" ".join(words), *texts) if text]
    return glyphs + comments + own[split:] + lines


def _notes_without_moves(review: Verdicts) -> list[Event]:
    own = list(review.game._notes.get(0, ()))
    first, found = _our_comment(own)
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
