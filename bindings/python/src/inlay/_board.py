"""A position, the moves that led to it, and the rules."""

from __future__ import annotations

import ctypes
from abc import ABC, abstractmethod
from collections.abc import Iterable
from ctypes import byref
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol, Union, cast

from . import _abi as abi
from ._errors import InputError, MoveError, PositionError, log, shorten
from ._jobs import Control, interruptibly
from ._library import call, encode, quick, slow
from ._limits import whole
from ._picture import draw_board
from ._score import COLORS, WHITE, Color, read_color

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"

Ending = Literal[
    "checkmate",
    "stalemate",
    "insufficient material",
    "seventy-five moves",
    "fivefold repetition",
    "fifty moves",
    "threefold repetition",
    "timeout",
]
_ENDINGS: dict[int, Ending] = {
    abi.OUTCOME_CHECKMATE: "checkmate",
    abi.OUTCOME_STALEMATE: "stalemate",
    abi.OUTCOME_INSUFFICIENT_MATERIAL: "insufficient material",
    abi.OUTCOME_SEVENTY_FIVE_MOVES: "seventy-five moves",
    abi.OUTCOME_FIVEFOLD_REPETITION: "fivefold repetition",
    abi.OUTCOME_FIFTY_MOVES: "fifty moves",
    abi.OUTCOME_THREEFOLD_REPETITION: "threefold repetition",
    abi.OUTCOME_TIMEOUT: "timeout",
}
_VARIANTS = {None: abi.VARIANT_UNSTATED, False: abi.STANDARD, True: abi.CHESS960}
REPAIRS_OF_ANY_EPD = abi.REPAIR_MISSING_FIELDS | abi.REPAIR_TRAILING_TEXT
_SQUARES = {f"{'abcdefgh'[index % 8]}{index // 8 + 1}": index for index in range(64)}

# Checking the arguments would take as long as finding the moves.
_list_moves = quick.bare("board_legal_moves")
_MoveList = ctypes.c_char * abi.MOVE_LIST_CAPACITY
_MOVE_LIST_CAPACITY = ctypes.c_size_t(abi.MOVE_LIST_CAPACITY)


class ForeignBoard(Protocol):
    """What is needed of a python-chess board."""

    @property
    def move_stack(self) -> Iterable[Any]: ...
    def root(self) -> Any: ...
    def fen(self) -> str: ...


class HasEnd(ABC):
    """A game, which stands for the position after its main line."""

    @abstractmethod
    def end(self) -> Board: ...


class ForeignMove(Protocol):
    """What is needed of a python-chess move."""

    def uci(self) -> str: ...


PositionLike = Union[str, "Board", HasEnd, ForeignBoard]
MoveLike = str | ForeignMove


@dataclass(frozen=True, slots=True, kw_only=True)
class Outcome:
    """How a game has ended."""

    reason: Ending
    winner: Color | None

    @property
    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        return "1/2-1/2" if self.winner is None else "1-0" if self.winner == WHITE else "0-1"


