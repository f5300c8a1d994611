"""Verdicts, reasons and themes. No test here depends on an exact score."""

import io
import os
import shutil
import subprocess
import sys

import chess
import pytest
from conftest import ROOT, missing

import inlay
from inlay import _library, read_pgn, review

sys.path.insert(0, str(ROOT / "tools"))
from replay_reasons import is_true

GRAVE = ("mistake", "blunder")


def first_move(fen, moves, nodes=20_000):
    return review(next(read_pgn(io.StringIO(f'[FEN "{fen}"] {moves} *'))), nodes=nodes).moves[0]


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("missed-mate-1", "Misses mate in 1"),
        ("allows-mate-1", "Allows mate in 1, Re1#"),
        ("hangs-queen-won", "Hangs the queen to Rxd8"),
    ],
)
def test_a_beginners_fault_is_marked_in_a_decided_game(data, name, reason):
    verdict = review(next(read_pgn(data / f"review/{name}.pgn")), nodes=20_000)
    assert (verdict.moves[0].judgement in GRAVE, verdict.moves[0].reason) == (True, reason)
    assert verdict.white.accuracy <= 50


@pytest.mark.parametrize("nodes", [2000, 30_000])
def test_no_blunder_for_a_side_that_is_lost_or_an_ending_that_stays_drawn(data, nodes):
    saavedra, bishop, mated = (
        review(next(read_pgn(data / f"review/{name}.pgn")), nodes=nodes)
        for name in ("saavedra", "wrong-bishop-drop", "allows-mate-1")
    )
    assert saavedra.black.blunders == saavedra.white.blunders == mated.white.blunders == 0
    assert (bishop.moves[0].judgement, bishop.moves[0].merit) == (None, None)


@pytest.mark.parametrize(
    ("fen", "move"),
    [
        ("8/8/4k3/8/8/2N5/3N4/4K3 w", "Nd5"),
        ("8/8/4k3/7r/8/2B5/8/R3K3 w", "Kf2"),
        ("8/8/3bk3/8/8/8/8/R3K3 w", "Ra3"),
    ],
)
def test_material_that_could_not_win_is_no_loss(fen, move):
    assert first_move(fen, move).judgement not in GRAVE


@pytest.mark.parametrize(
    ("fen", "move", "reason"),
    [
        ("3qk3/pppp4/8/8/8/5N2/PP4PP/3Q1K2 w", "Nh4", "Hangs the knight to Qxh4"),
        ("r3k3/pp3ppp/2n5/3N4/8/8/PP3PPP/R5K1 b", "h6", "Allows a fork, Nc7+"),
        ("r3k3/pp3ppp/2n5/3N4/8/8/PP3PPP/R5K1 w", "h3", "Misses a fork, Nc7+"),
        ("2r3k1/5ppp/8/8/8/8/4RPPP/4R1K1 w", "h3", "Misses mate in 2"),
        ("7k/8/6K1/8/8/8/8/5Q2 w", "Qf7", "Gives stalemate"),
        ("4k3/pp3ppp/8/3n4/8/8/PP3PPP/3R2K1 w", "h3", "Misses Rxd5, which wins a knight"),
        ("r7/1P5k/8/8/8/8/8/6K1 w", "b8=Q", "Misses bxa8=Q, which gets a new queen"),
        ("5bk1/5pp1/4b2p/8/8/7P/5PP1/1RB1Q1K1 w", "Qxe6", "Loses the queen for"),
        ("4k3/8/8/8/3pP3/8/8/K7 b - e3 0 1", "Ke7", "Misses dxe3"),
        ("rn1qkb1r/2pppppp/R4n2/8/4P3/5Q2/1PPP1PPP/1NB1KBNR b Kkq - 0 6", "Rxa6", "Misses Nxa6"),
    ],
)
def test_a_reason_is_a_sentence_that_is_true_of_its_line(fen, move, reason):
    found = first_move(fen, move)
    assert found.reason.startswith(reason)
    lines = [found.move, *found.refutation], found.best_line
    assert is_true(found.reason, chess.Board(found.fen), *lines)


