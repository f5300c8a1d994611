"""`inlay-review --player` and `--puzzles`."""

import csv
import json
from pathlib import Path

import chess
import pytest

from inlay import Board, Game, InputError, read_pgn
from inlay._review import command
from inlay._review.players import Player

GAMES = """[White "Lee, Ann"] [Black "Müller, Bob"] [Site "=1+1"] [Opening "=Bishop's Opening"]
[TimeControl "180+2"]

1. e4 e5 {[%clk 0:03:00]} 2. Bc4 Nc6 {[%clk 0:02:00]} 3. Qh5 Nf6 {[%clk 0:00:07.5]} 4. Qxf7# 1-0

[White "bob muller"] [Black "Wu, Ann"] [Site "https://example.org/2"]
[FEN "r3k3/pp3ppp/2n5/3N4/8/8/PP3PPP/R5K1 b - - 0 20"]

20... h6 21. h3 *

[White "Wu, Ann"] [Black "Ann"]

1. d4 *
"""


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("games.pgn").write_text(GAMES, encoding="utf-8")

    def run(*arguments):
        return command.main(["games.pgn", "--depth", "6", "-q", *arguments]), *capsys.readouterr()

    return run


def test_a_players_games_are_summed_up(run):
    status, printed, said = run("--player", "MULLER", "-o", "out.json")
    written = json.loads(Path("out.json").read_text())
    summary = written["player"]
    assert (status, said, len(written["games"])) == (0, "", 2)
    assert (summary["games"], summary["moves"], summary["blunders"]) == (2, 4, 2)
    assert {name: row["moves"] for name, row in summary["phases"].items()} == {
        "opening": 3,
        "endgame": 1,
    }
    assert (summary["missed_themes"], summary["allowed_themes"]) == ({"fork": 1}, {"mateIn1": 1})
    assert summary["time_left"]["under 10 s"]["blunders"] == 1
    assert summary["time_spent"]["1 min or more"]["moves"] == 2
    assert "Most often missed: fork 1" in printed and "under 10 s" in printed
    assert run("--player", "Bob Müller") == (0, printed, "")
    status, reviews, said = run("--player", "Bob Müller", "--format", "pgn")
    assert (reviews.count("[Annotator"), said) == (2, printed)


@pytest.mark.parametrize(
    ("name", "status", "words"),
    [
        ("ann", 0, "Ann: 1 game, 0 moves"),
        ("Wu", 0, "Wu, Ann: 2 games"),
        ("Bo", 2, "Lee, Ann"),
        (" ", 2, "needs a name"),
    ],
)
def test_a_name_is_matched_by_whole_words(run, name, status, words):
    found, *texts = run("--player", name)
    assert found == status and words in "".join(texts)


def test_a_name_that_fits_several_is_refused(run):
    status, printed, said = run("--player", "ann", "--game", "1", "--game", "2")
    assert (status, printed) == (2, "") and "Lee, Ann; Wu, Ann" in said


def test_puzzles_as_pgn(run):
    assert run("--puzzles", "puzzles.pgn") == (0, "", "")
    mate, *others = read_pgn("puzzles.pgn")
    assert (mate.moves, mate.headers["InlayPuzzle"], mate.result) == (["h5f7"], "punishment", "*")
    assert [game.moves[0] for game in others].count("d5c7") == 1
    assert mate.headers["Black"] == "Müller, Bob"
    assert mate.comments(0) == ["White to move. Punish Nf6. Mate in 1."]


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.pgn", "utf-8"), ("a.pgn", "utf-16"), ("a.csv", "utf-8-sig")]
)
def test_a_collection_of_puzzles_only_grows(run, name, encoding):
    path = Path(name)
    run("--puzzles", name, "--game", "1")
    edited = path.read_text("utf-8").replace("Punish", "My notes.").replace(",1500,", ",900,")
    path.write_text(edited.strip(), encoding, newline="\r\n")
    earlier = path.read_bytes()
    for choice in ("--game 3", "--player lee", "--game 1"):
        assert (run("--puzzles", name, *choice.split())[0], path.read_bytes()) == (0, earlier)
    assert run("--puzzles", name, "--game", "2")[0] == 0
    grown = path.read_bytes()
    puzzles = read_pgn(name) if name == "a.pgn" else csv.DictReader(grown.decode().splitlines())
    assert grown.startswith(earlier) and len(list(puzzles)) == 2
    assert (run("--puzzles", name, "--game", "2")[0], path.read_bytes()) == (0, grown)


def test_castling_in_chess960_needs_pgn(run):
    Path("games.pgn").write_text(
        '[Variant "Chess960"] [FEN "3k4/8/8/8/8/1r6/8/R4K2 b A - 0 1"] 1... Rb2 2. Kg1 *'
    )
    assert "need PGN: 1 left out" in run("--puzzles", "a.csv")[2]
    assert len(Path("a.csv").read_text().splitlines()) == 1


