"""Prints the Python package's `_abi.py`: the header as ctypes declares it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path

from header import Declaration, Header, read

PREAMBLE = '''\
"""The constants, structs and calls of inlay.h. `make header` writes this file."""

# fmt: off
from __future__ import annotations

import ctypes as c
from collections.abc import Sequence
from typing import Any, ClassVar


class Growing(c.Structure):
    """A struct that begins with its size."""

    _fields_: ClassVar[Sequence[tuple[str, Any]]] = (("size", c.c_uint32),)

    def __init__(self, **fields: object) -> None:
        super().__init__(size=c.sizeof(self), **fields)

'''


def ctype(kind: str) -> str:
    if kind == "void":
        return "None"
    if kind == "const char *":
        return "c.c_char_p"
    if "*" in kind:
        return "c.c_void_p"
    return "c.c_size_t" if kind == "size_t" else f"c.c_{kind.removesuffix('_t')}"


def callback_name(owner: str, callback: Declaration) -> str:
    words = f"{owner}_{callback.name}".split("_")
    return "".join(word[0].upper() + word[1:] for word in words)


def callbacks(owner: str, members: Iterable[Declaration]) -> Iterator[str]:
    for member in members:
        if member.parameters is not None:
            kinds = [member.type, *(parameter.type for parameter in member.parameters)]
            yield f"{callback_name(owner, member)} = c.CFUNCTYPE({', '.join(map(ctype, kinds))})"


def member_type(owner: str, member: Declaration) -> str:
    if member.parameters is not None:
        return callback_name(owner, member)
    return ctype(member.type) + (f" * {member.length}" if member.length else "")


def struct(name: str, fields: list[Declaration]) -> Iterator[str]:
    if fields[0].name == "opaque":
        yield f"\n\n{name} = {member_type(name, fields[0])}"
        return
    grows = fields[0].name == "size"
    yield f"\n\nclass {name}({'Growing' if grows else 'c.Structure'}):"
    yield "    _fields_ = ("
    yield from (f'        ("{f.name}", {member_type(name, f)}),' for f in fields[grows:])
    yield "    )"


def module(header: Header) -> Iterator[str]:
    yield PREAMBLE
    yield from (f"{name} = {value}" for name, value in header.constants.items())
    yield ""
    for name, fields in header.structs.items():
        yield from callbacks(name, fields)
    for call in header.calls:
        yield from callbacks(call.name, call.parameters or ())
    for name, fields in header.structs.items():
        yield from struct(name, fields)
    yield "\n\n# What each call returns, and its parameters."
    yield "CALLS: dict[str, tuple[Any, dict[str, Any]]] = {"
    for call in header.calls:
        yield f'    "{call.name}": ({ctype(call.type)}, {{'
        for parameter in call.parameters or ():
            # A plain pointer takes a callback too, and unlike a callback's type it takes None.
            kind = parameter.type if parameter.parameters is None else "void *"
            yield f'        "{parameter.name}": {ctype(kind)},'
        yield "    }),"
    yield "}"


if __name__ == "__main__":
    print(*module(read(Path(__file__).parents[2] / "include/inlay.h")), sep="\n")
