"""Interruptions, misuse and leaks."""

import gc
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from inlay import Board, Engine, EngineBusyError, EngineClosedError

# Each would run for days.
ENDLESS = [
    "engine.analyse(depth=99)",
    "list(engine.analysis())",
    "engine.analyse_many([inlay.STARTING_FEN] * 9, depth=99, workers=1)",
    "engine.analyse_many([inlay.STARTING_FEN] * 9, depth=99, workers=2)",
    "inlay.Board().perft(14)",
    "next(engine.analyse_iter([inlay.STARTING_FEN] * 9, depth=99, workers=2))",
    "inlay.Pool(1).analyse(depth=99)",
]
INTERRUPTED = """
import signal, threading, inlay
signal.signal(signal.SIGINT, signal.default_int_handler)
engine = inlay.Engine(threads=2)
try:
    print("begun", flush=True)
    {}
except KeyboardInterrupt:
    print(engine.analyse(depth=2).depth)
    for thread in set(threading.enumerate()) - {{threading.current_thread()}}:
        thread.join()
"""


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_stops_a_call_and_leaves_the_engine_usable(call):
    command = [sys.executable, "-c", INTERRUPTED.format(call)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "begun\n"
            time.sleep(0.2)
            child.send_signal(signal.SIGINT)
            assert (child.communicate(timeout=60)[0], child.returncode) == ("2\n", 0)
        finally:
            child.kill()


def test_a_program_ends_though_its_analysis_is_running():
    script = "import inlay; analysis = inlay.Engine(threads=2).analysis(); next(analysis)"
    ended = subprocess.run(
        [sys.executable, "-c", script], timeout=60, capture_output=True, check=False
    )
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize("workers", [1, 2])
def test_an_exception_in_a_callback_reaches_the_caller(engine, fens, workers):
    with pytest.raises(ZeroDivisionError):
        engine.analyse_many(fens, depth=2, workers=workers, progress=lambda *_: 1 / 0)
    with pytest.raises(EngineBusyError):
        engine.analyse_many(fens, depth=2, workers=workers, progress=lambda *_: engine.clear())
    assert engine.analyse(depth=2).depth == 2


def test_an_analysis_holds_the_engine_until_it_is_left(engine):
    with engine.analysis() as analysis:
        next(analysis)
        with pytest.raises(EngineBusyError):
            engine.evaluate()
    for update in engine.analysis():
        if update.depth >= 3:
            break
    assert engine.analyse(depth=2).depth == 2


def test_a_closed_engine_refuses_work():
    engine = Engine()
    analysis = engine.analysis()
    engine.close()
    engine.close()
    for work in (lambda: list(analysis), engine.evaluate, engine.explain, engine.analysis):
        with pytest.raises(EngineClosedError):
            work()


def test_threads_that_share_an_engine_get_results_or_errors(engine):
    expected, endings, refused = engine.analyse(depth=5), [], threading.Event()

    def work():
        while True:
            try:
                endings.append(engine.analyse(depth=5) == expected)
            except EngineBusyError:
                refused.set()
                time.sleep(0.001)
            except EngineClosedError:
                return endings.append("closed")

    threads = [threading.Thread(target=work) for _ in range(4)]
    for thread in threads:
        thread.start()
    assert refused.wait(60)
    time.sleep(0.2)
    engine.close()
    for thread in threads:
        thread.join()
    assert endings.count("closed") == 4
    assert False not in endings


def growth(work, calls):
    """The bytes by which the process grows over so many calls, once it is warm."""

    def resident_after(count):
        for index in range(count):
            work(index)
        gc.collect()
        return psutil.Process().memory_info().rss

    warm = resident_after(calls // 20)
    return resident_after(calls) - warm


def test_memory_stays_flat_over_a_hundred_thousand_calls(fens):
    # The smallest profile, because each search clears its tables.
    engine = Engine(hash_mb=1, profile="Tiny")
    calls = [
        lambda fen: engine.analyse(fen, depth=1),
        lambda fen: engine.play(Board(fen), depth=1),
        engine.evaluate,
        lambda fen: engine.evaluate_many([fen, "bad"], return_errors=True),
        lambda fen: engine.analyse_many([fen], depth=1),
    ]
    # Off the main thread no call waits for a new thread, which a busy machine is slow to run.
    with ThreadPoolExecutor(1) as pool:
        grown = pool.submit(growth, lambda index: calls[index % 5](fens[index % 21]), 100_000)
    assert grown.result() < 1 << 20


def test_dropped_engines_and_their_threads_are_freed():
    assert growth(lambda _: list(Engine(hash_mb=1).analysis(depth=2)), 200) < 4 << 20
