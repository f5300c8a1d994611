"""The files that options name, and the library that a wheel packs."""

import os
import runpy
import sys
from pathlib import Path

import pytest

from inlay import Board, Engine, OptionError


def learn(engine):
    board = Board()
    board.push(engine.book_moves()[0].move)
    engine.learn(board, "white", "1-0")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_path_need_not_be_utf8(tmp_path):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    folder.mkdir()
    (folder / "book.epd").write_text(f"{Board().fen()} bm a3;")
    (folder / "games.pgn").write_text("1. a3 1-0")
    engine = Engine(book_file=folder / "book.epd", book_learning_file=bytes(folder / "learned"))
    assert engine.learn_pgn(folder / "games.pgn") == 1
    assert engine.options["BookLearningFile"] == str(folder / "learned")
    assert (folder / "learned").is_file()


@pytest.mark.parametrize("name", ["a\0b", "\ud800"])
def test_a_name_that_no_file_can_have_is_refused(tmp_path, name):
    with pytest.raises(OptionError, match="no file can have"):
        Engine(book_learning_file=f"{tmp_path}/{name}")


def test_files_beside_the_learning_file_stay_whole(tmp_path):
    others = [tmp_path / "Cargo.draft", tmp_path / "Cargo.lock"]
    for other in others:
        other.write_text("mine")
    learn(Engine(book_learning_file=tmp_path / "Cargo"))
    assert [other.read_text() for other in others] == ["mine", "mine"]
    assert sorted(tmp_path.iterdir()) == [tmp_path / "Cargo", *others]


@pytest.mark.skipif(os.name != "posix", reason="other systems have no modes")
def test_the_learning_file_keeps_its_mode(tmp_path):
    engine = Engine(book_learning_file=tmp_path / "learned")
    learn(engine)
    (tmp_path / "learned").chmod(0o640)
    learn(engine)
    assert (tmp_path / "learned").stat().st_mode & 0o777 == 0o640


def test_a_wheel_takes_a_library_with_a_version_in_its_name(root):
    packed_name = runpy.run_path(root / "bindings/python/hatch_build.py")["packed_name"]
    names = ["libinlay.so.0", "libinlay.so.0.1.0", "libinlay.0.dylib", "inlay.dll"]
    expected = ["libinlay.so", "libinlay.so", "libinlay.dylib", "inlay.dll"]
    assert [packed_name(Path(name)) for name in names] == expected
    with pytest.raises(RuntimeError, match="shared library"):
        packed_name(Path("libinlay.a"))
