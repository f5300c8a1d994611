"""Prints the npm package's `declarations.ts`: the header as WebAssembly lays it out."""

from __future__ import annotations

import json
from collections.abc import Iterator
from pathlib import Path

from header import Declaration, Header, read

_BYTES = {"char": 1, "string": 4, "i32": 4, "u32": 4, "i64": 8, "u64": 8}


def kind(field: Declaration) -> str:
    """What one element is. Any pointer but one to text is a number."""
    if field.parameters is None and field.type == "const char *":
        return "string"
    if field.parameters is not None or "*" in field.type or field.type == "size_t":
        return "u32"
    kinds = {"int32_t": "i32", "uint32_t": "u32", "int64_t": "i64", "uint64_t": "u64"}
    return (kinds | {"char": "char"})[field.type]


def width(field: Declaration) -> int:
    """The bytes of one element, which are its alignment too."""
    return _BYTES[kind(field)]


def struct(name: str, fields: list[Declaration]) -> Iterator[str]:
    yield f"export const {name} = {{\n  fields: {{"
    end = 0
    for field in fields:
        offset = end + -end % width(field)
        end = offset + width(field) * (field.length or 1)
        length = [field.length] if field.length else []
        yield f"    {field.name}: {json.dumps([kind(field), offset, *length])},"
    yield f"  }},\n  bytes: {end + -end % max(map(width, fields))},\n}} as const;"


def module(header: Header) -> Iterator[str]:
    yield "// The constants, structs and calls of inlay.h. `make header` writes this file.\n"
    yield from (f"export const {name} = {value};" for name, value in header.constants.items())
    yield "\n// A field is its kind, its offset and, in an array, its length."
    for name, fields in header.structs.items():
        yield from struct(name, fields)
    yield "\n/** The parameters of each call, but for a last `error`. */\nexport interface Calls {"
    for call in header.calls:
        parameters = [one for one in call.parameters or () if one.name != "error"]
        kinds = (f"{one.name}: {'bigint' if width(one) == 8 else 'number'}" for one in parameters)
        yield f"  {call.name}: [{', '.join(kinds)}];"
    yield "}"


if __name__ == "__main__":
    print(*module(read(Path(__file__).parents[2] / "include/inlay.h")), sep="\n")
