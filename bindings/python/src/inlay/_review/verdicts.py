"""What a review says."""

from __future__ import annotations

from dataclasses import dataclass, field

from .._game import Game
from .._score import BLACK, WHITE, Color, Score
from . import scales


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
    refutation: list[str] = field(default_factory=list)
    """How a marked move is punished, in UCI: it begins with the reply, after the move itself."""
    reason: str | None = None
    """Why it is marked, as one sentence without a full stop."""
    merit: str | None = None
    """What is good about it: `onlyMove` or `sacrifice`."""
    praise: str | None = None
    """The `merit` as a sentence."""
    difficulty: str | None = None
    """A sentence on how many players of this rating would have found the best move."""

    @property
    def cp_loss(self) -> int:
        """The centipawns that it gave away, with both scores held within 1000."""
        return scales.capped(self.best_score) - scales.capped(self.score)

    @property
    def chance_loss(self) -> float:
        """The winning chances that it gave away, in points of 100."""
        return scales.chances(self.best_score) - scales.chances(self.score)

    @property
    def judgement(self) -> scales.Judgement | None:
        """An `inaccuracy` loses 5 points of chances, a `mistake` 10 and a `blunder` 15."""
        return scales.judge(self.chance_loss)


@dataclass(frozen=True, slots=True, kw_only=True)
class PlayerReview:
    """How one side played. With no move it has no accuracy, and no average."""

    name: str
    accuracy: float | None
    """100 for the best move each time, and halved by every 10 points of mean `chance_loss`."""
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
    """The limits of each search."""
    start_score: Score
    """What the first position is worth to its side to move, also in a game without moves."""
    start_line: list[str]
    """The best play from there, in UCI."""

    @property
    def white(self) -> PlayerReview:
        """How White played."""
        return self._player(WHITE)

    @property
    def black(self) -> PlayerReview:
        """How Black played."""
        return self._player(BLACK)

    def _player(self, side: Color) -> PlayerReview:
        moves = [move for move in self.moves if move.side == side]
        judgements = [move.judgement for move in moves]
        name = str(self.game.headers.get(side.title(), "")).strip()
        return PlayerReview(
            name=side.title() if name in ("", "?") else name,
            accuracy=scales.accuracy([move.chance_loss for move in moves]) if moves else None,
            average_cp_loss=sum(move.cp_loss for move in moves) / len(moves) if moves else None,
            inaccuracies=judgements.count("inaccuracy"),
            mistakes=judgements.count("mistake"),
            blunders=judgements.count("blunder"),
        )
