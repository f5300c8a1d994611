"""Every example, and every snippet in the docs, is run."""

import doctest
import re
import subprocess
import sys
from importlib import import_module

import pytest

import inlay
from inlay._sources import _ZSTD

GAME = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0"
FENS = "6k1/5ppp/8/8/8/8/8/3RK3 w - - 0 1\n\nnonsense\n"

# Each script's arguments, and something that it must print.
EXAMPLES = {
    "analyse_position.py": ([], "Depth 10"),
    "find_blunders.py": (["games.pgn"], "Nf6 lost"),
    "label_positions.py": (["positions.fen"], ",d1d8,,1"),
    "on_a_cluster.py": ([], "Nf3 "),
    "play_a_game.py": ([], '[Variant "Chess960"]'),
    "with_python_chess.py": ([], "#1 for White\n1-0"),
}
RUN_BY_OTHER_TESTS = [
    "server.py",
    "python_chess_annotate.py",
    "python_chess_game.py",
    "python_chess_multipv.py",
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "games.pgn").write_text(GAME)
    (tmp_path / "games.pgn.zst").write_bytes(import_module(_ZSTD).compress(GAME.encode()))
    (tmp_path / "positions.fen").write_text(FENS)


def test_no_example_is_left_out(root):
    names = {path.name for path in (root / "examples/python").glob("*.py")}
    assert names == {*EXAMPLES, *RUN_BY_OTHER_TESTS}


@pytest.mark.parametrize("name", EXAMPLES)
def test_example(root, name):
    arguments, expected = EXAMPLES[name]
    command = [sys.executable, root / "examples/python" / name, *arguments]
    assert expected in subprocess.check_output(command, text=True, timeout=300)


PAGES = ["README.md", "bindings/python/README.md", "docs/python.md", "docs/review.md"]
PAGES += ["docs/python-chess.md", "docs/servers.md", "docs/tables.md"]


@pytest.mark.parametrize("page", PAGES)
def test_snippets(root, page):
    snippets = re.findall(r"```python\n(.*?)```", (root / page).read_text("utf-8"), re.DOTALL)
    assert snippets
    exec(compile("\n".join(snippets), page, "exec"), {})


@pytest.mark.parametrize("module", [inlay, inlay._board, inlay._engine, inlay._pool, inlay._score])
def test_docstrings(module):
    failed, attempted = doctest.testmod(module)
    assert (failed, attempted > 0) == (0, True)
