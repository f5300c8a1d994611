"""Flat rows, Arrow's arrays, and the lazy batch calls."""

import csv
import io
import json
import pickle
import queue
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, islice

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import inlay
from inlay import Board, EngineClosedError, PositionError, Score, StoppedError

BLACK_MATES = "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1"


def test_a_result_is_a_row(engine):
    result = engine.analyse(BLACK_MATES.removesuffix(" 0 1"), depth=3)
    expected = {"fen": BLACK_MATES, "side": "black", "best_move": "a8a1", "pv": "a8a1"}
    expected |= {"cp": None, "mate": 1, "white_mate": -1, "win": 1000, "depth": 3}
    assert expected.items() <= json.loads(json.dumps(result.row())).items()
    assert dict(pickle.loads(pickle.dumps(result))) == result.row()
    assert Score("black", cp=35).row() == {
        **dict.fromkeys(["mate", "tablebase", "white_mate"]),
        **{"side": "black", "cp": 35, "white_cp": -35},
    }


def test_a_row_has_the_position_after_a_board_s_moves(engine):
    board = Board.from_chess960(3)
    board.push("e4")
    assert engine.analyse(board, depth=1).fen == board.fen(shredder=True)
    assert [r["fen"] for r in engine.analyse_many([board, BLACK_MATES], depth=1)] == [
        board.fen(shredder=True),
        BLACK_MATES,
    ]


def test_results_are_a_table(engine, fens, tmp_path):
    results = engine.analyse_many([*fens[:5], BLACK_MATES], depth=3)
    pd.DataFrame(results).to_parquet(tmp_path / "labels.parquet")
    table = pd.read_parquet(tmp_path / "labels.parquet")
    assert list(table.best_move) == [result.best_move for result in results]
    assert list(table.cp[:5]) == [result.score.cp for result in results[:5]]
    assert list(np.array(results)) == results
    assert pa.Table.from_pylist(results).to_pylist() == list(map(dict, results))


def test_rows_have_one_shape(engine):
    results = engine.analyse_many(["junk", BLACK_MATES], depth=3, multipv=2, return_errors=True)
    bad, good, static = inlay.rows([*results, engine.evaluate()], multipv=3)
    assert list(bad) == list(good) == list(static)
    assert (bad["error"], good["error"]) == (str(results[0]), None)
    assert (good["move_2"], good["move_3"]) == (results[1].lines[1].move, None)
    assert static["cp"] == engine.evaluate().cp


def test_the_command_has_the_same_columns(engine, fens):
    arguments = ["analyse", "--file", "-", "--depth", "3", "--multipv", "2"]
    command, some = [sys.executable, "-m", "inlay_command", *arguments], [*fens[:9], BLACK_MATES]
    output = subprocess.check_output(command, input="\n".join(some), text=True, timeout=60)
    ours = inlay.rows(engine.analyse_iter(some, depth=3, multipv=2), multipv=2)
    for theirs, row in zip(csv.DictReader(io.StringIO(output)), ours, strict=True):
        cells = {name: "" if cell is None else str(cell) for name, cell in row.items()}
        assert (cells | {"time": theirs["time"]}).items() <= theirs.items()


def test_a_column_of_any_kind_is_a_batch(engine, fens):
    some, expected = fens[:4], engine.evaluate_many(fens[:4])
    array = pa.array(some)
    columns = [array, array.cast(pa.large_string()), array.dictionary_encode()]
    columns += [
        pa.chunked_array([some[:1], some[1:]]),
        pd.Series(some),
        pd.Series(some).to_numpy(str),
    ]
    for column in columns:
        assert engine.evaluate_many(column) == list(engine.evaluate_iter(column)) == expected
    assert engine.analyse(array[0], depth=2) == engine.analyse(some[0], depth=2)
    [error, _] = engine.analyse_many(pa.array([None, some[0]]), depth=1, return_errors=True)
    assert isinstance(error, PositionError)
    for table in (pa.table({"fen": array}), pd.DataFrame({"fen": some})):
        with pytest.raises(PositionError, match="one column"):
            engine.evaluate_many(table)


@pytest.mark.parametrize("workers", [1, 3])
def test_an_endless_stream_comes_in_order_and_leaves_the_engine_free(engine, fens, workers):
    before, expected = set(threading.enumerate()), engine.analyse_many(fens, depth=2)
    with engine.analyse_iter(cycle(fens), depth=2, workers=workers) as results:
        assert list(islice(results, 200)) == expected
        assert engine.analyse(fens[0], depth=2) == next(results)
    assert list(results) == []
    for thread in set(threading.enumerate()) - before:
        thread.join()


def test_a_stream_on_an_executor(engine, fens):
    with ThreadPoolExecutor(2) as threads:
        results = list(engine.analyse_iter(fens, depth=2, executor=threads, workers=2))
    assert results == engine.analyse_many(fens, depth=2)


