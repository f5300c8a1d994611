"""What a review says."""

from __future__ import annotations

from dataclasses import dataclass, field

from .._game import Game
from .._score import Color, Score
from .scales import Judgement, Phase


@dataclass(frozen=True, slots=True, kw_only=True)
class Cause:
    """A move's `reason` as data. What doesn't apply to its kind is None."""

    kind: str
    """Such as `hangs` or `missesTactic`. Those that begin with `misses` speak of `best_line`, and
    the others of `refutation`."""
    ply: int
    """The index of the key move in that line."""
    theme: str | None
    """The motif of a tactic."""
    piece: str | None
    """What hangs: `P`, `N`, `B`, `R` or `Q`."""
    mate: int | None
    """The moves of a mate."""
    material: int | None
    """The pawns by which the best line ends ahead of the refutation."""
    term: str | None
    """The row of `Engine.explain` that falls most."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MoveReview:
    """One move beside the best. Both scores are those of the side that moved."""

    ply: int
    """Its place in the game, from 1."""
    number: int
    """Its number on the score sheet."""
    side: Color
    fen: str
    """The position before it."""
    move: str
    san: str
    score: Score
    """What the position is worth after it: never more than `best_score`."""
    best_move: str
    best_san: str
    best_score: Score
    best_line: list[str]
    """The best move and the play that should follow, in UCI. Show it whole: `reason` is of it."""
    cp_loss: int
    """The centipawns that it gave away, with both scores held within 1000."""
    chance_loss: float
    """The winning chances that it gave away, in points of 100."""
    judgement: Judgement | None
    """`inaccuracy`, `mistake` or `blunder`."""
    penalty: float
    """What it costs in accuracy: `chance_loss`, but at least the loss that its mark stands for."""
    phase: Phase
    refutation: list[str]
    """How a marked move is punished, in UCI: it begins with the reply, after the move itself."""
    reason: str | None
    """Why it is marked, as one sentence without a full stop."""
    cause: Cause | None
    """The `reason` as data."""
    missed_themes: list[str]
    """The tactics by which `best_line` mates or wins material, if the move is marked."""
    allowed_themes: list[str]
    """Likewise those of `refutation`."""
    merit: str | None
    """What is good about it: `onlyMove` or `sacrifice`."""
    praise: str | None
    """The `merit` as a sentence."""
    found_by: float | None = None
    """The share of players of this one's rating who would play the best move, or this one if it
    has a `merit`, from 0 to 1. Only a marked or praised move of a rated player has it."""
    difficulty: str | None = None
    """`found_by` as a sentence."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerReview:
    """How one side played. With no move it has no accuracy, and no average."""

    name: str
    accuracy: float | None
    """100 for the best move each time, and halved by every 10 points of mean `penalty`."""
    average_cp_loss: float | None
    inaccuracies: int
    mistakes: int
    blunders: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Verdicts:
    """The verdict on each move of a game's main line."""

    game: Game
    moves: list[MoveReview]
    limits: dict[str, float]
    """The limits of the first look at each position."""
    start_score: Score
    """What the first position is worth to its side to move, also in a game without moves."""
    start_line: list[str]
    """The best play from there, in UCI."""
    white: PlayerReview
    """How White played."""
    black: PlayerReview
    """How Black played."""
    _mistakes: dict[int, bytes] = field(repr=False, compare=False)
    """By ply, the library's record of each marked move, from which it makes a puzzle."""
