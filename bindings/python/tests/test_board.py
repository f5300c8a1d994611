import copy
import pickle
import random
from xml.etree import ElementTree

import chess
import chess.variant
import pytest

from inlay import Board, InputError, MoveError, PositionError

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]


def after(moves):
    board = Board()
    for move in moves:
        board.push(move)
    return board


@pytest.mark.parametrize("seed", range(200))
def test_random_games_agree_with_python_chess(seed):
    dice = random.Random(seed)
    number = dice.randrange(960) if seed % 2 else None
    ours = Board() if number is None else Board.from_chess960(number)
    theirs = chess.Board() if number is None else chess.Board.from_chess960_pos(number)
    fens = []
    while not theirs.is_game_over():
        fens.append(theirs.fen())
        assert (ours.fen(), ours.is_check()) == (fens[-1], theirs.is_check())
        assert sorted(ours.legal_moves) == sorted(move.uci() for move in theirs.legal_moves)
        move = dice.choice([*theirs.generate_castling_moves()] or [*theirs.legal_moves])
        assert ours.san(move) == theirs.san(move)
        assert ours.push(theirs.san(move)) == move.uci()
        theirs.push(move)
    assert ours.is_game_over()
    assert ours.outcome().result == theirs.result()
    assert Board(theirs).moves == ours.moves
    while fens:
        assert ours.pop() == theirs.pop().uci()
        assert ours.fen() == fens.pop()


def test_perft():
    assert [Board(KIWIPETE).perft(depth) for depth in range(4)] == [1, 48, 2039, 97862]


def test_outcomes():
    mate = after(["f3", "e5", "g4", "Qh4#"]).outcome()
    assert (mate.reason, mate.winner, mate.result) == ("checkmate", "black", "0-1")
    assert Board("7k/5Q2/8/8/8/8/8/K7 b").outcome().reason == "stalemate"
    assert Board("7k/8/8/8/8/8/8/KN6 b").outcome().reason == "insufficient material"
    assert Board("7k/8/8/8/8/8/8/KR6 b - - 150 99").outcome().reason == "seventy-five moves"
    assert Board("7k/8/8/8/8/8/8/KR6 b - - 100 99").outcome(claim_draw=True).reason == "fifty moves"
    assert after(SHUFFLE * 2).outcome() is None
    assert after(SHUFFLE * 2).outcome(claim_draw=True).reason == "threefold repetition"
    assert after(SHUFFLE * 4).outcome().result == "1/2-1/2"


@pytest.mark.parametrize(
    ("position", "cause"),
    [
        ("8/8/8/8/8/8/8/K7 w - - 0 1", "king"),
        ("", "empty"),
        ("4k3/8/8/8/8/8/8/4K3 w\0 - - 0 1", "side to move"),
        ("\udc80", "8/8|piece|letter|board"),
        (None, "a position is"),
        (chess.variant.AtomicBoard(), "atomic"),
    ],
)
def test_a_bad_position_names_its_cause(position, cause):
    with pytest.raises(PositionError, match=cause):
        Board(position)


@pytest.mark.parametrize("move", ["e5", "e2e5", "", "e4\0", "Z9", None, "e4 e5"])
def test_a_bad_move_changes_nothing(move):
    board = Board()
    with pytest.raises(MoveError):
        board.push(move)
    assert (board, board.moves) == (Board(), [])


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Board().pop(),
        lambda: Board().perft(-1),
        lambda: Board().outcome_on_time("grey"),
        lambda: Board().piece_at("i9"),
        lambda: Board.from_chess960(2**32),
    ],
)
def test_other_bad_input_is_a_value_error(mistake):
    with pytest.raises(InputError):
        mistake()


@pytest.mark.parametrize("line", [f"{KIWIPETE}\r\n", f"\ufeff{KIWIPETE}", f"  {KIWIPETE};"])
def test_a_line_of_a_file_is_a_fen(line):
    assert Board(line).fen() == KIWIPETE


@pytest.mark.parametrize(
    "twin_of", [Board, copy.copy, copy.deepcopy, lambda board: pickle.loads(pickle.dumps(board))]
)
def test_a_copy_has_a_history_of_its_own(twin_of):
    board = Board.from_chess960(518)
    board.push("e4")
    twin = twin_of(board)
    assert (twin.fen(), twin.chess960, twin.pop()) == (board.fen(), True, "e2e4")
    assert board.moves == ["e2e4"]


def test_a_python_chess_board_that_was_changed_by_hand_is_taken_as_it_stands():
    theirs = chess.Board()
    theirs.push_san("e4")
    theirs.turn, theirs.ep_square = chess.WHITE, None
    assert Board(theirs).fen() == theirs.fen()


def test_text_and_picture():
    board = after(["e4"])
    assert board.variation_san("e7e5 g1f3") == "1... e5 2. Nf3"
    assert (board.piece_at("e4"), board.piece_at("e2")) == ("P", None)
    assert str(board) == str(chess.Board(board.fen()))
    picture = ElementTree.fromstring(board._repr_svg_())
    occupied = {square.get("transform") for square in picture if square.find("{*}g") is not None}
    assert len(occupied) == 32
    assert "translate(400 400)" in occupied


def test_rights_that_only_fit_chess960_need_a_choice(caplog):
    fen = "1r2k1r1/8/8/8/8/8/8/1R2K1R1 w KQkq - 0 1"
    with pytest.raises(PositionError, match="chess960=True"):
        Board(fen)
    assert Board(fen, chess960=True).fen() == Board(chess.Board(fen, chess960=True)).fen() == fen
    assert not caplog.text
    assert Board(fen, chess960=False).fen().endswith("w - - 0 1")
    assert "castling right" in caplog.text


def test_an_epd_line_sets_the_clocks():
    board = Board("7k/8/6K1/8/8/8/8/1R6 b - - hmvc 99; fmvn 70;")
    assert (board.halfmove_clock, board.fullmove_number) == (99, 70)


def test_a_draw_is_claimed_as_things_stand_or_with_a_move():
    board = after([*SHUFFLE, *SHUFFLE[:3]])
    assert [board.can_claim_draw(move) for move in (None, "e5", "Ng8")] == [False, False, True]
    board.push("Ng8")
    assert board.can_claim_draw()
    assert not board.is_game_over()


def test_a_flag_loses_as_python_chess_counts_mating_material():
    dice, draws = random.Random(1), 0
    for _ in range(3000):
        theirs = chess.Board(None)
        men = "Kk" + "".join(dice.choices("NBBnbbRrQqPp", k=dice.randrange(5)))
        for square, man in zip(dice.sample(range(8, 56), len(men)), men, strict=True):
            theirs.set_piece_at(square, chess.Piece.from_symbol(man))
        if theirs.is_valid() and not theirs.is_game_over():
            ours = Board(theirs)
            found = ours.outcome_on_time("white")
            winner = None if theirs.has_insufficient_material(chess.BLACK) else "black"
            assert (found.reason, found.winner, ours.outcome()) == ("timeout", winner, None)
            draws += winner is None
    assert draws > 100
    assert after(["f3", "e5", "g4", "Qh4#"]).outcome_on_time("black").winner == "black"
