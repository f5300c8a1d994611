"""The core's table of options, by names that are easy to type."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal

from . import _abi as abi
from ._errors import OptionError, shorten
from ._library import call, quick
from ._limits import whole

Value = bool | int | str | None
Setting = Value | os.PathLike[str]
Kind = Literal["check", "spin", "combo", "text", "button"]
_KINDS: tuple[Kind, ...] = ("check", "spin", "combo", "text", "button")


@dataclass(frozen=True, slots=True, kw_only=True)
class Option:
    """One of the engine's options."""

    name: str
    """As UCI spells it. Letter case, spaces, underscores and `UCI_` don't matter in setting it."""
    kind: Kind
    default: Value
    min: int | None
    max: int | None
    choices: tuple[str, ...]
    description: str


def list_options() -> list[Option]:
    """Describes every option that an `Engine` takes."""
    return list(_table().values())


@cache
def _table() -> dict[str, Option]:
    table: dict[str, Option] = {}
    row = abi.Option()
    while call(quick.option_info, len(table), ctypes.byref(row)) == abi.OK:
        name, kind = row.name.decode(), _KINDS[row.kind - 1]
        least, most = (row.min, row.max) if kind == "spin" else (None, None)
        table[_key(name)] = Option(
            name=name,
            kind=kind,
            default=read_value(kind, row.default_value.decode()),
            min=least,
            max=most,
            choices=tuple(row.choices.decode().split()),
            description=row.description.decode(),
        )
    return table


def _key(name: str) -> str:
    key = name.lower().replace(" ", "").replace("_", "").removeprefix("uci")
    return "hash" if key == "hashmb" else key


def find(name: str) -> Option:
    option = _table().get(_key(str(name)))
    if option is None:
        names = ", ".join(known.name for known in list_options())
        raise OptionError(f"there is no option {shorten(name)}; there are {names}")
    return option


def read_value(kind: Kind, text: str) -> Value:
    if kind == "check":
        return text == "true"
    if kind == "spin":
        return int(text)
    return None if kind == "button" else text


def spell(settings: Mapping[str, Setting]) -> dict[str, str]:
    """The settings as the library takes them, by their proper names."""
    options = ((find(name), value) for name, value in settings.items())
    named = {option.name: value for option, value in options}
    if "UCI_Elo" in named:
        # To give a rating is to ask for it.
        named.setdefault("UCI_LimitStrength", named["UCI_Elo"] is not None)
    return {name: _spell(find(name), value) for name, value in named.items()}


def _spell(option: Option, value: Setting) -> str:
    if value is None:
        # The library takes an empty variant as one that nobody has stated.
        value = "" if option.default is None or option.name == "UCI_Chess960" else option.default
    if option.min is not None and option.max is not None:
        if isinstance(value, str) and value.strip().removeprefix("-").isdecimal():
            value = int(value)
        return str(whole(option.name, value, option.max, option.min))
    if option.kind == "check" and value in (False, True):
        return "true" if value else "false"
    return os.fsdecode(value) if isinstance(value, os.PathLike | bytes) else str(value)