@pytest.mark.parametrize("nodes", [5000, 10_000, 15_000, 20_000, 100_000])
def test_a_capture_that_promotes_is_named_wherever_its_line_ends(nodes):
    found = first_move("r1bk1r2/ppp1P1Rp/8/8/1bB2n2/2N5/P2B4/R3K3 b Q - 0 22", "Ke8", nodes)
    assert found.reason.startswith(("Hangs the rook to exf8=Q", "Allows a promotion, exf8=Q"))
    lines = [found.move, *found.refutation], found.best_line
    assert is_true(found.reason, chess.Board(found.fen), *lines)


@pytest.mark.parametrize(
    "lie",
    [
        "Hangs the rook to Nc7+",
        "Allows a skewer, Nc7+",
        "Allows mate in 2",
        "Loses a pawn after Nc7+",
    ],
)
def test_the_replay_finds_a_false_reason_false(lie):
    board = chess.Board("r3k3/pp3ppp/2n5/3N4/8/8/PP3PPP/R5K1 b - - 0 1")
    lines = ["h7h6", "d5c7", "e8d7", "c7a8"], ["e8d7", "h2h3"]
    assert is_true("Allows a fork, Nc7+", board, *lines) and not is_true(lie, board, *lines)


@pytest.mark.parametrize("move", inlay.Board().legal_moves)
def test_no_first_move_loses_a_piece(move):
    found = first_move(inlay.STARTING_FEN, move, 200_000 if move in ("f2f3", "h2h4") else 10_000)
    assert not found.cause or (found.cause.material or 0) < 2
    assert found.cp_loss >= 50 * (None, "inaccuracy", *GRAVE).index(found.judgement)
    assert found.judgement != "blunder" or move == "g2g4"


@pytest.mark.parametrize(
    ("fen", "move"), [("7k/8/8/p6P/8/3B4/8/1K6 w", "Bh7"), ("4k3/8/r7/5P2/4K3/8/8/7R w", "f6")]
)
def test_an_ending_that_stays_drawn_is_not_marked(fen, move):
    assert first_move(fen, move).judgement is None


def test_a_distant_draw_is_not_named_by_how_it_ends():
    reason = first_move("4k3/8/4K3/4P3/8/8/8/8 w", "Kd5").reason
    assert reason == "Allows a draw" or reason.startswith("Misses")


@pytest.mark.parametrize(
    ("fen", "move", "piece"),
    [
        ("rn1qkbnr/ppp2p1p/3p2p1/4p3/2B1P1b1/2N2N2/PPPP1PPP/R1BQK2R w KQkq - 0 5", "Nxe5", "queen"),
        ("r3r1k1/pp3pbp/1qp3p1/2B5/2BP2b1/Q1n2N2/P4PPP/3R1K1R b - - 3 17", "Be6", "queen"),
        ("rn2kb1r/p3qppp/2p2n2/1p2p1B1/2B1P3/1QN5/PPP2PPP/R3K2R w KQkq - 0 10", "Nxb5", "knight"),
    ],
)
def test_famous_sacrifices_are_praised(fen, move, piece):
    assert first_move(fen, move, 50_000).praise == f"A sound sacrifice of the {piece}"


def test_an_offer_that_stands_is_praised_once():
    fen = "r1bqkb1r/pp1n1pp1/2p1pn1p/6N1/3P4/3B1N2/PPP2PPP/R1BQK2R w KQkq - 0 8"
    game = next(read_pgn(io.StringIO(f'[FEN "{fen}"] Nxe6 Qe7 O-O *')))
    assert review(game, nodes=20_000).moves[2].merit != "sacrifice"


@pytest.mark.parametrize(
    ("fen", "solution"),
    [
        ("6k1/5ppp/8/8/8/8/5PPP/R5K1 w", "a1a8"),
        ("r5k1/5ppp/8/8/8/8/1q1R1PPP/3R2K1 w", "d2d8 a8d8 d1d8"),
        ("r5k1/5ppp/8/8/8/8/3R1PPP/q2R2K1 w", "d2d8 a8d8 d1a1"),
    ],
)
def test_a_puzzle_runs_to_its_point_also_in_a_won_game(fen, solution):
    board = inlay.Board(fen)
    board.push("h3")
    assert [each.solution for each in inlay.puzzles(review(board, nodes=5000))] == [
        solution.split()
    ]


def test_a_mate_in_1_is_all_that_was_missed():
    move = first_move("3r2k1/5ppp/8/8/8/8/5PPP/3R2K1 w", "h3")
    assert move.missed_themes == ["mate", "backRankMate", "mateIn1"]


