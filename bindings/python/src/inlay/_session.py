"""What the stand-ins for python-chess do, in Inlay's own types."""

from __future__ import annotations

import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from . import _abi as abi
from ._analysis import prepare
from ._board import Record
from ._core import Core
from ._jobs import Control
from ._options import Setting, Value, list_options, read_value, spell
from ._owner import Owner, Work
from ._requests import Request
from ._results import Result
from ._stockfish_options import offered, translate, warn_of_those_without_effect

T = TypeVar("T")

_BUTTONS = {option.name for option in list_options() if option.kind == "button"}
_SET_FOR_EACH_SEARCH = {"MultiPV", "UCI_Chess960"}


@dataclass(frozen=True, kw_only=True)
class Order:
    """One search."""

    position: Record
    limits: abi.Limits
    multipv: int
    root_moves: list[str] | None
    """Only legal ones. If there are none, nothing is searched."""
    game: object
    options: Mapping[str, Value]
    """For this search alone."""


class Session(Owner):
    """An engine that keeps its table within a game, and whose commands wait their turn.

    As in python-chess, a command ends any analysis or pondering that goes on in the background.
    """

    def __init__(self, options: Mapping[str, Setting]) -> None:
        super().__init__(spell(options))
        core = self._open()
        self.values: dict[str, Value] = {o.name: o.default for o in offered() if o.kind != "button"}
        """What has been configured."""
        self.values |= {
            option.name: read_value(option.kind, core.get(option.name))
            for option in list_options()
            if option.name in core.settings
        }
        self._applied = translate(self.values)
        self._game: object = None
        self._background: list[Control] = []
        self._ordering = threading.RLock()

    def command(self, work: Work[T]) -> Request[T]:
        self._open()
        with self._ordering:
            while self._background:
                self._background.pop().stop()
            return self._submit(work)

    def in_background(self, work: Work[T]) -> Request[T]:
        with self._ordering:
            request = self.command(work)
            self._background.append(request.control)
        return request

    def configure(self, values: Mapping[str, Value], core: Core, _control: Control) -> None:
        self._apply(core, values)
        self.values |= {name: value for name, value in values.items() if name not in _BUTTONS}

    def _apply(self, core: Core, values: Mapping[str, Value]) -> None:
        """Only what differs is set, since a new `Hash` or network empties the table."""
        warn_of_those_without_effect(values)
        lasting = {name: value for name, value in values.items() if name not in _BUTTONS}
        for name, value in translate(self.values | lasting).items():
            if self._applied[name] != value and name not in _SET_FOR_EACH_SEARCH:
                core.set(name, value)
                self._applied[name] = value
        for name in values.keys() & _BUTTONS:
            core.set(name, "")

    def search(
        self, order: Order, tell: Callable[[Result], None] | None, core: Core, control: Control
    ) -> Result | None:
        self._apply(core, order.options)
        if order.game != self._game:
            core.new_game()
        self._game = order.game
        if order.root_moves == []:
            return None
        search = prepare(core, order.position, order.multipv, order.root_moves, clear=False)
        return search(order.limits, control, tell)

    def ponder(self, order: Order, line: list[str]) -> None:
        """Fills the table for the position after a move and its expected reply."""
        fen, moves, chess960 = order.position
        limits = abi.Limits(depth=order.limits.depth, nodes=order.limits.nodes)
        position = Record(fen, " ".join([moves, *line]), chess960)
        next_order = Order(
            position=position,
            limits=limits,
            multipv=1,
            root_moves=None,
            game=order.game,
            options={name: value for name, value in order.options.items() if name not in _BUTTONS},
        )
        with self._ordering:
            if not self._requests.are_waiting():
                self.in_background(partial(self.search, next_order, None))
