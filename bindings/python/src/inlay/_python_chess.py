"""Stand-ins for python-chess's engines, 1.x and 2.x. No other module imports python-chess."""

from __future__ import annotations

import asyncio
import os
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast

from . import _abi as abi
from ._board import Record, record_of
from ._core import Core
from ._errors import EngineClosedError, InlayError, log, shorten
from ._feed import Feed
from ._jobs import Control
from ._library import VERSION
from ._limits import add_clock, bounded, make_limits, whole
from ._options import Option, Setting, Value, find
from ._requests import Request
from ._results import Result
from ._session import Order, Session
from ._stockfish_options import offered

try:
    import chess
    import chess.engine
    from chess.engine import INFO_ALL, INFO_NONE, ConfigMapping, EngineError, Info, InfoDict, Limit
except ImportError as cause:
    raise ImportError("Inlay's stand-in engines need python-chess: pip install chess") from cause

TheirSimpleEngine = chess.engine.SimpleEngine
AsyncPair = tuple[asyncio.SubprocessTransport, chess.engine.UciProtocol]


@contextmanager
def _their_errors() -> Iterator[None]:
    try:
        yield
    except EngineClosedError as error:
        raise chess.engine.EngineTerminatedError("the engine has quit") from error
    except InlayError as error:
        raise EngineError(str(error)) from error


def _their_option(option: Option) -> chess.engine.Option:
    kind = "string" if option.kind == "text" else option.kind
    choices = list(option.choices)
    return chess.engine.Option(option.name, kind, option.default, option.min, option.max, choices)


def _limits(limit: Limit | None, turn: chess.Color, is_play: bool) -> abi.Limits:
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


def _legal_among(board: chess.Board, moves: Iterable[chess.Move] | None) -> list[str] | None:
    if moves is None or not any(board.legal_moves):
        return None
    legal = [move.uci() for move in moves if board.is_legal(move)]
    if not legal:
        log(f"none of root_moves is legal, so nothing is searched in {board.fen()}")
    return legal


def _infos(result: Result | None, wanted: Info, shows_wdl: bool) -> list[InfoDict]:
    """What python-chess would have read from the engine's `info` for each line."""
    if not wanted or result is None:
        return [{"depth": 0} if wanted else {}]
    infos, turn = [], result.score.side == "white"
    for rank, line in enumerate(result.lines, 1):
        info: dict[str, Any] = {"depth": line.depth, "seldepth": line.selective_depth}
        info["multipv"] = rank
        if wanted & Info.SCORE:
            mate = line.score.mate
            score = chess.engine.Cp(line.score.centipawns())
            info["score"] = chess.engine.PovScore(
                score if mate is None else chess.engine.Mate(mate), turn
            )
            if line.bound != "exact":
                info[f"{line.bound}bound"] = True
        if shows_wdl:
            info["wdl"] = chess.engine.PovWdl(chess.engine.Wdl(*line.wdl), turn)
        info |= {"nodes": result.nodes, "nps": int(result.nodes / max(result.time, 0.001))}
        info |= {"hashfull": result.hashfull, "tbhits": result.tablebase_hits, "time": result.time}
        if wanted & Info.PV and line.pv:
            info["pv"] = [chess.Move.from_uci(move) for move in line.pv]
        infos.append(cast(InfoDict, info))
    return infos


def _best(line: Iterable[str]) -> chess.engine.BestMove:
    move, ponder, *_ = *map(chess.Move.from_uci, line), None, None
    return chess.engine.BestMove(move, ponder)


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


class _Commands:
    """What both kinds of engine do. Each command gives a request, to be waited for in their way."""

    def __init__(self, settings: Mapping[str, Setting]) -> None:
        with _their_errors():
            self._session = Session(settings)
        self.transport = _Transport(self._session)
        self.id = {"name": f"Inlay {VERSION}", "author": "The Inlay authors"}
        self.options = chess.engine.UciOptionMap((o.name, _their_option(o)) for o in offered())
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
            limits=_limits(limit, board.turn, is_play),
            multipv=lines,
            root_moves=_legal_among(board, root_moves),
            game=game,
            options=self._values(options),
        )

    def _read(self, order: Order, wanted: Info, result: Result | None) -> list[InfoDict]:
        shows_wdl = order.options.get("UCI_ShowWDL", self._session.values["UCI_ShowWDL"])
        return _infos(result, wanted, bool(shows_wdl))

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
            [about] = self._read(order, info, result)
            if result is None or result.best_move is None:
                return chess.engine.PlayResult(None, None, about)
            decision = core.decide(result.score.side)
            line: list[str] = [decision, decision.ponder] if decision.ponder else [decision]
            if ponder and decision.ponder and not control.is_stopped:
                self._session.ponder(order, line)
            best = _best(line)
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
            infos = self._read(order, info, self._session.search(order, None, core, control))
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
        told: list[Result | None] = []

        def tell(result: Result | None) -> None:
            if told != [result]:
                told[:] = [result]
                for line in filter(None, self._read(order, info, result)):
                    post(line)

        def work(core: Core, control: Control) -> chess.engine.BestMove:
            result = self._session.search(order, tell, core, control)
            tell(result)
            return _best(result.pv if result else ())

        return self._session.in_background(work)


