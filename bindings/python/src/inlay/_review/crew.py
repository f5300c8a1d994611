"""Sharing a review's calls among as many engines as the user's has threads."""

from __future__ import annotations

from collections.abc import Callable, Generator, Sequence
from ctypes import byref
from functools import partial
from typing import Any, TypeVar

from .. import _abi as abi
from .._core import Core
from .._errors import OptionError, StoppedError
from .._jobs import WAKE_SECONDS, Control, interruptibly
from .._library import call
from .._limits import make_limits
from .._twins import Twins

T = TypeVar("T")
Item = TypeVar("Item")


class Crew:
    """An engine whose turn has been taken, and the limits of its searches."""

    def __init__(self, core: Core, control: Control, limits: dict[str, Any]) -> None:
        self.core, self._control = core, control
        self._limits = make_limits(limits.get("depth"), limits.get("nodes"), limits.get("time"))

    def call(self, function: Any, core: Core, *subject: object, answer: object = None) -> int:
        """Makes a call that searches: its arguments are the subject, limits, host and answer."""
        host = abi.Host(control=self._control.address)
        answers = () if answer is None else (answer,)
        arguments = core.handle, *subject, byref(self._limits), byref(host), *answers
        status = call(function, *arguments, raises=OptionError)
        if status == abi.STOPPED or self._control.is_stopped:
            raise StoppedError("the review was stopped")
        return status

    def alone(self, work: Callable[[Core], T]) -> T:
        return interruptibly(partial(work, self.core), self._control)

    def share(
        self, work: Callable[[Core, Item], T], items: Sequence[Item]
    ) -> Generator[T, None, None]:
        """The result for each item, in order."""
        threads = min(int(self.core.get("Threads")), len(items))
        if threads <= 1:
            for item in items:
                yield interruptibly(partial(work, self.core, item), self._control)
            return
        # Importing this takes longer than importing all the rest, and few programs need it.
        from concurrent.futures import ThreadPoolExecutor, wait

        def on_a_twin(item: Item) -> T:
            with twins.borrow() as twin:
                return work(twin, item)

        twins = Twins(self.core.settings, outlast_the_batch=False)
        pool = ThreadPoolExecutor(threads, "inlay")
        try:
            for future in [pool.submit(on_a_twin, item) for item in items]:
                while not wait([future], WAKE_SECONDS).done:
                    continue
                yield future.result()
        except BaseException:
            self._control.stop()
            raise
        finally:
            pool.shutdown(cancel_futures=True)
            twins.free()
