"""Every call that takes a FEN asks for its variant, and tells its repairs."""

import logging
import pickle

import chess
import chess.pgn
import pytest

from inlay import Board, Engine, Game, InputError, PositionError, Tablebases, review

MATE_BY_CASTLING = "4rkr1/4p1p1/8/8/8/8/8/5KR1 w K - 0 1"
CALLS = {
    "analyse": lambda engine, fen, **how: engine.analyse(fen, depth=2, **how),
    "analysis": lambda engine, fen, **how: list(engine.analysis(fen, depth=2, **how)),
    "play": lambda engine, fen, **how: engine.play(fen, depth=2, **how),
    "evaluate": Engine.evaluate,
    "explain": Engine.explain,
    "book_moves": Engine.book_moves,
    "evaluate_many": lambda engine, fen, **how: engine.evaluate_many([Board(), fen], **how),
    "analyse_many": lambda engine, fen, **how: engine.analyse_many([fen], depth=2, **how),
    "workers": lambda engine, fen, **how: engine.analyse_many([fen], depth=2, workers=2, **how),
}


@pytest.fixture(params=CALLS)
def call(request):
    return CALLS[request.param]


def test_the_variant_is_asked_for_and_taken(engine, call, caplog):
    expected = call(engine, chess.Board(MATE_BY_CASTLING, chess960=True))
    with pytest.raises(InputError, match="chess960=True"):
        call(engine, MATE_BY_CASTLING)
    assert call(Engine(), MATE_BY_CASTLING, chess960=True) == expected
    assert call(Engine(chess960=True), MATE_BY_CASTLING) == expected
    assert not caplog.records
    call(Engine(chess960=True), MATE_BY_CASTLING, chess960=False)
    call(pickle.loads(pickle.dumps(Engine(chess960=False))), MATE_BY_CASTLING)
    assert ["castling right" in record.message for record in caplog.records] == [True, True]


@pytest.mark.parametrize(
    ("rest", "words", "level"),
    [
        ("KQ - 0 1", "castling right", logging.WARNING),
        ("- e6 0 1", "en passant", logging.WARNING),
        ("- - 0 0", "move number", logging.WARNING),
        ("- -", "missing fields", logging.INFO),
    ],
)
def test_every_repair_is_told_once(engine, call, caplog, rest, words, level):
    caplog.set_level(logging.INFO, "inlay")
    call(engine, f"4k3/8/8/8/8/8/8/4K2R w {rest}")
    assert [(words in record.message, record.levelno) for record in caplog.records] == [
        (True, level)
    ]


def test_none_takes_the_choice_back():
    engine = Engine(chess960=True)
    assert engine.analyse(MATE_BY_CASTLING, depth=2).best_move == "f1g1"
    engine.configure(chess960=None)
    for unstated in (engine, Engine(chess960=None)):
        with pytest.raises(PositionError):
            unstated.evaluate(MATE_BY_CASTLING)


def test_no_position_of_a_real_game_loses_a_right_in_silence(engine, data):
    fens = []
    with (data / "pgn/cutechess-fischerrandom.pgn").open() as file:
        while game := chess.pgn.read_game(file):
            fens += [node.board().fen() for node in game.mainline() if node.board().castling_rights]
    results = engine.evaluate_many(fens, return_errors=True)
    assert fens
    for fen, result in zip(fens, results, strict=True):
        assert isinstance(result, PositionError) or Board(fen).fen() == fen


@pytest.mark.parametrize(
    ("chess960", "games", "words"),
    [(None, 0, "left out"), (True, 1, ""), (False, 1, "castling right")],
)
def test_learning_from_a_file_follows_the_option(tmp_path, caplog, chess960, games, words):
    (tmp_path / "games.pgn").write_text(f'[FEN "{MATE_BY_CASTLING}"]\n\n1. Rg2 1-0')
    engine = Engine(chess960=chess960, book_learning_file=tmp_path / "learned")
    engine.evaluate(Board())
    assert engine.learn_pgn(tmp_path / "games.pgn") == games
    assert [words in record.message for record in caplog.records] == [True] * bool(words)


def test_games_reviews_and_probes_take_the_choice(data):
    assert Game(MATE_BY_CASTLING, chess960=True).root().chess960
    assert review(MATE_BY_CASTLING, engine=Engine(chess960=True), depth=1).game.root().chess960
    tables, fen = Tablebases(data / "syzygy"), "4k3/8/8/8/8/8/8/5KR1 w K - 0 1"
    assert [tables.probe_wdl(fen, chess960=choice) for choice in (False, True)] == [2, None]
    assert tables.probe_dtz(fen, chess960=False) > 0
