"""What `play` says beside its move."""

import json
import pickle

from inlay import Board, Engine, Game

LOST = "7k/R7/8/8/8/8/8/KR6 b - - 0 1"


def test_a_decision_is_its_move_and_has_a_score(engine):
    decision = engine.play("6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1", depth=4)
    assert (decision, json.dumps(decision)) == ("d1d8", '"d1d8"')
    assert (decision.score.mate, decision.wdl.win, decision.ponder) == (1, 1000, None)
    assert pickle.loads(pickle.dumps(decision)).score == decision.score

    board, decision = Board(), engine.play(depth=8)
    board.push(decision)
    assert decision.ponder in board.legal_moves
    assert not any([decision.resigns, decision.offers_draw, decision.accepts_draw])


def test_it_resigns_at_the_second_hopeless_turn(engine):
    board = Board(LOST)
    first = engine.play(board, depth=10)
    board.push(first)
    board.push("Rc1")
    second = engine.play(board, depth=10)
    assert (first.resigns, second.resigns, second.accepts_draw) == (False, True, True)
    assert second in board.legal_moves


def test_it_claims_a_draw_when_it_is_worse(engine):
    assert engine.play(LOST.replace("0 1", "99 80"), depth=8).claims_draw
    assert not engine.play(LOST, depth=8).claims_draw


def test_an_engine_that_plays_both_sides_resigns(engine):
    board = Board(LOST)
    board.push(engine.play(board, depth=10))
    board.push(engine.play(board, depth=10, root_moves=["Rc1"]))
    assert engine.play(board, depth=10).resigns


def test_a_book_move_has_no_score(data):
    engine = Engine(own_book=True, book_file=data / "books/performance.bin")
    book, searched = engine.play(depth=2), engine.play(LOST, depth=2)
    assert (book.from_book, book.score, book.wdl) == (True, None, None)
    assert not searched.from_book and searched.score.side == "black"


def test_a_game_is_the_position_at_its_end(engine):
    board = Board()
    for move in ("f3", "e5", "g4"):
        board.push(move)
    assert engine.play(Game(board), depth=3) == "d8h4"
    assert Board(Game(board)).moves == board.moves
    assert board.outcome_on_time(False) == board.outcome_on_time("black")
