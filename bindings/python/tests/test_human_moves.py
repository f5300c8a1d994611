import chess
import pytest

from inlay import Board, OptionError, Pool


def test_each_legal_move_has_a_probability(engine, fens):
    for fen in [*fens[::20], "7k/6Q1/6K1/8/8/8/8/8 b - - 0 1"]:
        moves = engine.human_moves(fen, 1400)
        assert sorted(moves) == sorted(Board(fen).legal_moves)
        assert list(moves.values()) == sorted(moves.values(), reverse=True)
        assert sum(moves.values()) == pytest.approx(1 if moves else 0)


def test_people_take_a_queen_back_and_the_rating_counts(engine):
    board = chess.Board()
    for san in ["e4", "e5", "Qh5", "Nc6", "Qxe5+"]:
        board.push_san(san)
    weak, strong = (engine.human_moves(board, rating) for rating in (600, 2400))
    assert strong["c6e5"] > weak["c6e5"] > 0.3
    assert Pool(1).human_moves(board, 600) == weak


def test_castling_is_written_as_the_board_writes_it(engine):
    fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1"
    assert "e1h1" in engine.human_moves(fen, 1500, chess960=True)
    assert "e1g1" in engine.human_moves(fen, 1500)


@pytest.mark.parametrize("rating", [599, 2851, 2**32 + 1500, "1500", None])
def test_a_bad_rating_is_named(engine, rating):
    with pytest.raises(OptionError, match="rating must be a whole number from 600 to 2850"):
        engine.human_moves(Board(), rating)
