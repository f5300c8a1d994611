"""The other ways to play."""

import copy
import logging
import multiprocessing
import os
import pickle
import shutil

import pytest

from inlay import STARTING_FEN, Board, Engine, InputError, Wdl


def test_the_tree_of_a_monte_carlo_search(engine):
    engine.analyse(depth=2)
    assert engine.tree() is None
    engine.configure(search="MCTS")
    result = engine.analyse(nodes=3000, multipv=2)
    root = engine.tree(depth=2)
    assert (root.move, root.fen) == (None, STARTING_FEN)
    best = root.children[0]
    assert best.move == result.best_move
    assert 0 < best.total < best.visits < root.visits
    board = Board(best.fen)
    board.push(best.children[0].move)
    assert (best.children[0].fen, best.children[0].children) == (board.fen(), [])


def test_zones(engine):
    chances = [(0, 400, 600), (0, 800, 200), (100, 800, 100), (200, 800, 0), (600, 400, 0)]
    assert [Wdl(*wdl).zone for wdl in chances] == [
        "Petrosian",
        "Capablanca-Petrosian",
        "Capablanca",
        "Capablanca-Tal",
        "Tal",
    ]
    assert engine.analyse("7k/8/8/8/8/8/R7/1R2K3 w", depth=4).zone == "Tal"


@pytest.mark.parametrize(
    "style", [{"variety": "Psychological"}, {"limit_strength": True, "elo": 800}]
)
def test_a_style_follows_its_seed_in_play_and_spares_analysis(fens, style):
    def moves(seed):
        engine = Engine(seed=seed, **style)
        return [engine.play(fen, nodes=500) for fen in fens[:20]]

    assert moves(1) == moves(1) != moves(2)
    engine, expected = Engine(**style), Engine().analyse_many(fens[:4], depth=6)
    engine.play(fens[0], depth=6)
    assert engine.analyse(fens[0], depth=6) == expected[0]
    assert list(engine.analysis(fens[1], depth=6))[-1].lines == expected[1].lines
    for workers in (1, 2):
        assert engine.analyse_many(fens[:4], depth=6, workers=workers) == expected


def test_to_give_a_rating_is_to_ask_for_it():
    def is_limited(engine):
        return pickle.loads(pickle.dumps(engine)).options["UCI_LimitStrength"]

    engine = Engine(elo=600)
    assert is_limited(engine)
    engine.configure(elo=None)
    assert not is_limited(engine)
    engine.configure({"UCI_Elo": 900})
    assert is_limited(engine)
    assert not is_limited(Engine(limit_strength=False, elo=600))


def first_moves(engine):
    return " ".join(engine.play(depth=2) for _ in range(12))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("get", [lambda engine: engine, copy.copy, lambda _: Engine(elo=600)])
def test_forked_workers_play_different_games(get):
    engine, context = Engine(elo=600), multiprocessing.get_context("fork")
    games = context.Queue()
    for _ in range(3):
        worker = context.Process(target=lambda: games.put(first_moves(get(engine))))
        worker.start()
        worker.join()
    assert len({games.get(timeout=60) for _ in range(3)}) == 3


def test_the_book_is_played_and_never_analysed(data):
    engine = Engine(own_book=True, book_file=data / "books/lasker-trap.bin")
    board = Board()
    board.push("d4")
    assert [entry.move for entry in engine.book_moves(board)] == ["d7d5"]
    assert engine.play(board, depth=1) == "d7d5"
    expected = Engine().analyse(board, depth=3)
    assert engine.analyse(board, depth=3) == expected
    for workers in (1, 2):
        assert engine.play(board, depth=1) == "d7d5"
        assert engine.analyse_many([board], depth=3, workers=workers) == [expected]


def test_the_book_learns(tmp_path, caplog):
    options = {"book_learning_file": tmp_path / "lessons", "book_alpha": 50}
    engine, board = Engine(**options), Board()
    move = board.push(engine.book_moves()[0].move)
    with pytest.raises(InputError):
        engine.learn(board, "white")
    engine.learn(board, "white", "1-0")

    games = tmp_path / "games.pgn"
    games.write_text(f'[White "Inlay 1"]\n\n1. {move} 0-1\n\n[White "?"]\n\n1. Ke2 1-0')
    assert engine.learn_pgn(games, "inlay") == 1
    assert "left out" in caplog.text
    [entry] = [entry for entry in Engine(**options).book_moves() if entry.move == move]
    assert (entry.wins, entry.draws, entry.losses, entry.q) == (1, 0, 1, -0.25)


def test_tablebases(data, tmp_path, caplog):
    caplog.set_level(logging.WARNING)
    engine = Engine(syzygy_path=data / "syzygy")
    [result] = engine.analyse_many(["4k3/4r3/8/8/8/8/8/K2Q4 w"], depth=3, workers=2)
    assert (result.tablebase_hits > 0, result.wdl.win, caplog.text) == (True, 1000, "")

    shutil.copy(data / "syzygy/KQvK.rtbw", tmp_path)
    (tmp_path / "KRvK.rtbw").write_bytes(bytes(80))
    engine.configure(syzygy_path=tmp_path)
    assert "KRvK.rtbw" in caplog.text
