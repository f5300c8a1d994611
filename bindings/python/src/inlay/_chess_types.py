"""Between the types of python-chess and Inlay's own."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import chess
import chess.engine
from chess.engine import EngineError, Info, InfoDict, Limit

from . import _abi as abi
from ._errors import EngineClosedError, InlayError, log, shorten
from ._limits import add_clock, make_limits
from ._options import Option
from ._results import Result


@contextmanager
def their_errors() -> Iterator[None]:
    try:
        yield
    except EngineClosedError as error:
        raise chess.engine.EngineTerminatedError("the engine has quit") from error
    except InlayError as error:
        raise EngineError(str(error)) from error


def their_option(option: Option) -> chess.engine.Option:
    kind = "string" if option.kind == "text" else option.kind
    choices = list(option.choices)
    return chess.engine.Option(option.name, kind, option.default, option.min, option.max, choices)


def our_limits(limit: Limit | None, turn: chess.Color, is_play: bool) -> abi.Limits:
    """As a UCI engine would get them: whole numbers, of which 0 or less means the least."""
    limit = Limit() if limit is None else limit
    if not isinstance(limit, Limit):
        raise EngineError(f"a limit is a chess.engine.Limit: {shorten(limit)}")
    counts = limit.depth, limit.nodes, limit.mate
    depth, nodes, mate = (None if count is None else max(1, int(count)) for count in counts)
    time = None if limit.time is None else max(0, limit.time)
    limits = make_limits(depth, nodes, time, mate, full_strength=not is_play)
    white, black = (limit.white_clock, limit.white_inc), (limit.black_clock, limit.black_inc)
    (clock, increment), (other_clock, _) = (white, black) if turn else (black, white)
    clock = other_clock if clock is None else clock
    if clock is not None:
        moves = int(limit.remaining_moves or 0)
        add_clock(limits, clock, max(0, increment or 0), moves if moves > 0 else None)
    return limits


def legal_among(board: chess.Board, moves: Iterable[chess.Move] | None) -> list[str] | None:
    if moves is None or not any(board.legal_moves):
        return None
    legal = [move.uci() for move in moves if board.is_legal(move)]
    if not legal:
        log(f"none of root_moves is legal, so nothing is searched in {board.fen()}")
    return legal


def their_infos(result: Result | None, wanted: Info, shows_wdl: bool) -> list[InfoDict]:
    """What python-chess would have read from the engine's `info` for each line."""
    if not wanted or result is None:
        return [{"depth": 0} if wanted else {}]
    infos, turn = [], result.score.side == "white"
    for rank, line in enumerate(result.lines, 1):
        info: dict[str, Any] = {"depth": line.depth, "seldepth": line.selective_depth}
        info["multipv"] = rank
        if wanted & Info.SCORE and not result._is_from_book:
            mate = line.score.mate
            score = chess.engine.Cp(line.score.centipawns())
            info["score"] = chess.engine.PovScore(
                score if mate is None else chess.engine.Mate(mate), turn
            )
            if line.bound != "exact":
                info[f"{line.bound}bound"] = True
        if shows_wdl and not result._is_from_book:
            info["wdl"] = chess.engine.PovWdl(chess.engine.Wdl(*line.wdl), turn)
        info |= {"nodes": result.nodes, "nps": int(result.nodes / max(result.time, 0.001))}
        info |= {"hashfull": result.hashfull, "tbhits": result.tablebase_hits, "time": result.time}
        if wanted & Info.PV and line.pv:
            info["pv"] = [chess.Move.from_uci(move) for move in line.pv]
        infos.append(cast(InfoDict, info))
    return infos


def their_best(line: Iterable[str]) -> chess.engine.BestMove:
    move, ponder, *_ = *map(chess.Move.from_uci, line), None, None
    return chess.engine.BestMove(move, ponder)
