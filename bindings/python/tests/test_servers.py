"""`stop`, awaitable searches and the pool."""

import asyncio
import json
import multiprocessing
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest

import inlay
from inlay import Board, Engine, EngineClosedError, Pool, PositionError, StoppedError

KINDS = [Engine, lambda: Pool(1), lambda: Pool(3)]


def wait_until_busy(engine):
    while not engine._lock.locked() or engine._holder is None:
        time.sleep(0.001)


def test_stop_frees_the_engine_and_the_search_gives_its_best(engine):
    engine.stop()
    with ThreadPoolExecutor(1) as thread:
        search = thread.submit(engine.analyse, depth=99)
        wait_until_busy(engine)
        engine.stop()
        assert engine.analyse(depth=3).depth == 3
    assert search.result().best_move in Board().legal_moves

    analysis = engine.analysis()
    engine.stop()
    assert engine.analyse(depth=3).depth == 3
    assert list(analysis)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stopped_batch_keeps_what_was_done(engine, fens, workers):
    with pytest.raises(StoppedError) as stopped:
        engine.analyse_many(fens, depth=3, workers=workers, progress=lambda *_: engine.stop())
    assert stopped.value.results == engine.analyse_many(fens[:1], depth=3)


@pytest.mark.parametrize("make", KINDS)
def test_tasks_take_turns_and_a_cancelled_one_stops(make, engine, fens, caplog):
    async def main():
        endless = [asyncio.wait_for(shared.analyse_async(depth=99), 0.05) for _ in range(5)]
        bad = shared.play_async("nonsense", depth=1)
        good = [shared.analyse_async(fen, depth=3) for fen in fens[:20]]
        endings = await asyncio.gather(*endless, bad, *good, return_exceptions=True)
        assert list(map(type, endings[:6])) == [asyncio.TimeoutError] * 5 + [PositionError]
        assert endings[6:] == engine.analyse_many(fens[:20], depth=3)

        with pytest.raises(asyncio.TimeoutError):
            await asyncio.wait_for(shared.play_async(time=9999), 0.02)
        assert shared.evaluate() == await shared.evaluate_async() == engine.evaluate()

    with make() as shared:
        asyncio.run(main())
    assert not caplog.text


@pytest.mark.parametrize("make", KINDS)
def test_stop_and_close_reach_those_that_wait(make):
    async def endings(end):
        board = Board()
        tasks = [asyncio.create_task(shared.play_async(board, depth=99)) for _ in range(5)]
        await asyncio.sleep(0)
        board.push("e4")
        end()
        return await asyncio.gather(*tasks, return_exceptions=True)

    shared = make()
    assert set(asyncio.run(endings(shared.stop))) <= set(Board().legal_moves)
    assert set(map(type, asyncio.run(endings(shared.close)))) == {EngineClosedError}
    with pytest.raises(EngineClosedError):
        shared.evaluate()


def test_any_thread_may_call_a_pool(fens):
    with Pool(2, hash_mb=2, evaluation="Classic") as pool, ThreadPoolExecutor(8) as threads:
        results = list(threads.map(lambda fen: pool.analyse(fen, depth=3), fens))
    assert results == Engine(hash_mb=2, evaluation="Classic").analyse_many(fens, depth=3)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_pool_works_after_a_fork():
    pool = Pool(1)
    pool.analyse(depth=2)
    child = multiprocessing.get_context("fork").Process(target=pool.evaluate, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_pool_that_was_busy_works_after_a_fork():
    with ThreadPoolExecutor(1) as thread, Pool(1) as pool:
        thread.submit(pool.analyse, depth=99)
        wait_until_busy(pool._engines[0])
        child = multiprocessing.get_context("fork").Process(target=pool.evaluate, daemon=True)
        child.start()
        child.join(60)
    assert child.exitcode == 0


@pytest.mark.parametrize("make", KINDS)
def test_async_with_closes_and_human_moves_can_be_awaited(make, engine):
    async def main():
        async with make() as shared:
            return shared, await shared.human_moves_async(Board(), 1500)

    shared, moves = asyncio.run(main())
    assert moves == engine.human_moves(Board(), 1500)
    with pytest.raises(EngineClosedError):
        shared.evaluate()


@pytest.fixture
def port(root):
    """That of the example server, which must end when it is asked to, and without a complaint."""
    with socket.create_server(("127.0.0.1", 0), backlog=256) as listener:
        command = [sys.executable, "-m", "uvicorn", "server:app", "--log-level", "warning"]
        command += ["--app-dir", root / "examples/python", "--fd", str(listener.fileno())]
        with subprocess.Popen(
            command, pass_fds=[listener.fileno()], stderr=subprocess.PIPE
        ) as server:
            try:
                # With the server's copy alone, a server that dies refuses its clients.
                number = listener.getsockname()[1]
                listener.close()
                yield number
                server.terminate()
                assert server.communicate(timeout=20)[1] == b""
            finally:
                server.kill()


def test_two_hundred_requests_at_once_all_end_rightly(port, engine, fens):
    async def get(leave_after=None, **query):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(f"GET /analyse?{urlencode(query)} HTTP/1.0\r\n\r\n".encode())
        try:
            head, body = (await asyncio.wait_for(reader.read(), leave_after)).split(b"\r\n\r\n")
            return int(head.split()[1]), json.loads(body)
        except asyncio.TimeoutError:
            return "left", None
        finally:
            writer.close()

    def request(index, fen):
        if index % 10 == 0:
            return get(depth=99, leave_after=0.1 + index / 500)
        if index % 10 == 1:
            return get(depth=99, timeout=0.1 + index / 500)
        # One that waited behind a search that nobody stopped would run out of time.
        return get(fen="nonsense" if index % 10 == 2 else fen, depth=5, timeout=20)

    async def main():
        assert (await get(depth=1, leave_after=60))[0] == 200
        return await asyncio.gather(*map(request, range(200), fens))

    answers = asyncio.run(main())
    assert [status for status, _ in answers] == ["left", 504, 400, *[200] * 7] * 20
    for (status, row), expected in zip(answers, engine.analyse_many(fens, depth=5), strict=True):
        assert status != 200 or row | {"time": 0} == expected.row() | {"time": 0}


def test_a_bad_pool_is_refused():
    for arguments in ({"size": 0}, {"hash_mb": -1}, {"nope": 1}):
        with pytest.raises(inlay.OptionError):
            Pool(**arguments)
