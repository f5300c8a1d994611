"""The text of a move that a search has found."""

from __future__ import annotations


class Move(str):
    """Text in UCI, which refuses to be compared with a python-chess move.

    It can't be equal to one, since it can't have both that move's hash and its own text's.
    """

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, str) and hasattr(other, "from_square"):
            raise TypeError("Inlay's moves are text, so compare them with move.uci()")
        return str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        is_equal = self.__eq__(other)
        return is_equal if is_equal is NotImplemented else not is_equal

    __hash__ = str.__hash__
