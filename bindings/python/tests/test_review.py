import io
import json
import shutil
from pathlib import Path

import chess.pgn
import pytest

import inlay
from inlay import Score, read_pgn, review
from inlay._review import command, scales
from inlay._review.formats import FORMATS

SCHOLAR = """[White "Ann"]\n[Black "Bob"]\n
1. e4 {[%eval 9.9] [%clk 0:03:00] Mine} e5 (1... c5) 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n"""


def game_of(text):
    return next(read_pgn(io.StringIO(text)))


@pytest.fixture(scope="module")
def scholar():
    return review(game_of(SCHOLAR), depth=5)


def test_allowing_mate_is_a_blunder(scholar):
    blunder, mate = scholar.moves[-2:]
    assert (blunder.number, blunder.side, blunder.san) == (3, "black", "Nf6")
    assert (blunder.judgement, blunder.score) == ("blunder", Score("black", mate=-1))
    assert (mate.best_move, mate.score, mate.cp_loss) == ("h5f7", Score("white", mate=1), 0)
    assert (scholar.black.name, scholar.black.blunders) == ("Bob", 1)
    assert 0 < scholar.black.accuracy < scholar.white.accuracy <= 100


def test_the_played_move_never_outscores_the_best(data):
    games = [game for path in sorted((data / "pgn").glob("*.pgn")) for game in read_pgn(path)]
    for game in games:
        verdict = review(game, depth=2)
        assert [move.move for move in verdict.moves] == game.moves
        for move in verdict.moves:
            assert move.score <= move.best_score
            assert move.best_move != move.move or move.cp_loss == move.chance_loss == 0
        theirs = chess.pgn.read_game(io.StringIO(verdict.pgn()))
        assert (theirs.errors, inlay.Board(theirs.end().board())) == ([], game.end())


def test_stalemating_throws_a_win_away():
    [move] = review(game_of('[FEN "7k/8/6K1/8/8/8/8/5Q2 w - - 0 1"]\n1. Qf7 *'), depth=3).moves
    assert (move.best_san, move.score, move.cp_loss) == ("Qf8#", Score("white", cp=0), 1000)


def test_the_scales():
    chances = [scales.chances(Score("white", cp=cp)) for cp in (-5000, -300, 0, 100, 300, 5000)]
    assert list(map(round, chances)) == [0, 23, 50, 62, 77, 100]
    mated = Score("white", mate=0)
    assert (scales.chances(mated), scales.chances(mated.black())) == (0, 100)
    assert (scales.accuracy([0, 0]), scales.accuracy([0, 20])) == (100, 50)


def test_python_chess_games_and_boards_are_reviewed_alike(scholar):
    theirs = chess.pgn.read_game(io.StringIO(SCHOLAR))
    assert review(theirs, depth=5).pgn() == scholar.pgn()
    assert (
        review(theirs.end().board(), depth=5, engine=inlay.Engine(threads=2)).moves == scholar.moves
    )


def test_a_game_without_moves():
    verdict = review(inlay.Board(), depth=1)
    assert (verdict.moves, verdict.white.accuracy) == ([], None)
    assert game_of(verdict.pgn()).moves == []


def test_the_annotated_game_keeps_its_own_notes(scholar):
    nodes = list(chess.pgn.read_game(io.StringIO(scholar.pgn())).mainline())
    assert (nodes[0].clock(), nodes[0].variations[1].san()) == (180, "c5")
    assert nodes[0].eval().white().score() == 990
    assert nodes[1].eval().black().score() == scholar.moves[1].score.cp
    assert (nodes[5].nags, nodes[5].eval().white().mate()) == ({chess.pgn.NAG_BLUNDER}, 1)
    assert nodes[4].variations[1].san() == scholar.moves[5].best_san
    assert "Mine" in scholar.pgn()


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.pgn").write_text(f"{SCHOLAR}\n1. e4 Ke7 *\n\n{SCHOLAR}")

    def run(arguments):
        return command.main(["--depth", "5", *arguments.split()]), *capsys.readouterr()

    return run


def test_the_command_reports_a_bad_game_and_reviews_the_rest(run, scholar, tmp_path):
    status, printed, said = run("games.pgn")
    assert (status, printed) == (1, scholar.pgn() * 2)
    assert "game 2, line 6" in said
    assert "Bob: accuracy" in said
    assert run("games.pgn --game 3 -q -o out.json") == (0, "", "")
    written = json.loads((tmp_path / "out.json").read_text())
    assert (written["version"], written["games"]) == (1, [scholar.to_dict()])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("games.pgn -o ./games.pgn", "would replace"),
        ("games.pgn -o out.doc", "--format"),
        ("games.pgn -o nowhere/out.html", "doesn't exist"),
        ("absent.pgn -o out.html", "absent.pgn"),
        ("games.pgn --game 9 -o out.html", "no game 9"),
        ("games.pgn --nodes 0 -o out.html", "nodes must be"),
        ("games.pgn --option Hash=x", "Hash must be"),
    ],
)
def test_the_command_refuses_and_writes_nothing(run, tmp_path, arguments, cause):
    status, printed, said = run(arguments)
    assert (status > 0, printed) == (True, "")
    assert cause in said
    assert [path.name for path in tmp_path.iterdir()] == ["games.pgn"]


def test_ctrl_c_keeps_the_finished_games(run, tmp_path, monkeypatch, scholar):
    def review_once(*_, **__):
        if not verdicts:
            raise KeyboardInterrupt
        return verdicts.pop()

    verdicts = [scholar]
    monkeypatch.setattr(command, "review", review_once)
    assert run("games.pgn -o out.json")[0] == 130
    assert len(json.loads((tmp_path / "out.json").read_text())["games"]) == 1