@pytest.mark.parametrize("workers", [1, 2])
def test_a_stream_reads_only_so_far_ahead(engine, workers, monkeypatch):
    monkeypatch.setattr("inlay._many._LARGEST_LAZY_CHUNK", 4)
    read = count()
    results = engine.analyse_iter((BLACK_MATES for _ in read), depth=1, workers=workers)
    assert len(list(islice(results, 1000))) == 1000
    assert next(read) <= 1000 + 4 * inlay._many._MOST_CHUNKS * workers + 4


def test_a_stream_goes_on_after_a_bad_position(engine, fens):
    results = engine.analyse_iter([fens[0], "junk", fens[1]], depth=1)
    next(results)
    with pytest.raises(PositionError, match="position 1: "):
        next(results)
    assert [result.fen for result in results] == [fens[1]]


@pytest.mark.parametrize("workers", [1, 2])
def test_a_fault_of_the_source_comes_after_all_that_it_gave(engine, fens, workers):
    def source():
        yield from fens[:30]
        raise OSError("the disk has gone")

    results = []
    with pytest.raises(OSError, match="disk"):
        results.extend(engine.analyse_iter(source(), depth=1, workers=workers))
    assert len(results) == 30


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize(("end", "error"), [("stop", StoppedError), ("close", EngineClosedError)])
def test_the_engine_can_end_its_streams(engine, workers, end, error):
    results = engine.analyse_iter(cycle([inlay.STARTING_FEN]), depth=99, workers=workers)
    threading.Timer(0.05, getattr(engine, end)).start()
    with pytest.raises(error):
        next(results)


@pytest.mark.parametrize("workers", [None, 1, 2])
def test_a_source_that_blocks_holds_no_result_back(engine, fens, workers):
    feed = queue.Queue()
    source = iter(lambda: feed.get(timeout=30), None)
    lazy = engine.analyse_iter(source, depth=1, workers=workers)
    results = lazy if workers else engine.evaluate_iter(source)
    for burst in (1, 1, 30, 2):
        for fen in fens[:burst]:
            feed.put(fen)
        sides = [result["side"] for result in islice(results, burst)]
        assert sides == [Board(fen).turn for fen in fens[:burst]]
    feed.put(None)
    assert list(results) == []


def test_one_worker_reads_on_the_caller_s_thread(engine):
    database = sqlite3.connect(":memory:")
    cursor = database.execute("select ? union all select ?", [BLACK_MATES] * 2)
    assert len(list(engine.analyse_iter((fen for (fen,) in cursor), depth=1))) == 2
    database.close()


@pytest.mark.parametrize("cause", [KeyboardInterrupt, OSError])
def test_what_ends_a_batch_neither_hides_that_nor_loses_results(engine, fens, cause):
    def source():
        yield fens[0]
        raise cause

    for workers in (1, 2):
        results = engine.analyse_iter(source(), depth=1, workers=workers)
        for error in (cause, StoppedError, StoppedError):
            with pytest.raises(error):
                list(results)
    with pytest.raises(cause) as ended:
        engine.analyse_many(source(), depth=1)
    assert ended.value.results == engine.analyse_many(fens[:1], depth=1)


def test_scores_and_further_lines_are_columns(engine, fens):
    scores = engine.evaluate_many(fens[:3])
    assert list(pd.DataFrame(scores).cp) == [score.cp for score in scores]
    assert list(np.array(scores)) == list(pd.Series(scores)) == scores
    results = engine.analyse_many(fens[:3], depth=2, multipv=2)
    assert list(pd.DataFrame(results).move_2) == [result.lines[1].move for result in results]
    with pytest.raises(inlay.InputError, match="multipv=2"):
        list(inlay.rows(results))


def test_parts_with_and_without_a_mate_are_one_table(engine, tmp_path):
    schema = pa.schema({name: pa.from_numpy_dtype(kind) for name, kind in inlay.columns().items()})
    results = engine.analyse_many([Board(), BLACK_MATES, "junk"], depth=3, return_errors=True)
    for index, row in enumerate(inlay.rows(results)):
        assert all(type(row[name]) in (kind, type(None)) for name, kind in inlay.columns().items())
        pq.write_table(pa.Table.from_pylist([row], schema), tmp_path / f"{index}.parquet")
    assert list(pd.read_parquet(tmp_path).mate.fillna(0)) == [0, 1, 0]


def test_a_row_of_chess960_can_be_searched_again(engine):
    result = engine.analyse("rk2r3/pppppppp/8/8/8/8/PPPPPPPP/RK2R3 w EAea - 0 1", depth=1)
    assert engine.analyse(result.fen, depth=1) == result


@pytest.mark.parametrize("how", [{"depth": 11}, {"depth": 8, "multipv": 4}])
def test_a_long_search_after_a_brief_one_is_whole(engine, monkeypatch, how):
    monkeypatch.setattr(inlay._many, "_BRIEF_NODES", 3000)
    fens = [BLACK_MATES, "k7/8/8/8/8/8/8/K7 w - - 0 1", inlay.STARTING_FEN]
    *_, lazy = engine.analyse_iter((fen for fen in fens), **how)
    assert lazy == engine.analyse(fens[-1], clear=True, **how)
    assert lazy.nodes > 3000