def test_a_line_that_is_cut_keeps_its_side():
    assert inlay.themes("3r3k/4P3/8/8/8/8/8/4R1K1 w", "e8=Q+ Rxe8") == ["promotion"]
    fen, line = "7k/P7/8/8/8/8/r7/6K1 w", "a8=Q+ Rxa8"
    assert inlay.themes(fen, line, side="white") == ["promotion"]
    assert inlay.themes(fen, line, side="black") == ["hangingPiece"]
    board = inlay.Board("6k1/P7/8/8/8/8/r7/6K1 b")
    board.push("Kh8")
    assert inlay.themes(board, line) == ["promotion"]


def test_the_strong_find_a_mate_in_1_no_less_often():
    board = inlay.Board("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - 0 30")
    board.push("h3")
    shares = [review(board, nodes=300, rating=elo).moves[0].found_by for elo in (1200, 1800, 2850)]
    assert shares == sorted(shares) and shares[0] > 0.5


def test_a_reason_is_data_too():
    move = first_move("r3k3/pp3ppp/2n5/3N4/8/8/PP3PPP/R5K1 b", "h6")
    assert (move.cause.kind, move.cause.theme, move.allowed_themes) == (
        "allowsTactic",
        "fork",
        ["fork"],
    )
    assert move.refutation[move.cause.ply] == "d5c7" and move.cause.material >= 2


def test_good_moves_are_noticed():
    sacrifice = first_move("5r1k/6pp/7N/3Q4/8/8/8/6K1 w", "Qg8+")
    assert (sacrifice.merit, sacrifice.praise) == ("sacrifice", "A sound sacrifice of the queen")
    only = first_move("r3k3/pp3ppp/2n5/3N4/8/8/PP3PPP/R5K1 w", "Nc7+")
    assert (only.merit, only.judgement) == ("onlyMove", None)
    assert first_move("4k3/pp3ppp/8/3n4/8/8/PP3PPP/3R2K1 w", "Rxd5").merit is None


def test_stronger_players_find_the_better_move_more_often():
    def reviewed(tags, **options):
        text = f'{tags} [FEN "r3k3/pp3ppp/2n5/3N4/8/8/PP3PPP/R5K1 w - - 0 1"] h3 *'
        return review(next(read_pgn(io.StringIO(text))), nodes=5000, **options)

    weak, strong = (reviewed(f'[WhiteElo "{elo}"] [BlackElo "1500"]') for elo in ("400", "2400?"))
    assert 0 < weak.moves[0].found_by < strong.moves[0].found_by <= 1
    assert weak.moves[0].difficulty.endswith("% of players rated 600 would have found Nc7+")
    assert reviewed('[WhiteElo "400"]', rating=2400).moves == strong.moves
    assert reviewed('[WhiteElo "?"] [BlackElo "1500"]').moves[0].difficulty is None
    assert weak.moves[0].difficulty in " ".join(weak.pgn().split())
    assert review(next(read_pgn(io.StringIO(weak.pgn()))), nodes=5000).pgn() == weak.pgn()
    with pytest.raises(inlay.OptionError, match="rating"):
        reviewed("", rating=0)


def test_no_move_is_best_that_the_next_search_refutes(data):
    game = list(read_pgn(data / "pgn/kasparov-deep-blue-1997.pgn"))[5]
    moves = review(game, nodes=5000).moves
    for move, reply in zip(moves, moves[1:], strict=False):
        mine, theirs = map(inlay._review.scales.chances, (move.score, reply.best_score))
        assert abs(mine + theirs - 100) < 10
    for move in filter(lambda move: move.judgement, moves):
        assert len(move.best_line) >= 6 and len(move.refutation) >= 3


