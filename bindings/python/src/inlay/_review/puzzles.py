"""A game's mistakes as puzzles."""

from __future__ import annotations

from ctypes import byref
from dataclasses import dataclass

from .. import _abi as abi
from .._board import Board
from .._core import Core
from .._engine import Engine
from .._game import Event, Game, write_game
from .._library import slow
from .._score import Color, read_color
from . import scales
from .judge import crew_of
from .verdicts import MoveReview, Verdicts

PUZZLE_TAG = "InlayPuzzle"
_KEPT_TAGS = ("Event", "Site", "Date", "Round", "White", "Black", "Link")


@dataclass(frozen=True, slots=True, kw_only=True)
class Puzzle:
    """A position in which exactly one move is good, at each of the solver's turns."""

    game: Game
    mistake: MoveReview
    """The move that it is made of."""
    is_punishment: bool
    """Whether the mistake has been made and is to be punished; if not, a better move is wanted."""
    fen: str
    """The position, with the solver to move."""
    solution: list[str]
    """The solver's moves with the replies between them, in UCI."""
    themes: list[str]
    phase: scales.Phase
    last_move: MoveReview | None
    """The move that led to the position, unless the game begins with it."""

    def pgn(self) -> str:
        """The puzzle as a game, whose moves are the solution."""
        board = Board(self.fen, chess960=self.game.root().chess960)
        solver, played = board.turn.title(), self.mistake.san
        task = f"Punish {played}." if self.is_punishment else f"Find a better move than {played}."
        if "mate" in self.themes:
            task += f" Mate in {(len(self.solution) + 1) // 2}."
        for move in self.solution:
            board.push(move)
        tags = {name: self.game.headers[name] for name in _KEPT_TAGS if name in self.game.headers}
        tags["Result"] = "*"
        tags[PUZZLE_TAG] = "punishment" if self.is_punishment else "better move"
        tags["Themes"] = " ".join([*self.themes, self.phase])
        notes = {0: [Event(abi.PGN_COMMENT, f"{solver} to move. {task}")]}
        return write_game(Game(board, tags), tags, notes)


def puzzles(
    review: Verdicts, side: Color | bool | None = None, *, engine: Engine | None = None
) -> list[Puzzle]:
    """Those mistakes and blunders of a side, or of both, that have exactly one good answer.

    The task is to find the better move or, where there are several, to punish the played one.
    """

    def find(core: Core, move: MoveReview) -> Puzzle | None:
        entry, found = abi.ReviewEntry.from_buffer_copy(review._mistakes[move.ply]), abi.Puzzle()
        if crew.call(slow.review_puzzle, core, entry, answer=byref(found)) == abi.END:
            return None
        plies_before = move.ply if found.is_punishment else move.ply - 1
        return Puzzle(
            game=review.game,
            mistake=move,
            is_punishment=bool(found.is_punishment),
            fen=found.fen.decode(),
            solution=found.solution.decode().split(),
            themes=found.themes.decode().split(),
            phase=scales.PHASES[found.phase],
            last_move=review.moves[plies_before - 1] if plies_before else None,
        )

    wanted = None if side is None else read_color(side)
    marked = [move for move in review.moves if move.judgement and wanted in (None, move.side)]
    with crew_of(engine or Engine(), review.limits) as crew:
        # A blunder that went unpunished is one position, and two mistakes.
        return list({puzzle.fen: puzzle for puzzle in crew.share(find, marked) if puzzle}.values())
