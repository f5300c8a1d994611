"""The terminal of `inlay-review`: its signals, and what is printed on it."""

from __future__ import annotations

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

_SIGNALLED = 128


class _Stopped(KeyboardInterrupt):
    """A signal other than Ctrl-C's, whose number is the argument."""


@contextmanager
def signals_as_interrupts() -> Iterator[None]:
    def stop(number: int, _frame: object) -> None:
        raise _Stopped(number)

    is_main = threading.current_thread() is threading.main_thread()
    known = (number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP"))
    # One that is ignored, as under nohup, stays so.
    taken = [number for number in known if is_main and signal.getsignal(number) == signal.SIG_DFL]
    try:
        for number in taken:
            signal.signal(number, stop)
        yield
    finally:
        for number in taken:
            signal.signal(number, signal.SIG_DFL)


def status_of(interrupt: KeyboardInterrupt) -> int:
    return _SIGNALLED + int(interrupt.args[0] if isinstance(interrupt, _Stopped) else signal.SIGINT)


def printable(text: str) -> str:
    """A name from the file must not steer the terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def say(text: str) -> None:
    # After SIGHUP the terminal is gone.
    with suppress(OSError):
        print(printable(text), file=sys.stderr)