@pytest.mark.parametrize(
    ("fen", "line", "themes"),
    [
        ("r3k3/8/8/3N4/8/8/8/6K1 w", "Nc7+ Kd7 Nxa8", ["fork"]),
        ("r3k3/8/8/3N4/8/8/8/6K1 w", "Nc7+", ["fork"]),
        ("r3k3/8/8/3Nb3/8/8/8/6K1 w", "Nc7+ Bxc7 Kg2", ["sacrifice"]),
        ("4k3/8/3p4/4n3/8/8/5P2/4R1K1 w", "f4 Kd7 fxe5", ["pin"]),
        ("q7/8/8/k7/8/8/8/1R4K1 w", "Ra1+ Kb6 Rxa8", ["skewer"]),
        ("4k3/1q6/8/8/4B3/8/8/4R1K1 w", "Bd5+ Kf8 Bxb7", ["discoveredAttack"]),
        ("4k3/8/8/3n4/8/8/8/3R2K1 w", "Rxd5", ["hangingPiece"]),
        ("4k3/8/8/8/8/1P6/b1P5/3K4 w", "Kc1 Kd7 Kb2 Kd6 Kxa2", ["trappedPiece"]),
        ("7k/P7/8/8/8/8/8/6K1 w", "a8=R+", ["promotion", "underPromotion"]),
        ("2r3k1/5ppp/8/8/8/8/4R3/4R1K1 w", "Re8+ Rxe8 Rxe8#", ["mate", "backRankMate", "mateIn2"]),
        ("6rk/6pp/7N/8/8/8/8/6K1 w", "Nf7#", ["mate", "smotheredMate", "mateIn1"]),
        ("r3k3/7p/8/3N4/8/8/8/6K1 b", "h6 Nc7+ Kd7 Nxa8", ["fork"]),
        (inlay.STARTING_FEN, "e4 e5 Nf3", []),
        (inlay.STARTING_FEN, "", []),
    ],
)
def test_themes(fen, line, themes):
    assert inlay.themes(fen, line) == inlay.themes(chess.Board(fen), line.split()) == themes


def test_a_recapture_is_no_hanging_piece():
    board = inlay.Board("3rk3/8/8/8/8/8/8/3RK3 b")
    board.push("Rxd1+")
    assert (inlay.themes(board, ["Kxd1"]), board.moves) == ([], ["d8d1"])
    assert inlay.themes(board, "Kxd1 Ke7") == []
    with pytest.raises(inlay.MoveError, match="Ke3"):
        inlay.themes(board, ["Ke3"])


def test_themes_agree_with_lichess(data):
    command = [
        sys.executable,
        ROOT / "tools/check_review.py",
        "themes",
        data / "people/puzzles.csv",
    ]
    rows = map(str.split, subprocess.check_output(command, text=True).splitlines()[1:])
    scores = {name: float(score) for name, score, *_ in rows if score != "-"}
    assert len(scores) >= 12 and min(scores.values()) >= 0.75


@pytest.mark.skipif(sys.platform != "linux", reason="it links as Linux does")
def test_a_c_program_gives_the_same_review(tmp_path):
    board = inlay.Board()
    for move in "e4 e5 Nf3 Nc6 Bc4 Nd4 Nxe5 Qg5 Nxf7 Qxg2 Rf1 Qxe4+ Be2 Nf3#".split():  # noqa: SIM905
        board.push(move)
    library, program = tmp_path / "libinlay.so.0", tmp_path / "print_review"
    # The loader asks for it by its soname, which may be either.
    for link in library, tmp_path / "libinlay_uci.so":
        link.symlink_to(os.path.abspath(_library._PATH))
    source, compiler = ROOT / "ffi/callers/c/print_review.c", shutil.which("cc") or missing("cc")
    flags = f"-I{ROOT / 'include'}", f"-Wl,-rpath,{tmp_path}", "-Wall", "-Werror"
    subprocess.run([compiler, source, library, *flags, "-o", program], check=True)
    printed = subprocess.check_output([program, "3000", " ".join(board.moves)], text=True)

    def row(move):
        scores = (score.mate or score.cp for score in (move.score, move.best_score))
        mark = (None, "inaccuracy", *GRAVE).index(move.judgement)
        lines = map(" ".join, (move.best_line, move.refutation))
        sentences = (text or "" for text in (move.reason, move.praise, move.difficulty))
        return move.move, *scores, mark, *lines, *sentences

    verdict = review(board, nodes=3000, rating=1200, engine=inlay.Engine(threads=2))
    rows = [
        *map(row, verdict.moves),
        *([f"{p.accuracy:.2f}"] for p in (verdict.white, verdict.black)),
    ]
    found = inlay.puzzles(verdict)
    assert verdict.white.blunders and found
    assert printed.splitlines()[: len(rows)] == ["|".join(map(str, cells)) for cells in rows]
    assert set(printed.splitlines()[len(rows) :]) == {
        f"{puzzle.fen}|{' '.join(puzzle.solution)}|{' '.join(puzzle.themes)}" for puzzle in found
    }
