"""From scores to verdicts."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Literal

from .._score import Score

Judgement = Literal["inaccuracy", "mistake", "blunder"]

# The engine's own chances are those of engines, which convert a pawn far more surely than people
# do. On this gentler curve +1.00 is 60% and +3.00 is 77%.
_CENTIPAWNS_PER_LOGIT = 250
# Past this a game is decided, and a slower win or a quicker loss is no fault.
_DECIDED = 1000
_LEAST_LOSSES: dict[Judgement, float] = {"blunder": 15, "mistake": 10, "inaccuracy": 5}
_LOSS_THAT_HALVES_ACCURACY = 10


def capped(score: Score) -> int:
    return max(-_DECIDED, min(_DECIDED, score.centipawns()))


def chances(score: Score) -> float:
    """The winning chances of the score's side, from 0 to 100, with a draw as half a win."""
    return 100 / (1 + math.exp(-capped(score) / _CENTIPAWNS_PER_LOGIT))


def judge(loss: float) -> Judgement | None:
    return next((name for name, least in _LEAST_LOSSES.items() if loss >= least), None)


def accuracy(losses: Sequence[float]) -> float:
    return 100 * math.pow(0.5, sum(losses) / len(losses) / _LOSS_THAT_HALVES_ACCURACY)