def chosen(typed, names):
    player = Player(typed)
    player.games(enumerate(Game(Board(), {"White": name}) for name in names.split("; ")))
    return "; ".join(player.spellings), "; ".join(player.left_out)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("Bjorn Moller", "Møller, Bjørn"),
        ("Michal", "Michał"),
        ("yilmaz", "Y\u0131lmaz"),
        ("ipek", "İpek"),
        ("Dordevic", "Đorđević"),
        ("Djordjevic", "Đorđević"),
        ("Mueller", "Müller; Mueller"),
        ("Thordur Saether", "Sæther, Þórður"),
        ("O'Brien", "O\u2019Brien"),
        ("Vachier Lagrave", "Vachier-Lagrave, Maxime"),
        ("Lagrave", "Vachier-Lagrave, Maxime"),
        ("Magnus Carlsen", "Carlsen,M"),
        ("Carlsen", "Carlsen,M; Carlsen, Magnus"),
        ("Ann Lee", "Lee, Ann; Lee, A.; Ann Lee (1500)"),
        ("иван", "Иван"),
    ],
)
def test_a_name_is_found_as_people_type_it(typed, names):
    assert chosen(typed, f"{names}; Other, Anne") == (names, "")


def test_different_people_stay_apart():
    assert chosen("Wang Li", "Li Wang; Wang Li") == ("Wang Li", "Li Wang")
    assert chosen("Ann Lee", "Lee, Ann; Lee, A.; Lee, Amy") == ("Lee, Ann", "Lee, A.")
    with pytest.raises(InputError, match="no game"):
        chosen("Li Li", "Li Wang")


def test_a_missing_game_is_not_blamed_on_the_player(run):
    assert run("--player", "lee", "--game", "5") == (
        1,
        "",
        "inlay-review: games.pgn has no game 5\n",
    )


@pytest.mark.parametrize(
    ("control", "moves"),
    [("40/5400+30:1800+30", 2), ("40/7200", 2), ("2/180:60+5", 1), ("1/60", 0), ("-", 0)],
)
def test_time_spent_in_a_game_of_several_periods(run, control, moves):
    Path("games.pgn").write_text(GAMES.replace("180+2", control), encoding="utf-8")
    run("--player", "muller", "--game", "1", "-o", "out.json")
    table = json.loads(Path("out.json").read_text())["player"]["time_spent"]
    assert sum(row["moves"] for row in table.values()) == moves


def test_puzzles_as_lichess_writes_them(run):
    for _ in range(2):
        assert run("--player", "muller", "--puzzles", "puzzles.csv")[0] == 0
    mate, fork = rows = list(csv.DictReader(Path("puzzles.csv").read_text().splitlines()))
    assert (mate["Moves"], mate["Themes"]) == ("g8f6 h5f7", "mate mateIn1 oneMove opening")
    assert (mate["GameUrl"], mate["OpeningTags"]) == ("", "Bishops_Opening")
    assert fork["Moves"].startswith("h7h6 d5c7") and fork["GameUrl"] == "https://example.org/2"
    for row in rows:
        board = chess.Board(row["FEN"])
        assert all(map(board.push_uci, row["Moves"].split())) and len(board.move_stack) % 2 == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--puzzles games.pgn", "would replace the games"),
        ("--puzzles mine.pgn", "no file of Inlay's puzzles"),
        ("--puzzles lichess.csv", "no file of Inlay's puzzles"),
        ("--puzzles a.pgn -o ./a.pgn", "a file each"),
        ("--puzzles a.txt", ".pgn or .csv"),
    ],
)
def test_puzzles_replace_no_other_file(run, arguments, cause):
    Path("mine.pgn").write_text("1. e4 *\n")
    run("--puzzles", "lichess.csv", "--game", "1")
    Path("lichess.csv").write_text(Path("lichess.csv").read_text().replace("inlay", ""))
    before = {path: path.read_bytes() for path in Path().iterdir()}
    status, _, said = run(*arguments.split())
    assert (status, {path: path.read_bytes() for path in Path().iterdir()}) == (2, before)
    assert cause in said


def test_an_interrupted_run_keeps_the_earlier_puzzles_and_goes_on(run, monkeypatch):
    arguments = "--player", "muller", "--puzzles", "puzzles.csv", "-o", "out.pgn"
    whole, puzzles, review = run(*arguments), Path("puzzles.csv").read_text(), command.review

    def until_the_second(game, **options):
        if "FEN" in game.headers:
            raise KeyboardInterrupt
        return review(game, **options)

    with monkeypatch.context() as patch:
        patch.setattr(command, "review", until_the_second)
        assert (run(*arguments)[0], Path("puzzles.csv").read_text()) == (130, puzzles)
    assert len(list(read_pgn("out.pgn.unfinished"))) == 1
    Path("puzzles.csv").unlink()
    assert (run(*arguments), Path("puzzles.csv").read_text()) == (whole, puzzles)
