"""What the package raises."""

from __future__ import annotations

from typing import Any


class InlayError(Exception):
    """The base of every error that this package defines."""


class InputError(InlayError, ValueError):
    """Input that can't be used. The message names the cause."""

    index: int | None = None
    """The place of the position in its batch, or of the game in its file, counted from 0."""


class PositionError(InputError):
    """A malformed FEN, or a position that can't be played."""


class MoveError(InputError):
    """A move that is malformed, illegal or ambiguous."""


class OptionError(InputError):
    """An unknown option, or a value that an option or a limit doesn't take."""


class PgnError(InputError):
    """A game that can't be read or written."""

    line: int | None = None
    """The line of the file, counted from 1."""


class BatchError(InputError):
    """Some positions of a batch were bad. All the others were done."""

    results: list[Any]
    """The result of each position, with its error in the place of a bad one's."""
    errors: list[InputError]
    """The errors alone, each with its `index`."""


class EngineBusyError(InlayError, RuntimeError):
    """The engine is in another call, on this thread or another."""


class EngineClosedError(InlayError, RuntimeError):
    """The engine has been closed."""


class StoppedError(InlayError):
    """`stop` has ended a batch before its last position."""

    results: list[Any]
    """Those of the first positions. A lazy batch has given them already, and has none here."""


def log(notice: str, *, is_warning: bool = True) -> None:
    """Tells what is no error."""
    # Few programs ever get a notice, and importing this is slow.
    import logging

    logging.getLogger("inlay").log(logging.WARNING if is_warning else logging.INFO, "%s", notice)


def shorten(value: object) -> str:
    """The `repr` of what a user passed, cut to fit a message."""
    text = repr(value)
    return text if len(text) <= 120 else f"{text[:117]}..."
