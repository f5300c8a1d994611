"""What both stand-ins for python-chess's engines do."""

from __future__ import annotations

import os
import weakref
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial

import chess
import chess.engine
from chess.engine import INFO_ALL, INFO_NONE, ConfigMapping, EngineError, Info, InfoDict, Limit

from ._board import Record, record_of
from ._chess_types import (
    legal_among,
    our_limits,
    their_best,
    their_errors,
    their_infos,
    their_option,
)
from ._core import Core
from ._jobs import Control
from ._library import VERSION
from ._limits import bounded, whole
from ._options import Setting, Value, find
from ._requests import Request
from ._results import Result
from ._session import Order, Session
from ._stockfish_options import offered


def _read(session: Session, order: Order, wanted: Info, result: Result | None) -> list[InfoDict]:
    shows_wdl = order.options.get("UCI_ShowWDL", session.values["UCI_ShowWDL"])
    return their_infos(result, wanted, bool(shows_wdl))


class _Transport:
    """There is no process: its id is this one's, and to kill it is to close the engine."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.returncode: Future[int] = Future()

    def close(self) -> None:
        self._session.close()
        if not self.returncode.done():
            self.returncode.set_result(0)

    kill = terminate = close

    def is_closing(self) -> bool:
        return self.returncode.done()

    def get_pid(self) -> int:
        return os.getpid()

    def get_returncode(self) -> int | None:
        return 0 if self.is_closing() else None


class Commands:
    """What both kinds of engine do. Each command gives a request, to be waited for in their way."""

    def __init__(self, settings: Mapping[str, Setting]) -> None:
        with their_errors():
            self._session = Session(settings)
        self.transport = _Transport(self._session)
        self.id = {"name": f"Inlay {VERSION}", "author": "The Inlay authors"}
        self.options = chess.engine.UciOptionMap((o.name, their_option(o)) for o in offered())
        # Pondering would go on for ever in an engine that was dropped.
        weakref.finalize(self, self._session.close).atexit = False

    @property
    def config(self) -> Mapping[str, Value]:
        return chess.engine.UciOptionMap(self._session.values.items())

    def _values(self, options: ConfigMapping | None) -> dict[str, Value]:
        values: dict[str, Value] = {}
        for name, value in (options or {}).items():
            if name not in self.options:
                raise EngineError(f"there is no option {name}; there are {', '.join(self.options)}")
            option = self.options[name]
            if option.is_managed():
                raise EngineError(f"cannot set {name}, which is automatically managed")
            if option.type == "check":
                values[option.name] = bool(value) and str(value).strip().lower() != "false"
            elif option.type == "string" and value in (None, "<empty>"):
                values[option.name] = ""
            elif option.type == "spin" and value is None:
                raise EngineError(f"the option {name} takes a number")
            else:
                values[option.name] = option.parse(value)
        return values

    def _order(
        self,
        board: chess.Board,
        limit: Limit | None,
        multipv: int | None,
        game: object,
        root_moves: Iterable[chess.Move] | None,
        options: ConfigMapping | None,
        is_play: bool = False,
    ) -> Order:
        position: Record = record_of(board)
        # A position that can't be played is refused now, and not once an analysis is read.
        Record(board.fen(), "", board.chess960).board()
        lines = 1 if multipv is None else min(whole("multipv", multipv), find("MultiPV").max or 1)
        return Order(
            position=position,
            limits=our_limits(limit, board.turn, is_play),
            multipv=lines,
            root_moves=legal_among(board, root_moves),
            game=game,
            options=self._values(options),
        )

    def _ping(self) -> Request[None]:
        return self._session.command(lambda core, control: None)

    def _configure(self, options: ConfigMapping) -> Request[None]:
        return self._session.command(partial(self._session.configure, self._values(options)))

    def _play(
        self,
        board: chess.Board,
        limit: Limit,
        *,
        game: object = None,
        info: Info = INFO_NONE,
        ponder: bool = False,
        draw_offered: bool = False,
        root_moves: Iterable[chess.Move] | None = None,
        options: ConfigMapping | None = None,
        opponent: object = None,
    ) -> Request[chess.engine.PlayResult]:
        order = self._order(board, limit, None, game, root_moves, options, is_play=True)
        order = replace(order, options={**order.options, "Ponder": bool(ponder)})
        bounded(order.limits)

        def work(core: Core, control: Control) -> chess.engine.PlayResult:
            result = self._session.search(order, None, core, control)
            [about] = _read(self._session, order, info, result)
            if result is None or result.best_move is None:
                return chess.engine.PlayResult(None, None, about)
            decision = core.decide(result.score.side)
            line: list[str] = [decision, decision.ponder] if decision.ponder else [decision]
            if ponder and decision.ponder and not control.is_stopped:
                self._session.ponder(order, line)
            best = their_best(line)
            # In python-chess, to accept a draw is to offer one too.
            draws = decision.offers_draw or bool(draw_offered) and decision.accepts_draw
            return chess.engine.PlayResult(
                best.move, best.ponder, about, draw_offered=draws, resigned=decision.resigns
            )

        return self._session.command(work)

    def _analyse(
        self,
        board: chess.Board,
        limit: Limit,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = INFO_ALL,
        root_moves: Iterable[chess.Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> Request[InfoDict | list[InfoDict]]:
        order = self._order(board, limit, multipv, game, root_moves, options)
        bounded(order.limits)

        def work(core: Core, control: Control) -> InfoDict | list[InfoDict]:
            result = self._session.search(order, None, core, control)
            infos = _read(self._session, order, info, result)
            return infos[0] if multipv is None else infos

        return self._session.command(work)

    def _analysis(
        self,
        post: Callable[[InfoDict], object],
        board: chess.Board,
        limit: Limit | None = None,
        *,
        multipv: int | None = None,
        game: object = None,
        info: Info = INFO_ALL,
        root_moves: Iterable[chess.Move] | None = None,
        options: ConfigMapping | None = None,
    ) -> Request[chess.engine.BestMove]:
        order = self._order(board, limit, multipv, game, root_moves, options)
        # The search must not hold `self`, whose finaliser is what ends it.
        session = self._session
        told: list[Result | None] = []

        def tell(result: Result | None) -> None:
            if told != [result]:
                told[:] = [result]
                for line in filter(None, _read(session, order, info, result)):
                    post(line)

        def work(core: Core, control: Control) -> chess.engine.BestMove:
            result = session.search(order, tell, core, control)
            tell(result)
            return their_best(result.pv if result else ())

        return self._session.in_background(work)
