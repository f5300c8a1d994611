"""A game with its tags and annotations, and writing it as PGN."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from . import _abi as abi
from ._board import STARTING_FEN, Board, HasEnd, PositionLike, record_of
from ._errors import PgnError, log
from ._library import call, encode, place, quick

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
_SETUP_TAGS = ("FEN", "SetUp", "Variant")
_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")
# A second one of these would change the game, or split it.
_SINGLE_TAGS = ("Event", "Result", "FEN", "Variant")
STANDARD_TAGS = {name.lower(): name for name in (*_ROSTER, "Result", *_SETUP_TAGS)}


class Event(NamedTuple):
    """One thing in a PGN file."""

    kind: int
    text: str = ""
    value: int = 0
    name: str = ""
    uci: str = ""


Notes = dict[int, list[Event]]
"""The comments, glyphs and variations that follow so many plies of the main line."""


class Game(HasEnd):
    """A game, from `read_pgn` or from the moves that were pushed on a board.

    Unless `headers` has a result, a board that ends where a draw can be claimed is drawn.
    """

    headers: dict[str, str]
    """The tags."""
    moves: list[str]
    """The main line, in UCI."""
    notices: list[str]
    """What `read_pgn` had to mend in it, or found in doubt."""

    def __init__(
        self,
        position: PositionLike = STARTING_FEN,
        headers: Mapping[str, str] | None = None,
        *,
        chess960: bool | None = None,
    ) -> None:
        end = Board(position, chess960=chess960)
        self._start = record_of(end.root())
        self._notes: Notes = {}
        self._earlier_tags: dict[str, list[str]] = {}
        self._spellings: dict[str, str] = {}
        self._unusual_results: dict[str, str] = {}
        self.headers, self.moves, self.notices = dict(headers or {}), end.moves, []
        if outcome := end.outcome(claim_draw=True):
            self.headers.setdefault("Result", outcome.result)

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2` or `*`: what the tag `Result` comes to."""
        tag = self.headers.get("Result", "*")
        return self._unusual_results.get(tag) or _plain_result(tag)

    @result.setter
    def result(self, result: str) -> None:
        if result != self.result:
            self.headers["Result"] = result

    def _add_tag(self, name: str, value: str) -> None:
        if name in self.headers:
            self._earlier_tags.setdefault(name, []).append(self.headers[name])
        self.headers[name] = value

    def _end_with(self, result: str) -> None:
        """Takes the result that counts, and keeps a tag that says something else."""
        tag = self.headers.get("Result", "*")
        if tag == "*":
            self.result = result
        elif self.result == "*":
            self._unusual_results[tag] = result
        elif self.result != result:
            self._add_tag("Result", result)

    def root(self) -> Board:
        """The board before the first move."""
        return self._start.board()

    def end(self) -> Board:
        """The board after the main line, with its history."""
        return self._start._replace(moves=" ".join(self.moves)).board()

    def boards(self) -> Iterator[Board]:
        """The board at the start and after each move, each with its history."""
        board = self.root()
        yield board.copy()
        for move in self.moves:
            board.push(move)
            yield board.copy()

    def comments(self, ply: int) -> list[str]:
        """The comments that follow so many plies of the main line; at 0, those before the game."""
        return comments_among(self._notes.get(ply, ()))

    def pgn(self) -> str:
        """The game in export format, with the annotations and variations that it was read with."""
        return write_game(self, self.headers, self._notes)

    def __repr__(self) -> str:
        white, black = (self.headers.get(side, "?") for side in ("White", "Black"))
        return f"<Game {white!r} v {black!r}, {len(self.moves)} plies, {self.result}>"


def comments_among(notes: Iterable[Event]) -> list[str]:
    """The comments that are in no variation."""
    found, depth = [], 0
    for event in notes:
        depth += (event.kind == abi.PGN_VARIATION_START) - (event.kind == abi.PGN_VARIATION_END)
        if event.kind == abi.PGN_COMMENT and not depth:
            found.append(event.text)
    return found


def _plain_result(tag: str) -> str:
    try:
        return tag if tag in _RESULTS else _write([Event(abi.PGN_GAME_END, str(tag))]).strip()
    except PgnError:
        return "*"


def game_of(source: Any, chess960: bool | None = None) -> Game:
    """Takes a python-chess game too, and the history of any board."""
    if isinstance(source, Game):
        return source
    if hasattr(source, "mainline_moves") and hasattr(source, "headers"):
        return _game_of_foreign(source, chess960)
    return Game(source, chess960=chess960)


