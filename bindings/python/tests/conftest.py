import os
import random
import shutil
from pathlib import Path

import pytest

import inlay

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture(scope="session")
def root():
    return ROOT


def missing(what):
    """CI must have everything, and other machines skip what they lack."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is missing")
    pytest.skip(f"{what} is missing")


@pytest.fixture(scope="session")
def data():
    folder = ROOT.parent / "shared/data"
    return folder if folder.is_dir() else missing(folder)


@pytest.fixture(scope="session")
def chromium():
    return shutil.which("chromium") or shutil.which("google-chrome") or missing("chromium")


@pytest.fixture
def engine():
    with inlay.Engine() as engine:
        yield engine


@pytest.fixture(scope="session")
def fens():
    """Two hundred positions of random games."""
    dice, board, found = random.Random(1), inlay.Board(), []
    while len(found) < 200:
        board.push(dice.choice(sorted(board.legal_moves)))
        found.append(board.fen())
        if board.is_game_over() or len(board.moves) == 50:
            board = inlay.Board()
    return found


@pytest.fixture(scope="session")
def stockfish():
    return shutil.which(
        "stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"])
    ) or missing("stockfish")
