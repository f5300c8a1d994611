"""Files of puzzles: PGN, and the CSV of lichess's database."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from .._game import Game
from .._pgn import Reader
from .._sources import read_chunks
from .._spellings import respell
from .formats import Format, count_games
from .output import Output
from .puzzles import PUZZLE_TAG, Puzzle
from .traces import is_reviewed

_COLUMNS = "PuzzleId,FEN,Moves,Rating,RatingDeviation,Popularity,NbPlays,Themes,GameUrl,OpeningTags"
_OUR_ROW = re.compile(r"inlay[0-9a-f]{10}(,[^,]*){9}")
# The rating, its deviation, the votes and the plays of a puzzle that nobody has tried.
_UNTRIED = (1500, 500, 0, 0)
_LENGTHS = {1: "oneMove", 3: "short", 5: "long"}
_ADDRESS = re.compile(r"https?://[\w./?=&%#:~-]+", re.ASCII)


def position_key(fen: str) -> str:
    """The same for puzzles of one position, in whatever game."""
    return sha256(fen.rsplit(" ", 2)[0].encode()).hexdigest()[:10]


def keys_in(output: Output[Puzzle]) -> set[str]:
    """Those of the puzzles that an earlier file has."""
    if output.path is None or not output.exists():
        return set()
    if output.format.name == "csv":
        return set(re.findall(r"inlay([0-9a-f]{10}),", output.path.read_text("latin-1")))
    readings = (Reader().games(read_chunks(output.path, each)) for each in {None, output.encoding})
    games = (game for reading in readings for game in reading if isinstance(game, Game))
    return {position_key(game.root().fen()) for game in games}


def _pgn_item(puzzle: Puzzle) -> str:
    return respell(puzzle.pgn(), puzzle.game._spellings)


def _csv_item(puzzle: Puzzle) -> str:
    """Empty for a puzzle with no move before it, with which a row must begin, or with a right to
    castle in Chess960, which a row has no way to declare.
    """
    last, tags = puzzle.last_move, puzzle.game.headers
    if last is None or last.move == "0000":
        return ""
    if puzzle.game.root().chess960 and last.fen.split()[2] != "-":
        return ""
    themes = [*puzzle.themes, puzzle.phase, _LENGTHS.get(len(puzzle.solution), "veryLong")]
    # Of users' text a row takes only an address and plain words, so no cell can be a formula.
    addresses = (str(tags.get(name, "")) for name in ("Link", "Site"))
    address = next(filter(_ADDRESS.fullmatch, addresses), "")
    opening = "_".join(re.findall(r"\w+", str(tags.get("Opening", "")).replace("'", "")))
    start = f"inlay{position_key(puzzle.fen)}", last.fen, " ".join([last.move, *puzzle.solution])
    row = io.StringIO()
    cells = *start, *_UNTRIED, " ".join(sorted(themes)), address, opening
    csv.writer(row, lineterminator="\n").writerow(cells)
    return row.getvalue()


def _make_csv(items: Iterable[str]) -> Iterator[str]:
    yield f"{_COLUMNS}\n"
    yield from items


def _count_rows(path: Path, _encoding: str | None) -> int | None:
    """lichess's own file has the same columns, and is known by its names for the puzzles."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        if file.readline().strip() != _COLUMNS:
            return None
        count = 0
        for row in filter(None, map(str.strip, file)):
            if not _OUR_ROW.fullmatch(row):
                return None
            count += 1
        return count


_count_puzzles = count_games(lambda game: PUZZLE_TAG in game.headers and not is_reviewed(game))

PUZZLE_FORMATS: dict[str, Format[Puzzle]] = {
    "pgn": Format("pgn", _pgn_item, iter, _count_puzzles, "file of Inlay's puzzles"),
    "csv": Format("csv", _csv_item, _make_csv, _count_rows, "file of Inlay's puzzles"),
}
