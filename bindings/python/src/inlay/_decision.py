"""What a player does at its turn."""

from __future__ import annotations

from . import _abi as abi
from ._move import Move
from ._results import read_score
from ._score import Color, Score, Wdl


class Decision(Move):
    """The move to play, as text in UCI, with all else that a bot needs at its turn."""

    from_book: bool
    score: Score | None
    """What the move is worth to its side. A book move has none, and no `wdl`."""
    wdl: Wdl | None
    ponder: str | None
    """The reply to think about on the opponent's time."""
    resigns: bool
    """The game is lost beyond doubt. The move is there for a caller who plays on."""
    offers_draw: bool
    accepts_draw: bool
    """If the opponent has offered one at this turn."""
    claims_draw: bool
    """By repetition or fifty moves, now or with the move."""


def read_decision(native: abi.Decision, side: Color) -> Decision:
    decision = Decision(native.best_move.decode())
    decision.from_book, decision.score, decision.wdl = bool(native.from_book), None, None
    if not decision.from_book:
        decision.score, decision.wdl = read_score(native, side), Wdl(*native.wdl[:])
    decision.ponder = Move(native.ponder_move.decode()) or None
    decision.resigns, decision.claims_draw = bool(native.resigns), bool(native.claims_draw)
    decision.offers_draw, decision.accepts_draw = (
        bool(native.offers_draw),
        bool(native.accepts_draw),
    )
    return decision
