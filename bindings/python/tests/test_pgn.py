import gzip
import io
import json

import chess.pgn
import pytest

from inlay import Board, Game, PgnError, read_pgn

GAME = '[White "Müller"]\n\n{Hi} 1. e4 $1 {best} (1. d4 {other} d5) 1... e5 1-0\n'


def test_every_sample_gives_its_last_positions_and_survives_writing(data):
    expected = json.loads((data / "pgn/expected.json").read_text())
    assert len(expected) >= 10
    for name, fens in expected.items():
        games = list(read_pgn(data / "pgn" / name))
        assert [game.end() for game in games] == [
            Board(fen, chess960=game.end().chess960) for fen, game in zip(fens, games, strict=True)
        ]
        for game in games:
            assert [twin.pgn() for twin in read_pgn(io.StringIO(game.pgn()))] == [game.pgn()]
            theirs = chess.pgn.read_game(io.StringIO(game.pgn()))
            assert (theirs.errors, Board(theirs.end().board())) == ([], game.end())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "latin-1", "utf-16"])
def test_encodings(tmp_path, encoding):
    path = tmp_path / "games.pgn"
    path.write_bytes(GAME.replace("\n", "\r\n").encode(encoding))
    [game] = read_pgn(str(path))
    assert game.headers == {"White": "Müller", "Result": "1-0"}
    assert (game.moves, game.result) == (["e2e4", "e7e5"], "1-0")
    assert [game.comments(ply) for ply in range(3)] == [["Hi"], ["best"], []]
    assert [len(board.moves) for board in list(game.boards())] == [0, 1, 2]
    assert "1. e4 $1 {best} (1. d4 {other} 1... d5) 1... e5 1-0" in game.pgn()


def test_a_file_is_read_no_further_than_it_must_be():
    with gzip.open(io.BytesIO(gzip.compress(GAME.encode() * 50_000))) as file:
        assert next(read_pgn(file)).result == "1-0"
        assert file.tell() < 100_000


def test_a_long_comment_is_whole():
    text = " ".join(["é" * 9] * 9000)
    [game] = read_pgn(io.StringIO(f"1. e4 {{{text}}} *"))
    assert game.comments(1) == [text]


def test_a_bad_game_loses_no_other():
    text = f'{GAME}\n[White "?"]\n\n1. e4 Ke7 *\n\n{GAME}'
    games = read_pgn(io.StringIO(text))
    next(games)
    with pytest.raises(PgnError, match=r"game 2, line 7: .*'Ke7'"):
        next(games)
    assert [game.moves for game in games] == [["e2e4", "e7e5"]]
    first, error, third = read_pgn(io.StringIO(text), return_errors=True)
    assert (error.index, error.line, third.pgn()) == (1, 7, first.pgn())


def test_a_game_typed_by_hand_is_written_in_the_export_format():
    text = '[white "A"] [Größe "x"] [fen "7k/8/8/8/8/8/8/KR6 b - - 3 9"]\n$1 {a} 9... Kg7 1-0'
    [game] = read_pgn(io.StringIO(text))
    [twin] = read_pgn(io.StringIO(game.pgn()))
    assert (twin.headers["White"], twin.headers["Gru00f6u00dfe"]) == ("A", "x")
    assert (twin.end(), twin.comments(0)) == (game.end(), ["a"])


def test_text_is_not_taken_for_a_path():
    with pytest.raises(PgnError, match="StringIO"):
        read_pgn(GAME)


def test_a_board_becomes_a_game():
    board = Board("6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 30")
    board.push("Rd8")
    [game] = read_pgn(io.StringIO(Game(board, {"White": 'A "B"'}).pgn()))
    assert (game.headers["White"], game.result, game.end()) == ('A "B"', "1-0", board)


def test_the_result_is_its_tag():
    game = next(read_pgn(io.StringIO('[Result "0-1"]\n\n1. e4 1-0')))
    assert game.result == game.headers["Result"] == "1-0"
    game.headers["Result"] = "1/2-1/2"
    assert game.pgn().endswith("1. e4 1/2-1/2\n\n")
