"""The engine's threads across a fork, and the kinds of its notices."""

import gzip
import logging
import multiprocessing
import os
import shutil
import sys

import pytest

from inlay import Engine

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's files")


def helpers():
    """The ids of the library's own threads."""
    found = set()
    for task in os.listdir("/proc/self/task"):
        try:
            with open(f"/proc/self/task/{task}/comm") as name:
                if name.read() == "inlay-search\n":
                    found.add(task)
        except OSError:
            continue
    return found


def search_until_helped(engine, others):
    """A new thread names itself only once it runs."""
    for _ in range(1000):
        assert engine.analyse(nodes=20_000).best_move
        if own := helpers() - others:
            return own
    raise AssertionError("no helper has started")


@linux_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("searches", [True, False])
def test_threads_last_and_a_forked_child_can_search_and_free(searches):
    engine, others = Engine(threads=2), helpers()
    own = search_until_helped(engine, others)

    def in_child():
        if searches:
            search_until_helped(engine, set())
        engine.close()
        assert Engine(threads=2).analyse(depth=6).best_move

    child = multiprocessing.get_context("fork").Process(target=in_child, daemon=True)
    child.start()
    child.join(120)
    child.kill()
    assert child.exitcode == 0
    assert search_until_helped(engine, others) == own


def test_a_notice_s_level_comes_from_its_kind(data, tmp_path, monkeypatch, caplog):
    monkeypatch.chdir(tmp_path)
    with caplog.at_level(logging.INFO, "inlay"):
        Engine(syzygy_path=f"found nowhere;{data / 'syzygy'}")
    assert [record.levelname for record in caplog.records] == ["INFO", "WARNING"]
    assert caplog.messages[1].startswith("found nowhere can't be read")


@linux_only
def test_the_tablebases_path_need_not_be_utf8(data, tmp_path):
    folder = tmp_path / os.fsdecode(b"caf\xe9")
    folder.mkdir()
    for name in ["KQvK.rtbw", "KQvK.rtbz"]:
        shutil.copy(data / "syzygy" / name, folder)
    engine = Engine(syzygy_path=folder)
    assert engine.options["SyzygyPath"] == str(folder)
    assert engine.analyse("8/8/8/3k4/8/8/8/KQ6 w - - 0 1", depth=2).tablebase_hits


def test_a_packed_file_teaches_and_a_cut_off_game_is_a_warning(tmp_path, caplog):
    games = tmp_path / "games.pgn.gz"
    games.write_bytes(gzip.compress(b'1. e4 1-0\n\n[Result "1-0"]\n\n1. e4 e5'))
    assert Engine(book_learning_file=tmp_path / "learned").learn_pgn(games) == 1
    [warning] = caplog.messages
    assert "left out: no result" in warning
