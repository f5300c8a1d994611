"""What a review leaves in PGN, by which a second one knows it from the user's own notes."""

from __future__ import annotations

import re

from .. import _abi as abi
from .._board import Board
from .._game import Event, Game
from .verdicts import MoveReview

_GLYPHS = {"inaccuracy": 6, "mistake": 2, "blunder": 4}
_MERIT_GLYPHS = {"onlyMove": 1, "sacrifice": 3}
# The last comment of a review's own variations.
BETTER, REFUTATION = "[%inlay better]", "[%inlay refutation]"
# Release 0.1.0 left its one variation unmarked, and made it no longer than this.
_UNMARKED_PLIES = 8
_ANNOTATOR = re.compile(r"Inlay \d\S*")
# The tag that marks a review where someone else is the annotator.
MARK = "InlayReview"
_OUR_COMMENT = re.compile(
    r"(?:\[%eval [^\s,\]]+\]|\[%inlay [^\]]+\])? ?"
    r"(?:(?P<judgement>Inaccuracy|Mistake|Blunder)\. "
    r"(?P<reason>(?:Allows|Misses|Hangs|Loses|Gives|Leaves|Lets|Leads) [^.]+\. )?"
    r"(?P<best>\S+) was best \([^()]+\)\."
    r"|(?P<onlyMove>The only good move\.)|(?P<sacrifice>A sound sacrifice of the \w+\.))?"
    r"(?: [^.]+ players rated \d+ would [^.]+\.)?"
)


def is_annotator(game: Game) -> bool:
    """Whether Inlay is named as the game's annotator."""
    return bool(_ANNOTATOR.fullmatch(str(game.headers.get("Annotator"))))


def is_reviewed(game: Game) -> bool:
    """Whether a review wrote the game, so that what looks like a review's notes is no one's own."""
    return MARK in game.headers or is_annotator(game)


def our_comment(notes: list[Event]) -> tuple[Event, re.Match[str] | None]:
    """An earlier review's comment is the first."""
    first = next((event for event in notes if event.kind != abi.PGN_NAG), Event(0))
    return first, _OUR_COMMENT.fullmatch(" ".join(first.text.split())) if first.text else None


def own_notes(game: Game, move: MoveReview) -> list[Event]:
    """A move's notes, less an earlier review's comment, glyph and variations."""
    own = list(game._notes.get(move.ply, ()))
    marked = [span for mark in (BETTER, REFUTATION) for span in _bare_variations(own, mark)]
    for start, end in sorted(marked, reverse=True):
        del own[start : end + 1]
    first, found = our_comment(own)
    if not found or not found[0]:
        return own
    merit = next((kind for kind in _MERIT_GLYPHS if found[kind]), None)
    has_our_words = is_reviewed(game) and (merit or move.score.mate != 1)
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
    glyph = glyph_of(found["judgement"] and found["judgement"].lower(), merit)
    return own[1:] if own[:1] == [glyph] else own


def glyph_of(judgement: str | None, merit: str | None) -> Event | None:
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