def _game_of_foreign(source: Any, chess960: bool | None) -> Game:
    for error in source.errors:
        log(f"python-chess has left out a part of the game: {error}")
    root = source.board()
    if root.uci_variant == "chess" and "FEN" in source.headers:
        # Its board has lost any right that the FEN has only in Chess960.
        is_stated = root.chess960 or source.headers.get("Variant")
        board = Board(source.headers["FEN"], chess960=root.chess960 if is_stated else chess960)
    else:
        board = Board(root, chess960=chess960)
    notes = {0: _foreign_remarks(source)}
    for ply, node in enumerate(source.mainline(), 1):
        board.push(node.move)
        notes[ply] = _foreign_notes(node)
        notes[ply - 1] += _foreign_comments(node, "starting_comment")
    game = Game(board, source.headers)
    game._notes = notes
    return game


def _foreign_notes(node: Any) -> list[Event]:
    """What follows a move of python-chess's: its remarks, and the lines that could replace it."""
    events, (first, *others) = _foreign_remarks(node), node.parent.variations
    for step in others if node is first else ():
        events.append(Event(abi.PGN_VARIATION_START))
        while step is not None:
            events += _foreign_comments(step, "starting_comment")
            events += [Event(abi.PGN_MOVE, uci=step.move.uci()), *_foreign_notes(step)]
            step = step.next()
        events.append(Event(abi.PGN_VARIATION_END))
    return events


def _foreign_remarks(node: Any) -> list[Event]:
    glyphs = [Event(abi.PGN_NAG, value=nag) for nag in sorted(node.nags)]
    return glyphs + _foreign_comments(node, "comment")


def _foreign_comments(node: Any, name: str) -> list[Event]:
    # Version 1 of python-chess has one comment, and version 2 a list.
    texts = getattr(node, f"{name}s") if hasattr(node, f"{name}s") else [getattr(node, name)]
    return [Event(abi.PGN_COMMENT, text) for text in texts if text]


def write_game(game: Game, headers: Mapping[str, str], notes: Notes) -> str:
    events = list(_opening(game, {**_ROSTER, "Result": "*", **headers}))
    # People put a glyph before the first move, where the export format has none.
    events += [event for event in notes.get(0, ()) if event.kind != abi.PGN_NAG]
    for ply, move in enumerate(game.moves, 1):
        events += [Event(abi.PGN_MOVE, uci=move), *notes.get(ply, ())]
    return _write([*events, Event(abi.PGN_GAME_END, game.result)])


def _opening(game: Game, headers: dict[str, str]) -> Iterator[Event]:
    setup = Event(abi.PGN_SETUP, game._start.fen, bool(game._start.chess960))
    own = [_tag(name, headers[name]) for name in _SETUP_TAGS if name in headers]
    try:
        has_new_fen = "[FEN " in _write([*own, setup]) and "FEN" not in headers
        dropped = ["SetUp"] if has_new_fen else []
    except PgnError:
        # They are of another game, and the writer adds this one's.
        dropped = list(_SETUP_TAGS)
    for name, value in headers.items():
        if name in dropped:
            continue
        if name == "FEN" and "SetUp" not in headers:
            yield _tag("SetUp", "1")
        earlier = () if name in _SINGLE_TAGS else game._earlier_tags.get(name, ())
        yield from (_tag(name, each) for each in (*earlier, value))
    for name in _SINGLE_TAGS:
        yield from (_tag(f"Original{name}", each) for each in game._earlier_tags.get(name, ()))
    yield setup


def _tag(name: str, value: object) -> Event:
    return Event(abi.PGN_TAG, str(value), name=name)


def _write(events: Iterable[Event]) -> str:
    writer, _memory = place("pgn_writer")
    pieces = []
    for event in events:
        name, text, uci = encode(event.name), encode(event.text), encode(event.uci)
        native = abi.PgnEvent(kind=event.kind, value=event.value, name=name, text=text, uci=uci)
        piece = ctypes.create_string_buffer(256 + 2 * (len(name) + len(text)))
        arguments = writer, ctypes.byref(native), piece, len(piece)
        call(quick.pgn_write, *arguments, raises=PgnError, on=event.name or event.uci or event.text)
        pieces.append(piece.value)
    return b"".join(pieces).decode()
