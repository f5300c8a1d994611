import multiprocessing
import pickle
import weakref
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import chess
import pytest
from distributed import Client, LocalCluster

from inlay import BatchError, Board, Engine, PositionError, Result
from inlay._core import Core

NO_KING = "8/8/8/8/8/8/8/K7 w - - 0 1"


@pytest.fixture(scope="module")
def serial(fens):
    engine = Engine(hash_mb=2, evaluation="Classic")
    return [engine.analyse(fen, depth=4, multipv=2) for fen in fens]


def analyse(positions, threads=1, **how):
    engine = pickle.loads(pickle.dumps(Engine(hash_mb=2, threads=threads, evaluation="Classic")))
    return engine.analyse_many(positions, depth=4, multipv=2, **how)


def test_results_depend_on_neither_order_nor_workers(fens, serial):
    assert analyse(iter(fens)) == serial
    assert analyse(fens[::-1], threads=3) == serial[::-1]
    assert analyse(fens[7:40], threads=2, workers=1) == serial[7:40]
    assert analyse([]) == []


def test_executors_of_the_standard_library(fens, serial):
    with ThreadPoolExecutor(2) as threads:
        assert analyse(fens[:40], executor=threads) == serial[:40]
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as processes:
        assert analyse(map(Board, fens[:40]), executor=processes) == serial[:40]


def test_a_dask_cluster_gives_the_serial_results(fens, serial):
    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": "127.0.0.1:0"}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        Client(cluster) as client,
    ):
        positions = [*fens, NO_KING]
        results = analyse(positions, executor=client.get_executor(), return_errors=True)
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    assert results[:-1] == serial
    assert (type(results[-1]), results[-1].index) == (PositionError, len(fens))
    assert sum(tasks.values()) > 1


def test_evaluate_many_is_evaluate_for_each(engine, fens):
    scores = engine.evaluate_many(fens * 50)
    assert scores == [engine.evaluate(fen) for fen in fens] * 50
    assert [score.side for score in scores[:200]] == [Board(fen).turn for fen in fens]


def test_a_generator_may_give_one_board_again_and_again(engine):
    def walk(board):
        for move in ["e4", "d5", "exd5"]:
            board.push_san(move)
            yield board

    expected = [engine.evaluate(board) for board in walk(Board())]
    assert [score.side for score in expected] == ["black", "white", "black"]
    assert engine.evaluate_many(walk(Board())) == expected
    assert engine.evaluate_many(walk(chess.Board())) == expected


@pytest.mark.parametrize("bad", [NO_KING, "", "é", "\0", None, float("nan")])
def test_a_bad_position_loses_no_other_result(engine, fens, bad):
    with pytest.raises(BatchError, match="position 2: ") as raised:
        engine.evaluate_many([*fens[:2], bad, *fens[2:5]])
    failure = pickle.loads(pickle.dumps(raised.value))
    assert [error.index for error in failure.errors] == [2]
    assert failure.results[:2] + failure.results[3:] == engine.evaluate_many(fens[:5])

    results = engine.analyse_many([fens[0], bad, fens[1]], depth=1, return_errors=True)
    assert list(map(type, results)) == [Result, PositionError, Result]


def test_one_fen_is_not_a_batch_of_letters(engine, fens):
    with pytest.raises(PositionError, match="iterable of positions"):
        engine.evaluate_many(fens[0])


def test_progress(engine, fens, capsys):
    calls = []
    engine.analyse_many(fens, depth=1, progress=lambda *call: calls.append(call))
    assert calls == sorted(calls)
    assert (calls[0], calls[-1]) == ((1, 200), (200, 200))
    engine.evaluate_many(fens, progress=True)
    engine.evaluate_many(iter(fens), progress=True)
    bars = capsys.readouterr().err
    assert "200 of 200 positions" in bars
    assert "\r200 positions" in bars


@pytest.mark.parametrize("has_executor", [False, True])
def test_a_worker_keeps_its_engine_for_the_batch_and_no_longer(monkeypatch, fens, has_executor):
    made = []

    def make(settings):
        twin = Core(settings)
        made.append(weakref.ref(twin))
        return twin

    monkeypatch.setattr("inlay._twins.Core", make)
    with ThreadPoolExecutor(2) as threads:
        analyse(fens, workers=2, executor=threads if has_executor else None)
    assert 1 <= len(made) <= 2
    assert not any(twin() for twin in made)
