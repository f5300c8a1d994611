import bz2
import gzip
import io
import json
import lzma
import sys
from importlib import import_module

import chess.pgn
import pytest

from inlay import Board, Game, OptionError, PgnError, read_pgn

GAME = '[White "Müller"]\n\n{Hi} 1. e4 $1 {best} (1. d4 {other} d5) 1... e5 1-0\n'


@pytest.mark.parametrize("folder", ["pgn", "pgn-loose"])
def test_every_sample_gives_its_last_positions_and_survives_writing(data, folder):
    expected = json.loads((data / folder / "expected.json").read_text())
    assert len(expected) >= 10
    for name, fens in expected.items():
        games = list(read_pgn(data / folder / name))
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


def game_of(text, **options):
    [game] = read_pgn(io.StringIO(text), **options)
    return game


@pytest.mark.parametrize(
    ("name", "words", "option"),
    [
        ("chess960-no-variant-tag", "chess960=True", {"chess960": True}),
        ("cp1251", "encoding=", {"encoding": "cp1251"}),
        ("letters-french", "letters=", {"letters": "RDTFC"}),
        ("letters-german", "letters=", {"letters": "KDTLS"}),
        ("result-disagrees", "Result tag", None),
        ("truncated-download", "cut off", None),
    ],
)
def test_what_needs_a_word_gets_one(data, caplog, name, words, option):
    path = data / f"pgn-loose/needs-a-word/{name}.pgn"
    [game] = read_pgn(path, return_errors=True)
    if isinstance(game, Game):
        assert game.notices == caplog.messages
    assert words in (str(game) if isinstance(game, PgnError) else game.notices[0])
    if option:
        [game] = read_pgn(path, **option)
        assert game.moves and not game.notices


def test_an_encoding_is_named():
    text = '[White "Таль"]\n\n1. e4 *\n\n'
    [game] = read_pgn(io.BytesIO(text.encode("koi8-r")), encoding="koi8-r")
    assert game.headers["White"] == "Таль"
    file = io.BytesIO(text.encode() + b"1. d4 {\xff} *")
    game, error = read_pgn(file, encoding="utf-8", return_errors=True)
    assert game.moves == ["e2e4"] and "isn't in utf-8" in str(error)
    for option in ({"encoding": "klingon"}, {"encoding": "hex"}, {"letters": "KD"}):
        with pytest.raises(OptionError):
            read_pgn(file, **option)


def as_pzstd(data):
    zstd = import_module("compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd")
    frames = (zstd.compress(data[start : start + 4000]) for start in range(0, len(data), 4000))
    skippable = b"\x50\x2a\x4d\x18\x04\0\0\0"
    return b"".join(skippable + len(frame).to_bytes(4, "little") + frame for frame in frames)


@pytest.mark.parametrize(
    ("suffix", "pack"),
    [("gz", gzip.compress), ("BZ2", bz2.compress), ("xz", lzma.compress), ("zst", as_pzstd)],
)
def test_a_compressed_file_is_opened_by_its_name(tmp_path, suffix, pack):
    path, packed = tmp_path / f"games.pgn.{suffix}", pack(f"{GAME}\n".encode() * 200)
    path.write_bytes(packed)
    assert [game.moves for game in read_pgn(path)] == [["e2e4", "e7e5"]] * 200
    [error] = read_pgn(io.BytesIO(packed), return_errors=True)
    assert "compressed" in str(error)
    path.write_bytes(packed + packed[:40])
    *games, error = read_pgn(path, return_errors=True)
    assert len(games) >= 200 and "cut off" in str(error)


@pytest.mark.parametrize(
    ("text", "result", "written"),
    [
        ('[Result "0-0"] 1. e4 0-0', "*", '[Result "0-0"]\n\n1. e4 *'),
        ('[Result "½-½"] 1. e4 ½-½', "1/2-1/2", '[Result "½-½"]\n\n1. e4 1/2-1/2'),
        ('[Result "1-0 ff"] 1. e4 1-0', "1-0", '[Result "1-0 ff"]\n\n1. e4 1-0'),
        ('[Result "1-0"] 1. e4 0-1', "0-1", '[Result "0-1"]\n[OriginalResult "1-0"]'),
        ("1. f3 e5 2. g4 Qh4# 1-0", "0-1", '[Result "0-1"]\n[OriginalResult "1-0"]'),
        ("1. e4 1/2-0", "*", "1. e4 {1/2-0} *"),
        ('[Site "a"] [Site "b"] 1. e4 (1... e5) *', "*", '[Site "a"]\n[Site "b"]'),
        ("1. e4 (1... e5 2. d4) *", "*", "1. e4 {1... e5 2. d4} *"),
    ],
)
def test_what_the_user_wrote_is_written_again(text, result, written):
    game = game_of(text)
    assert game.result == result and written in game.pgn()
    assert game_of(game.pgn()).pgn() == game.pgn()


def test_a_result_that_the_board_rules_out_is_not_written():
    board = game_of("1. f3 e5 2. g4 Qh4#").end()
    with pytest.raises(PgnError, match="mate"):
        Game(board, {"Result": "1-0"}).pgn()


@pytest.mark.parametrize(("chess960", "variant"), [(True, "Chess960"), (False, "Standard")])
def test_a_fen_tag_stays_as_it_was_and_each_repair_is_told(chess960, variant):
    tag = '[FEN "4rkr1/4p1p1/8/8/8/8/8/5KR1 w K - 0 0"]'
    game = game_of(f"{tag} *", chess960=chess960)
    assert "move number 0" in game.notices[0]
    assert any("castling right" in notice for notice in game.notices) != chess960
    assert f'[SetUp "1"]\n{tag}\n[Variant "{variant}"]' in game.pgn()
    assert game_of(game.pgn()).root() == game.root()


def test_the_tags_of_another_start_are_not_written():
    board = Board("6k1/8/8/8/8/8/8/3RK3 w - - 0 30")
    headers = {"FEN": Board().fen(), "Variant": "Chess960"}
    assert game_of(Game(board, headers).pgn()).root() == board