def test_a_second_review_replaces_the_first(scholar):
    assert review(game_of(scholar.pgn()), depth=5).pgn() == scholar.pgn()


def test_all_that_the_user_wrote_survives_two_reviews(data):
    [game] = read_pgn(data / "review/own-notes.pgn")
    first = review(game, depth=1).pgn()
    second = review(game_of(first), depth=5).pgn()
    assert second == review(game, depth=5).pgn() != first
    tags = (data / "review/own-notes.pgn").read_text().split("\n\n")[0].splitlines()
    for own in (*tags, "{[%eval 0.17,38] [%clk 0:01:00]}", "{[%eval 0.3]}", "{[%eval 1.2,30]}"):
        assert own in " ".join(second.split())


def test_a_variation_added_to_a_review_survives_the_next(scholar):
    edited = scholar.pgn().replace("4. Qxf7#", "(3... a6 4. Qxf7#) 4. Qxf7#")
    again = " ".join(review(game_of(edited), depth=5).pgn().split())
    assert "(3... a6 4. Qxf7#)" in again
    assert again.count(f"(3... {scholar.moves[5].best_san}") == 1


def test_a_python_chess_game_keeps_its_notes():
    text = "{Hi} 1. e4 $1 {[%clk 0:01:00]} ({or} 1. d4 d5 (1... f5 {Dutch})) (1. c4) e5 *"
    theirs = chess.pgn.read_game(io.StringIO(text))
    assert review(theirs, depth=2).pgn() == review(game_of(text), depth=2).pgn()


def test_a_review_takes_the_choice_of_variant():
    fen = "4rkr1/4p1p1/8/8/8/8/8/5KR1 w K - 0 1"
    theirs = chess.pgn.read_game(io.StringIO(f'[FEN "{fen}"]\n\n1. Rg2 *'))
    with pytest.raises(inlay.PositionError, match="chess960=True"):
        review(fen, depth=2)
    assert review(fen, depth=2, chess960=True).to_dict()["start"] == fen
    verdict = review(theirs, depth=2, chess960=True)
    assert verdict.moves[0].best_san == "O-O#"
    assert f'[FEN "{fen}"]' in verdict.pgn()


def test_a_draw_that_can_be_claimed_is_a_draw():
    verdict = review(game_of("Nf3 Nf6 Ng1 Ng8 " * 100), depth=1)
    assert {move.score.cp for move in verdict.moves[7:]} == {0}


def test_a_review_is_at_full_strength_whatever_the_level(scholar):
    for threads in (1, 2):
        weak = inlay.Engine(uci_limitstrength=True, uci_elo=800, threads=threads)
        assert review(scholar.game, depth=5, engine=weak).moves == scholar.moves


def test_a_tablebase_result_is_no_number_of_pawns(data):
    engine = inlay.Engine(syzygy_path=str(data / "syzygy"))
    game = game_of('[FEN "8/8/8/4k3/8/8/8/R3K3 w - - 0 1"] 1. Ra4 Kd5 2. Rd4+ Kxd4 *')
    verdict = review(game, depth=2, engine=engine)
    text = " ".join(verdict.pgn().split())
    assert "1. Ra4 {[%inlay TB win]} 1... Kd5 {[%inlay TB win]} 2. Rd4+ $4 {[%eval 0.00]" in text
    assert "was best (TB win)" in text
    assert verdict.to_dict()["moves"][1]["score"]["tablebase"] == "loss"
    assert '"score":"TB win"' in verdict.html()
    assert review(game_of(verdict.pgn()), depth=2, engine=engine).pgn() == verdict.pgn()


def test_a_game_without_moves_has_the_score_of_its_position():
    verdict = review("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", depth=3)
    assert (verdict.start_score, verdict.start_line) == (Score("white", mate=1), ["a1a8"])
    assert verdict.to_dict()["start_score"]["mate"] == 1
    assert "{[%eval #1]}" in verdict.pgn()
    assert review(game_of(verdict.pgn()), depth=3).pgn() == verdict.pgn()


def test_a_review_by_release_0_1_0_is_replaced_whole():
    old = """[Annotator "Inlay 0.1.0"] 1. e4 {[%eval 0.30]} e5 2. Bc4 Nc6 3. Qh5 Nf6 $4
    {[%eval #1] Blunder. g6 was best (-0.20).} (3... a6) (3... g6 4. Qf3 Nf6) 4. Qxf7# 1-0"""
    new = " ".join(review(game_of(old), depth=5).pgn().split())
    assert "(3... a6)" in new and "(3... g6 4. Qf3 Nf6)" not in new
    assert new.count("Blunder.") == new.count("$4") == 1


def test_json_of_release_0_1_0_is_known_and_its_fields_stay(run, tmp_path):
    stored = Path(__file__).with_name("review-0.1.0.json")
    [old] = json.loads(stored.read_text())["games"]
    assert FORMATS["json"].count(stored, None) == 1
    output = Path(shutil.copy(stored, tmp_path))
    assert run(f"games.pgn --game 1 -o {output.name}")[0] == 0
    [new] = json.loads(output.read_text())["games"]
    for before, now in (
        (old, new),
        (old["white"], new["white"]),
        (old["moves"][5], new["moves"][5]),
    ):
        assert all(type(now[name]) is type(value) for name, value in before.items())


def test_stop_and_close_end_a_review(scholar):
    for threads in (1, 2):
        engine = inlay.Engine(threads=threads)
        for end, error in (
            (engine.stop, inlay.StoppedError),
            (engine.close, inlay.EngineClosedError),
        ):
            with pytest.raises(error):
                review(scholar.game, depth=5, engine=engine, progress=lambda *_, end=end: end())
