"""Finding what each move of a game gave away."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from .._board import Board, PositionLike
from .._engine import Engine
from .._game import Game, game_of
from .._progress import Progress, reporter
from .._results import Result
from .._score import Score, opponent
from .model import Review
from .verdicts import MoveReview

DEFAULT_NODES = 200_000
_FIFTY_MOVES = 100


class _Choice(NamedTuple):
    """A move with its sequel, and what that is worth to the side that moves."""

    line: list[str]
    score: Score


def review(
    game: Game | PositionLike,
    *,
    engine: Engine | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    progress: Progress = None,
    chess960: bool | None = None,
) -> Review:
    """Judges each move of a `Game`, of a python-chess game, or of a board's history.

    Each position is searched to the limits, by default 200,000 nodes, and as many at once as the
    engine has threads. Where another move was best, the position after that one is searched alike,
    so that the two are weighed at the same depth. `chess960` chooses for a FEN, or a python-chess
    game, that names no variant; by default the engine's option does.
    """
    engine = engine or Engine()
    game = game_of(game, engine._open().variant(chess960))
    given = {"depth": depth, "nodes": nodes, "time": time}
    limits: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    limits = limits or {"nodes": DEFAULT_NODES}
    search: Callable[..., list[Result]] = partial(engine.analyse_many, multipv=1, **limits)
    boards = _boards(game)
    with reporter(progress) as report:
        most = len(boards) + len(game.moves)
        found = search(boards, progress=lambda done, _: report(done, most))
        others = _other_boards(boards, game.moves, found)
        total = len(boards) + len(others)
        replies = search(
            others.values(), progress=lambda done, _: report(len(boards) + done, total)
        )
        report(total, total)
    rivals = {
        index: _choice(board, reply)
        for (index, board), reply in zip(others.items(), replies, strict=True)
    }
    moves = []
    for index, move in enumerate(game.moves):
        played = _choice(boards[index + 1], found[index + 1], move)
        best = max(played, rivals.get(index, played), key=lambda choice: choice.score)
        moves.append(_verdict(index + 1, boards[index], played, best))
    score, line = (
        (moves[0].best_score, moves[0].best_line) if moves else (found[0].score, found[0].pv)
    )
    return Review(game=game, moves=moves, limits=limits, start_score=score, start_line=line)


def _boards(game: Game) -> list[Board]:
    """Each keeps only the history that can still repeat, so that a long game costs no more."""
    boards = [game.root()]
    for move in game.moves:
        board = _after(boards[-1], move)
        # After fifty moves it is a draw, whatever has been repeated.
        can_repeat = 0 < board.halfmove_clock < _FIFTY_MOVES
        boards.append(board if can_repeat else Board(board.fen(), chess960=board.chess960))
    return boards


def _after(board: Board, move: str) -> Board:
    board = board.copy()
    board.push(move)
    return board


def _other_boards(boards: list[Board], moves: list[str], found: list[Result]) -> dict[int, Board]:
    """The position after the engine's move, wherever that wasn't played."""
    return {
        index: _after(board, result.best_move)
        for index, (board, move, result) in enumerate(zip(boards, moves, found, strict=False))
        if result.best_move and board.uci(result.best_move) != board.uci(move)
    }


def _choice(after: Board, reply: Result, move: str | None = None) -> _Choice:
    """The move that led to a board, as the search of that board has it."""
    line = [move or after.moves[-1]]
    score = reply.score.pov(opponent(after.turn))
    outcome = after.outcome(claim_draw=True)
    if outcome and outcome.winner is None:
        return _Choice(line, Score(score.side, cp=0))
    if score.mate is not None and score.mate >= 0:
        # Counted from before the move, its own side's mate takes one more.
        score = Score(score.side, mate=score.mate + 1)
    return _Choice(line + reply.pv, score)


def _verdict(ply: int, board: Board, played: _Choice, best: _Choice) -> MoveReview:
    return MoveReview(
        ply=ply,
        number=board.fullmove_number,
        side=board.turn,
        fen=board.fen(),
        move=board.uci(played.line[0]),
        san=board.san(played.line[0]),
        score=played.score,
        best_move=board.uci(best.line[0]),
        best_san=board.san(best.line[0]),
        best_score=best.score,
        best_line=best.line,
        refutation=played.line[1:] if played is not best else [],
    )
