import pickle

import chess
import pytest

import inlay
from inlay import Board, Engine, MoveError, OptionError, PositionError, Score

MATE_IN_TWO = "7k/8/8/8/8/8/R7/1R2K3 w - - 0 1"
MATED = "rnb1kbnr/pppp1ppp/8/4p3/6Pq/5P2/PPPPP2P/RNBQKBNR w KQkq - 1 3"
CAN_CASTLE = "k7/8/8/8/8/8/8/4K2R w K - 0 1"


def test_a_mate_is_told_from_centipawns(engine):
    result = engine.analyse(MATE_IN_TWO, depth=8)
    assert (result.score, result.wdl) == (Score("white", mate=2), (1000, 0, 0))
    assert Board(MATE_IN_TWO).variation_san(result.pv).endswith("#")
    assert engine.analyse(MATE_IN_TWO, mate=2).score.mate == 2
    assert engine.analyse(depth=3).score.cp is not None


def test_a_finished_game_has_a_score_and_no_move(engine):
    result = engine.analyse(MATED, depth=5)
    assert (result.best_move, result.pv, result.score) == (None, [], Score("white", mate=0))
    assert [update.score for update in engine.analysis(MATED)] == [result.score]
    with pytest.raises(PositionError, match="no legal move"):
        engine.play(MATED, depth=1)


def test_a_result_does_not_depend_on_earlier_searches(engine, fens):
    first = engine.analyse(fens[20], depth=6)
    engine.analyse(fens[19], depth=7, multipv=3)
    assert engine.analyse(fens[20], depth=6) == first
    assert engine.analyse(fens[20], depth=6, clear=False).nodes != first.nodes


def test_lines_and_root_moves(engine):
    lines = engine.analyse(depth=4, multipv=3, root_moves=["a3", "h2h4"]).lines
    assert sorted(line.move for line in lines) == ["a2a3", "h2h4"]
    assert lines[0].score >= lines[1].score
    assert len(engine.analyse(depth=2).lines) == engine.options["MultiPV"] == 1
    assert len(Engine(multipv=4).analyse(depth=2).lines) == 4
    for moves in (["e5"], []):
        with pytest.raises(MoveError):
            engine.analyse(depth=1, root_moves=moves)


def test_limits(engine):
    assert engine.analyse(depth=5).depth == 5
    assert 4000 < engine.analyse(nodes=5e3).nodes < 6000
    assert engine.analyse(time=0.05).time >= 0.03
    assert engine.analyse(time=0).best_move
    assert engine.play(clock=0.2, increment=0.01) in Board().legal_moves
    assert engine.play(clock=-1) in Board().legal_moves


@pytest.mark.parametrize(
    "limits",
    [
        {},
        {"depth": 0},
        {"depth": 2**32 + 1},
        {"nodes": -1},
        {"nodes": "9"},
        {"time": -1},
        {"time": float("nan")},
        {"time": float("inf")},
        {"depth": 1, "multipv": 0},
    ],
)
def test_a_bad_limit_is_refused(engine, limits):
    with pytest.raises(OptionError):
        engine.analyse(**limits)


@pytest.mark.parametrize("kind", [Board, chess.Board])
def test_the_history_of_a_board_counts(engine, kind):
    board = kind("6k1/8/8/8/8/8/2Q5/RN2K3 w - - 0 1")
    for move in ["Nc3", "Kh8", "Nb1", "Kg8", "Nc3", "Kh8", "Nb1"]:
        board.push_san(move)
    result = engine.analyse(board, depth=4)
    assert result.best_move == "h8g8"
    assert abs(result.score.cp) < 10
    assert engine.analyse(board.fen(), depth=4).score < Score("black", cp=-100)


def test_castling_is_written_as_each_board_writes_it(engine):
    boards = [chess.Board(CAN_CASTLE, chess960=True), Board(CAN_CASTLE), CAN_CASTLE]
    moves = [engine.analyse(board, depth=2, root_moves=["O-O"]).best_move for board in boards]
    assert moves == ["e1h1", "e1g1", "e1g1"]
    results = engine.analyse_many(boards, depth=1, multipv=50)
    assert ["e1h1" in [line.move for line in one.lines] for one in results] == [True, False, False]


def test_an_analysis_deepens_to_the_result_of_analyse(engine):
    updates = list(engine.analysis(depth=6, multipv=2))
    assert [update.depth for update in updates] == [1, 2, 3, 4, 5, 6]
    assert updates[-1].lines == engine.analyse(depth=6, multipv=2).lines


def test_evaluate_and_explain(engine):
    fen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 0 1"
    score, terms = engine.evaluate(fen), engine.explain(fen)
    assert score < Score("black", cp=0)
    assert sum(term.net for term in terms.values()) > 0
    with pytest.raises(PositionError, match="king"):
        engine.evaluate("8/8/8/8/8/8/8/8 w")


def test_options_by_any_spelling():
    engine = Engine(hash_mb=2, move_overhead=50, chess960=True, evaluation="classic")
    engine.configure({"Threads": "2", "Clear Hash": None}, UCI_ShowWDL=1)
    changed = {
        option.name: engine.options[option.name]
        for option in inlay.list_options()
        if option.kind != "button" and engine.options[option.name] != option.default
    }
    assert changed == {
        "Hash": 2,
        "Threads": 2,
        "Move Overhead": 50,
        "UCI_Chess960": True,
        "UCI_ShowWDL": True,
        "Evaluation": "Classic",
    }
    assert engine.analyse(depth=6).best_move
    assert pickle.loads(pickle.dumps(engine)).options == engine.options


def test_every_option_takes_its_default(engine):
    before = dict(engine.options)
    engine.configure({option.name: None for option in inlay.list_options()})
    assert engine.options == before
    assert pickle.loads(pickle.dumps(Engine(), protocol=0)).options == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"hsah": 1}, "no option 'hsah'.*Hash"),
        ({"hash_mb": 0}, "Hash must be"),
        ({"threads": 1.5}, "Threads must be"),
        ({"evaluation": "magic"}, "Network, Classic"),
        ({"eval_file": "no/such.nnue"}, "can't be read.*no/such.nnue"),
    ],
)
def test_a_bad_option_names_its_cause(options, cause):
    with pytest.raises(OptionError, match=cause):
        Engine(**options)
