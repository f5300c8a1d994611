"""Stand-ins for python-chess's engines, 1.x and 2.x. Only they import python-chess."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any, cast

from ._feed import Feed
from ._options import Setting
from ._requests import Request

try:
    import chess
    import chess.engine
    from chess.engine import ConfigMapping, EngineError, InfoDict, Limit
except ImportError as cause:
    raise ImportError("Inlay's stand-in engines need python-chess: pip install chess") from cause

from ._chess_commands import Commands
from ._chess_types import (
    their_best,
    their_errors,
)

TheirSimpleEngine = chess.engine.SimpleEngine
AsyncPair = tuple[asyncio.SubprocessTransport, chess.engine.UciProtocol]


class SimpleAnalysis(chess.engine.SimpleAnalysisResult):
    def __init__(self, begin: Callable[..., Request[chess.engine.BestMove]]) -> None:
        feed: Feed[InfoDict] = Feed()
        latest: dict[int, InfoDict] = {1: {}}

        # The search doesn't hold `self`, which holds the engine through `begin`.
        def post(info: InfoDict) -> None:
            latest[info.get("multipv", 1)] = info.copy()
            feed.post(info)

        self._feed, self._latest, self._begin = feed, latest, begin
        self._request = begin(post)
        self._request.future.add_done_callback(lambda _: feed.end())

    @property
    def info(self) -> InfoDict:
        return self._latest[1].copy()

    @property
    def multipv(self) -> list[InfoDict]:
        return [info.copy() for info in self._latest.copy().values()]

    def stop(self) -> None:
        self._request.control.stop()

    def wait(self) -> chess.engine.BestMove:
        with their_errors():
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
        self._commands = commands = Commands(settings)
        self.protocol, self.transport = cast(Any, commands), cast(Any, commands.transport)
        self.returncode, self.timeout = commands.transport.returncode, None

    @property
    def options(self) -> Any:
        return self._commands.options

    @property
    def id(self) -> Mapping[str, str]:
        return self._commands.id

    @their_errors()
    def configure(self, options: ConfigMapping) -> None:
        self._commands._configure(options).result()

    @their_errors()
    def ping(self) -> None:
        self._commands._ping().result()

    @their_errors()
    def play(self, board: chess.Board, limit: Limit, **how: Any) -> chess.engine.PlayResult:
        return self._commands._play(board, limit, **how).result()

    @their_errors()
    def analyse(self, board: chess.Board, limit: Limit, **how: Any) -> Any:
        return self._commands._analyse(board, limit, **how).result()

    @their_errors()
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


class AsyncEngine(Commands):
    """Has the methods of `chess.engine.UciProtocol`. A search stops when it is cancelled."""

    initialized = True

    def __init__(self, settings: Mapping[str, Setting]) -> None:
        super().__init__(settings)
        self.returncode = asyncio.wrap_future(self.transport.returncode)

    def pair(self) -> AsyncPair:
        return cast(AsyncPair, (self.transport, self))

    async def configure(self, options: ConfigMapping) -> None:
        with their_errors():
            await self._configure(options).result_async()

    async def ping(self) -> None:
        with their_errors():
            await self._ping().result_async()

    async def play(self, board: chess.Board, limit: Limit, **how: Any) -> chess.engine.PlayResult:
        with their_errors():
            return await self._play(board, limit, **how).result_async()

    async def analyse(self, board: chess.Board, limit: Limit, **how: Any) -> Any:
        with their_errors():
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
                    with their_errors():
                        analysis.set_finished(future.result())
                except EngineError as error:
                    # To quit just after `stop` is usual, and asyncio would log an error unread.
                    if was_stopped and isinstance(error, chess.engine.EngineTerminatedError):
                        analysis.set_finished(their_best(map(str, analysis.info.get("pv", ()))))
                    else:
                        analysis.set_exception(error)

        with their_errors():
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
