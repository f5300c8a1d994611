"""Prints the JavaScript wrapper's `declarations.js`: the header as WebAssembly lays it out."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from header import Declaration, Header, read


def width(field: Declaration) -> int:
    """The bytes of one element, which are its alignment too."""
    if field.parameters is not None or "*" in field.type or field.type == "size_t":
        return 4
    return {"char": 1, "int32_t": 4, "uint32_t": 4, "int64_t": 8, "uint64_t": 8}[field.type]


def layout(fields: list[Declaration]) -> dict[str, int]:
    """Each field's offset, and the struct's size as `bytes`."""
    offsets, end = {}, 0
    for field in fields:
        offsets[field.name] = end + -end % width(field)
        end = offsets[field.name] + width(field) * (field.length or 1)
    return {"bytes": end + -end % max(map(width, fields))} | offsets


def module(header: Header) -> Iterator[str]:
    yield "// The constants, structs and calls of inlay.h. `make header` writes this file.\n"
    yield from (f"export const {name} = {value};" for name, value in header.constants.items())
    yield "\n// Each struct's size, and the offsets of its fields."
    for name, fields in header.structs.items():
        yield f"export const {name} = {{"
        yield from (f"  {field}: {offset}," for field, offset in layout(fields).items())
        yield "};"
    yield "\n/**\n * The parameters of each call, but for a last `error`.\n * @typedef {{"
    for call in header.calls:
        parameters = [one for one in call.parameters or () if one.name != "error"]
        kinds = (f"{one.name}: {'bigint' if width(one) == 8 else 'number'}" for one in parameters)
        yield f" *   {call.name}: [{', '.join(kinds)}],"
    yield " * }} Calls\n */"


if __name__ == "__main__":
    print(*module(read(Path(__file__).parents[2] / "include/inlay.h")), sep="\n")
