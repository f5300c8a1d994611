"""The library's scales, in points of 100."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from .. import _abi as abi
from .._library import quick
from .._score import Score

Judgement = Literal["inaccuracy", "mistake", "blunder"]
Phase = Literal["opening", "middlegame", "endgame"]

JUDGEMENTS: dict[int, Judgement] = {
    abi.JUDGEMENT_INACCURACY: "inaccuracy",
    abi.JUDGEMENT_MISTAKE: "mistake",
    abi.JUDGEMENT_BLUNDER: "blunder",
}
PHASES: dict[int, Phase] = {
    abi.PHASE_OPENING: "opening",
    abi.PHASE_MIDDLEGAME: "middlegame",
    abi.PHASE_ENDGAME: "endgame",
}


def points(hundredths: int) -> float:
    return hundredths / abi.REVIEW_POINT


def chances(score: Score) -> float:
    """The winning chances of the score's side, from 0 for a lost game to 100 for a won one."""
    return points(quick.review_chances(abi.SCORE_CENTIPAWNS, score.centipawns()))


def accuracy(penalties: Sequence[float]) -> float:
    return points(quick.review_accuracy(round(sum(penalties) * abi.REVIEW_POINT), len(penalties)))