class SimpleAnalysis(chess.engine.SimpleAnalysisResult):
    def __init__(self, begin: Callable[..., Request[chess.engine.BestMove]]) -> None:
        self._feed: Feed[InfoDict] = Feed()
        self._latest: dict[int, InfoDict] = {1: {}}
        self._request = begin(self._post)
        self._request.future.add_done_callback(lambda _: self._feed.end())

    def _post(self, info: InfoDict) -> None:
        self._latest = self._latest | {info.get("multipv", 1): info.copy()}
        self._feed.post(info)

    @property
    def info(self) -> InfoDict:
        return self._latest[1].copy()

    @property
    def multipv(self) -> list[InfoDict]:
        return [info.copy() for info in self._latest.values()]

    def stop(self) -> None:
        self._request.control.stop()

    def wait(self) -> chess.engine.BestMove:
        with _their_errors():
            self._request.wait()
            return self._request.future.result()

    def would_block(self) -> bool:
        return not self._feed.has_ended and self._feed.is_empty()

    def empty(self) -> bool:
        return self._feed.is_empty()

    def next(self) -> InfoDict | None:
        info = self._feed.take()
        if info is None:
            self.wait()
        return info

    def get(self) -> InfoDict:
        info = self.next()
        if info is None:
            raise chess.engine.AnalysisComplete
        return info

    def __iter__(self) -> SimpleAnalysis:
        return self

    def __next__(self) -> InfoDict:
        info = self.next()
        if info is None:
            raise StopIteration
        return info

    def __enter__(self) -> SimpleAnalysis:
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()


class SimpleEngine(chess.engine.SimpleEngine):
    """It has nothing of its base class but the name, by which scripts check its type."""

    def __init__(self, settings: Mapping[str, Setting]) -> None:
        self._commands = commands = _Commands(settings)
        self.protocol, self.transport = cast(Any, commands), cast(Any, commands.transport)
        self.returncode, self.timeout = commands.transport.returncode, None

    @property
    def options(self) -> Any:
        return self._commands.options

    @property
    def id(self) -> Mapping[str, str]:
        return self._commands.id

    @_their_errors()
    def configure(self, options: ConfigMapping) -> None:
        self._commands._configure(options).result()

    @_their_errors()
    def ping(self) -> None:
        self._commands._ping().result()

    @_their_errors()
    def play(self, board: chess.Board, limit: Limit, **how: Any) -> chess.engine.PlayResult:
        return self._commands._play(board, limit, **how).result()

    @_their_errors()
    def analyse(self, board: chess.Board, limit: Limit, **how: Any) -> Any:
        return self._commands._analyse(board, limit, **how).result()

    @_their_errors()
    def analysis(self, board: chess.Board, limit: Limit | None = None, **how: Any) -> Any:
        return SimpleAnalysis(partial(self._commands._analysis, board=board, limit=limit, **how))

    def send_opponent_information(self, **about: object) -> None:
        self.ping()

    def send_game_result(self, board: chess.Board, *how: object, **why: object) -> None:
        self.ping()

    def communicate(self, command_factory: object) -> Any:
        raise EngineError("the engine is inside this process, so it takes no lines of UCI")

    def close(self) -> None:
        self.transport.close()

    quit = close

    def __enter__(self) -> SimpleEngine:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<SimpleEngine of {self.id['name']}>"


class AsyncEngine(_Commands):
    """Has the methods of `chess.engine.UciProtocol`. A search stops when it is cancelled."""

    initialized = True

    def __init__(self, settings: Mapping[str, Setting]) -> None:
        super().__init__(settings)
        self.returncode = asyncio.wrap_future(self.transport.returncode)

    def pair(self) -> AsyncPair:
        return cast(AsyncPair, (self.transport, self))

    async def configure(self, options: ConfigMapping) -> None:
        with _their_errors():
            await self._configure(options).result_async()

    async def ping(self) -> None:
        with _their_errors():
            await self._ping().result_async()

    async def play(self, board: chess.Board, limit: Limit, **how: Any) -> chess.engine.PlayResult:
        with _their_errors():
            return await self._play(board, limit, **how).result_async()

    async def analyse(self, board: chess.Board, limit: Limit, **how: Any) -> Any:
        with _their_errors():
            return await self._analyse(board, limit, **how).result_async()

    async def analysis(
        self, board: chess.Board, limit: Limit | None = None, **how: Any
    ) -> chess.engine.AnalysisResult:
        loop, was_stopped = asyncio.get_running_loop(), False

        def stop() -> None:
            nonlocal was_stopped
            was_stopped = True
            request.control.stop()

        analysis = chess.engine.AnalysisResult(stop=stop)

        def on_the_loop(call: Callable[[Any], object], argument: object) -> None:
            try:
                loop.call_soon_threadsafe(call, argument)
            except RuntimeError:  # The loop is closed, so nobody listens.
                analysis.stop()

        def finish(future: Future[chess.engine.BestMove]) -> None:
            # python-chess 1 cancels its own future with any task that waits for it.
            with suppress(asyncio.InvalidStateError):
                try:
                    with _their_errors():
                        analysis.set_finished(future.result())
                except EngineError as error:
                    # To quit just after `stop` is usual, and asyncio would log an error unread.
                    if was_stopped and isinstance(error, chess.engine.EngineTerminatedError):
                        analysis.set_finished(_best(map(str, analysis.info.get("pv", ()))))
                    else:
                        analysis.set_exception(error)

        with _their_errors():
            request = self._analysis(partial(on_the_loop, analysis.post), board, limit, **how)
        request.future.add_done_callback(partial(on_the_loop, finish))
        return analysis

    async def send_opponent_information(self, **about: object) -> None:
        await self.ping()

    async def send_game_result(self, board: chess.Board, *how: object, **why: object) -> None:
        await self.ping()

    async def quit(self) -> None:
        self.transport.close()
        await asyncio.wait([self.returncode])