class Board:
    """A position, and the moves that led to it. Moves are read in UCI or SAN, and given in UCI.

    >>> board = Board()
    >>> board.push("Nf3")
    'g1f3'
    >>> len(board.legal_moves), board.turn
    (20, 'black')
    """

    __slots__ = ("_history", "_root", "_state")

    def __init__(
        self, position: PositionLike = STARTING_FEN, *, chess960: bool | None = None
    ) -> None:
        """Takes a FEN, X-FEN, Shredder-FEN or EPD line, or copies a board with its history.

        With `chess960`, `KQkq` are the outermost rooks, and castling is the king taking its rook.
        Unless it is True or False, a FEN whose castling rights only fit Chess960 is refused.
        """
        fen, moves, chess960 = record_of(position, chess960)
        self._state = abi.Board()
        self._history: list[tuple[str, Any]] = []
        repairs = ctypes.c_uint32()
        arguments = self._state, encode(fen), _VARIANTS[chess960], byref(repairs)
        call(quick.board_set, *arguments, raises=PositionError, on=fen)
        self._root = fen
        if repairs.value:
            log_repairs(repairs.value, shorten(fen))
            self._root = self.fen()
        for move in moves.split():
            self.push(move)

    @classmethod
    def from_chess960(cls, number: int) -> Board:
        """A start position of Chess960, by Scharnagl's number from 0 to 959."""
        board = cls()
        call(quick.board_set_chess960, board._state, whole("the number", number, 959, 0))
        board._root = board.fen()
        return board

    def fen(self, *, shredder: bool = False) -> str:
        """The position as text; with `shredder`, each castling right is its rook's file."""
        text = ctypes.create_string_buffer(abi.FEN_CAPACITY)
        call(quick.board_fen, self._state, bool(shredder), text, len(text))
        return text.value.decode()

    def _info(self) -> abi.BoardInfo:
        info = abi.BoardInfo()
        call(quick.board_info, self._state, byref(info))
        return info

    @property
    def turn(self) -> Color:
        """The side to move."""
        return COLORS[int(self._info().side_to_move)]

    @property
    def chess960(self) -> bool:
        """Whether it was asked for, or the castling rights needed it."""
        return bool(self._info().variant)

    @property
    def halfmove_clock(self) -> int:
        """The plies since the last capture or pawn move."""
        return int(self._info().halfmove_clock)

    @property
    def fullmove_number(self) -> int:
        """The number of the move, from 1."""
        return int(self._info().fullmove_number)

    def piece_at(self, square: str) -> str | None:
        """The letter in FEN of the piece on a square such as `e1`, or None."""
        if not isinstance(square, str) or square not in _SQUARES:
            raise InputError(f"a square is one of a1 to h8: {shorten(square)}")
        letter = chr(self._info().squares[_SQUARES[square]])
        return None if letter == "." else letter

    def is_check(self) -> bool:
        """Whether the side to move is in check."""
        return bool(self._info().checkers)

    @property
    def legal_moves(self) -> list[str]:
        """The legal moves, in no promised order."""
        text = _MoveList()
        _list_moves(self._state, text, _MOVE_LIST_CAPACITY, None)
        return text.value.decode().split()

    @property
    def moves(self) -> list[str]:
        """The moves that have been pushed, oldest first."""
        return [move for move, _ in self._history]

    def uci(self, move: MoveLike) -> str:
        """Reads a legal move as people write it (`Nf3`, `0-0`, `e8Q`, `g1f3`), and gives UCI."""
        if not isinstance(move, str):
            if not hasattr(move, "uci"):
                raise MoveError(f"a move is text or a python-chess move: {shorten(move)}")
            move = move.uci()
        text = ctypes.create_string_buffer(abi.MOVE_CAPACITY)
        arguments = self._state, encode(move), text, len(text)
        try:
            call(quick.board_from_san, *arguments, raises=MoveError, on=move)
        except MoveError as error:
            raise MoveError(f"{error} in {self.fen()}") from None
        return text.value.decode()

    def san(self, move: MoveLike) -> str:
        """Writes a legal move in Standard Algebraic Notation."""
        text = ctypes.create_string_buffer(abi.MOVE_CAPACITY)
        call(quick.board_to_san, self._state, self.uci(move).encode(), text, len(text))
        return text.value.decode()

    def variation_san(self, moves: Iterable[MoveLike]) -> str:
        """Writes a line of moves from here with their numbers, such as `1. e4 e5 2. Nf3`."""
        board = Board(self.fen(), chess960=self.chess960)
        words: list[str] = []
        for move in listed(moves):
            if board.turn == WHITE or not words:
                words.append(f"{board.fullmove_number}{'.' if board.turn == WHITE else '...'}")
            words.append(board.san(move))
            board.push(move)
        return " ".join(words)

    def push(self, move: MoveLike) -> str:
        """Plays a move, and returns it in UCI. `0000` or `--` passes the turn."""
        uci, undo = self.uci(move), abi.Undo()
        call(quick.board_play, self._state, uci.encode(), undo, raises=MoveError, on=move)
        self._history.append((uci, undo))
        return uci

    push_uci = push_san = push

    def pop(self) -> str:
        """Takes the last move back, and returns it."""
        if not self._history:
            raise MoveError("there is no move to take back")
        call(quick.board_undo, self._state, self._history[-1][1], raises=MoveError)
        return self._history.pop()[0]

    def outcome(self, *, claim_draw: bool = False) -> Outcome | None:
        """How the game has ended, or None.

        With `claim_draw`, a third repetition and fifty moves end it too.
        """
        return _outcome_of(self._game(), claim_draw)

    def outcome_on_time(self, side: Color | bool) -> Outcome:
        """The outcome if the flag of `side` falls now: a loss, unless the other can't ever mate."""
        game = self._game()
        # A game that is over refuses this, and keeps its outcome.
        quick.game_end(game, abi.OUTCOME_TIMEOUT, COLORS.index(read_color(side)), None)
        return cast(Outcome, _outcome_of(game))

    def can_claim_draw(self, move: MoveLike | None = None) -> bool:
        """Whether the side to move can claim a draw: as things stand, or by announcing `move`."""
        announced, code = None if move is None else self.uci(move).encode(), ctypes.c_uint32()
        call(quick.game_claimable_draw, self._game(), announced, byref(code), raises=MoveError)
        return bool(code.value)

    def _game(self) -> object:
        """The library's game. A board keeps none, since its undo records make `pop` quicker."""
        moves = self.moves
        game = (ctypes.c_uint64 * (quick.game_size(len(moves)) // 8))()
        call(quick.game_init, game, ctypes.sizeof(game), (self.root() if moves else self)._state)
        call(quick.game_play, game, " ".join(moves).encode())
        return game

    def is_game_over(self, *, claim_draw: bool = False) -> bool:
        """Whether there is an `outcome`."""
        return self.outcome(claim_draw=claim_draw) is not None

    def perft(self, depth: int) -> int:
        """Counts the sequences of `depth` legal moves."""
        depth = whole("depth", depth, abi.MAX_PERFT_DEPTH, 0)
        state, control, leaves = self.copy()._state, Control(), ctypes.c_uint64()
        arguments = state, depth, control.address, None, None, byref(leaves)
        interruptibly(lambda: call(slow.board_divide, *arguments), control)
        return leaves.value

    def root(self) -> Board:
        """The board before any move was pushed."""
        return Board(self._root, chess960=self.chess960)

    def copy(self) -> Board:
        """A board of its own, with the same history."""
        twin = Board.__new__(Board)
        twin._state = abi.Board.from_buffer_copy(self._state)
        twin._history, twin._root = self._history.copy(), self._root
        return twin

    __copy__ = copy

    def svg(self, *, size: int = 360, flipped: bool = False) -> str:
        """A picture of `size` pixels, with the last move marked. Jupyter shows it by itself."""
        last = self._history[-1][0] if self._history else ""
        squares = self._info().squares.decode()
        return draw_board(squares, (last[:2], last[2:4]), whole("size", size), flipped)

    def _repr_svg_(self) -> str:
        return self.svg()

    def __str__(self) -> str:
        squares = self._info().squares.decode()
        return "\n".join(" ".join(squares[start : start + 8]) for start in range(56, -1, -8))

    def __repr__(self) -> str:
        return f"Board({self.fen()!r}{', chess960=True' * self.chess960})"

    def __eq__(self, other: object) -> bool:
        """Boards with the same FEN are equal, whatever led to them."""
        if not isinstance(other, Board):
            return NotImplemented
        return self.fen(shredder=True) == other.fen(shredder=True)

    def __reduce__(self) -> tuple[object, tuple[Record]]:
        return Record.board, (record_of(self),)


class Record(NamedTuple):
    """A position as the library takes it, and as it travels to another process."""

    fen: str
    moves: str = ""
    chess960: bool | None = None
    """None if nobody has said which variant is meant."""

    def board(self) -> Board:
        board = Board(self.fen, chess960=self.chess960)
        for move in self.moves.split():
            board.push(move)
        return board


def _outcome_of(game: object, claim_draw: bool = False) -> Outcome | None:
    info = abi.GameInfo()
    call(quick.game_info, game, byref(info))
    code = info.outcome or (claim_draw and info.claimable)
    winner = None if info.winner == abi.NOBODY else COLORS[int(info.winner)]
    return Outcome(reason=_ENDINGS[code], winner=winner) if code else None


def listed(moves: Iterable[MoveLike]) -> Iterable[MoveLike]:
    """One text is a list of moves with spaces between, and never one of letters."""
    if not isinstance(moves, Iterable):
        raise MoveError(f"moves come as a list or as text: {shorten(moves)}")
    return moves.split() if isinstance(moves, str) else moves


def log_repairs(repairs: int, where: str) -> None:
    """Tells what was mended in a FEN: as a warning, unless every line of EPD needs the same."""
    words = ctypes.create_string_buffer(256)
    call(quick.repairs_describe, repairs, words, len(words))
    log(f"{words.value.decode()}: {where}", is_warning=bool(repairs & ~REPAIRS_OF_ANY_EPD))


def either_variant(one: bool | None, other: bool | None) -> bool | None:
    """Chess960 if either says so, since it reads standard chess too; None if neither has a say."""
    return None if one is None and other is None else bool(one or other)


def record_of(position: object, chess960: bool | None = None) -> Record:
    """A FEN doesn't say which variant it is of, and a board does."""
    if chess960 is not None:
        fen, moves, its_own = record_of(position)
        return Record(fen, moves, either_variant(its_own, chess960))
    if isinstance(position, str):
        return Record(position)
    if isinstance(position, Record):
        return position
    if isinstance(position, Board):
        return Record(position._root, " ".join(position.moves), position.chess960)
    if isinstance(position, HasEnd):
        return record_of(position.end())
    if hasattr(position, "move_stack") and hasattr(position, "root"):
        return _record_of_foreign(position)
    raise PositionError(
        f"a position is a FEN, a Board, a Game or a python-chess board: {shorten(position)}"
    )


def _record_of_foreign(foreign: Any) -> Record:
    if foreign.uci_variant != "chess":
        raise PositionError(f"only chess and Chess960 can be played, not {foreign.uci_variant}")
    alone = Record(foreign.fen(), "", foreign.chess960)
    if not foreign.move_stack:
        return alone
    moves = " ".join(move.uci() for move in foreign.move_stack)
    # A board that was changed by hand, or by an illegal move, has a history that isn't its own.
    try:
        replayed = Record(foreign.root().fen(), moves, foreign.chess960).board()
    except InputError:
        return alone
    return record_of(replayed) if replayed == alone.board() else alone
