"""Having the library review a game, and reading what it says."""

from __future__ import annotations

import ctypes
import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from ctypes import byref
from dataclasses import replace
from typing import Any

from .. import _abi as abi
from .._board import Board, PositionLike
from .._core import Core
from .._engine import Engine
from .._errors import MoveError, StoppedError
from .._game import Game, game_of
from .._library import call, encode, quick, slow
from .._limits import whole
from .._progress import Progress, reporter
from .._score import COLORS, Color, Score, tablebase_result
from . import scales
from .crew import Crew
from .model import Review
from .verdicts import Cause, MoveReview, PlayerReview


def review(
    game: Game | PositionLike,
    *,
    engine: Engine | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    progress: Progress = None,
    chess960: bool | None = None,
    rating: int | None = None,
) -> Review:
    """Judges each move of a `Game`, of a python-chess game, or of a board's history.

    The limits are those of the first look at each position, by default 200,000 nodes, and a
    verdict in doubt gets more. As many moves are searched at once as the engine has threads.
    `chess960` chooses for a FEN, or a python-chess game, that names no variant; by default the
    engine's option does. `rating` is that of both players, in place of `WhiteElo` and `BlackElo`.
    """
    engine = engine or Engine()
    game = game_of(game, engine._open().variant(chess960))
    given = {"depth": depth, "nodes": nodes, "time": time}
    limits: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    limits = limits or {"nodes": abi.REVIEW_NODES}
    entries, board = _lay_out(game), game.root()
    ratings = {side: _rating(game, side, rating) for side in COLORS}
    with crew_of(engine, limits) as crew:
        _search(crew, entries, progress)
        moves = [_read_move(ply, board, entry) for ply, entry in enumerate(entries, 1)]
        moves = _with_difficulties(crew, moves, entries, ratings)
    if moves:
        score, line = moves[0].best_score, moves[0].best_line
    else:
        [found] = engine.analyse_many([board], multipv=1, **limits)
        score, line = found.score, found.pv
    white, black = (_read_player(game, entries, side) for side in COLORS)
    return Review(
        game=game,
        moves=moves,
        limits=limits,
        start_score=score,
        start_line=line,
        white=white,
        black=black,
        _mistakes={move.ply: bytes(entries[move.ply - 1]) for move in moves if move.judgement},
    )


@contextmanager
def crew_of(engine: Engine, limits: dict[str, Any]) -> Iterator[Crew]:
    with engine._turn() as (core, control):
        try:
            yield Crew(core, control, limits)
        except StoppedError:
            # If closing the engine has stopped the work, that is the error to raise.
            engine._open()
            raise


def _lay_out(game: Game) -> ctypes.Array[Any]:
    # The board reads moves in any notation, and names one that is illegal.
    end = game.end()
    # A game whose move number outgrows a FEN's is refused, since its review couldn't be read.
    Board(end.fen(), chess960=end.chess960)
    moves = end.moves
    entries, count = (abi.ReviewEntry * len(moves))(), ctypes.c_size_t()
    arguments = encode(" ".join(moves)), entries, len(entries), byref(count)
    call(quick.review_lay_out, game.root()._state, *arguments, raises=MoveError)
    return entries


def _search(crew: Crew, entries: ctypes.Array[Any], progress: Progress) -> None:
    looks = crew.share(lambda core, entry: crew.call(slow.review_move, core, entry), list(entries))
    total = len(entries) + 1
    with reporter(progress) as report, closing(looks):
        for done, _ in enumerate(looks, 1):
            report(done, total)
        crew.alone(lambda core: crew.call(slow.review_game, core, entries, len(entries)))
        report(total, total)


def _rating(game: Game, side: Color, given: int | None) -> int | None:
    if given is not None:
        return whole("rating", given)
    # A provisional rating ends with a question mark, and an unknown one is that alone, `-` or 0.
    found = re.match(r"\s*([1-9]\d{2,3})(?!\d)", str(game.headers.get(f"{side.title()}Elo")))
    return int(found[1]) if found else None


def _with_difficulties(
    crew: Crew,
    moves: list[MoveReview],
    entries: ctypes.Array[Any],
    ratings: dict[Color, int | None],
) -> list[MoveReview]:
    def ask(core: Core, move: MoveReview) -> MoveReview:
        found = abi.Difficulty()
        arguments = core.handle, entries[move.ply - 1], ratings[move.side], byref(found)
        if call(slow.review_difficulty, *arguments) == abi.END:
            return move
        return replace(
            move, found_by=found.found_by_permille / 1000, difficulty=found.sentence.decode()
        )

    told = [move for move in moves if ratings[move.side] and (move.judgement or move.merit)]
    revised = {move.ply: move for move in crew.share(ask, told)}
    return [revised.get(move.ply, move) for move in moves]


def _score(side: Color, kind: int, value: int) -> Score:
    if kind == abi.SCORE_TABLEBASE:
        return Score(side, tablebase=tablebase_result(value))
    return Score(side, mate=value) if kind == abi.SCORE_MATE else Score(side, cp=value)


def _read_move(ply: int, board: Board, entry: object) -> MoveReview:
    """Plays the move on the board."""
    found, side = abi.MoveReview(), board.turn
    call(quick.review_verdict, entry, byref(found))
    move = found.played.decode()
    best_line = found.best_line.decode().split() or [move]
    verdict = MoveReview(
        ply=ply,
        number=board.fullmove_number,
        side=side,
        fen=board.fen(),
        move=move,
        san=board.san(move),
        score=_score(side, found.score_kind, found.score),
        best_move=best_line[0],
        best_san=board.san(best_line[0]),
        best_score=_score(side, found.best_score_kind, found.best_score),
        best_line=best_line,
        cp_loss=found.centipawn_loss,
        chance_loss=scales.points(found.chance_loss),
        judgement=scales.JUDGEMENTS.get(found.judgement),
        penalty=scales.points(found.penalty),
        phase=scales.PHASES[found.phase],
        refutation=found.refutation.decode().split(),
        reason=found.reason.decode() or None,
        cause=_read_cause(found) if found.reason_kind else None,
        missed_themes=found.missed_themes.decode().split(),
        allowed_themes=found.allowed_themes.decode().split(),
        merit=found.merit.decode() or None,
        praise=found.praise.decode() or None,
    )
    board.push(move)
    return verdict


def _read_cause(found: abi.MoveReview) -> Cause:
    return Cause(
        kind=found.reason_kind.decode(),
        ply=found.reason_ply,
        theme=found.reason_theme.decode() or None,
        piece=found.reason_piece.decode() or None,
        mate=found.reason_mate or None,
        material=found.reason_material or None,
        term=found.reason_term.decode() or None,
    )


def _read_player(game: Game, entries: ctypes.Array[Any], side: Color) -> PlayerReview:
    found = abi.PlayerReview()
    call(quick.review_player, entries, len(entries), COLORS.index(side), byref(found))
    name = str(game.headers.get(side.title(), "")).strip()
    return PlayerReview(
        name=side.title() if name in ("", "?") else name,
        accuracy=scales.points(found.accuracy) if found.moves else None,
        average_cp_loss=found.centipawn_loss / found.moves if found.moves else None,
        inaccuracies=found.inaccuracies,
        mistakes=found.mistakes,
        blunders=found.blunders,
    )
