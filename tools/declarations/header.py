"""The constants, structs and calls of `include/inlay.h`, without their `inlay` prefixes."""

from __future__ import annotations

import re
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Declaration:
    """A field, a parameter or a call."""

    name: str
    #: As C writes it, such as `uint32_t` or `const char *`; of a function, what it returns.
    type: str
    #: The elements of an array.
    length: int | None = None
    #: The parameters of a call, or of a pointer to a function.
    parameters: tuple[Declaration, ...] | None = None


@dataclass(frozen=True)
class Header:
    constants: dict[str, int]
    structs: dict[str, list[Declaration]]
    calls: list[Declaration]


def read(path: Path) -> Header:
    """Reads the few forms of C that cbindgen writes."""
    text = re.sub(r"//.*|/\*(?s:.*?)\*/", "", path.read_text())
    constants = re.findall(r"#define INLAY_(\w+) (-?\d+)", text)
    structs = re.findall(r"typedef struct Inlay(\w+) \{(.*?)\}", text, re.DOTALL)
    calls = re.findall(r"^(\w[\w *]*?)inlay_(\w+)\(([^;]*)\);", text, re.MULTILINE)
    return Header(
        {name: int(value) for name, value in constants},
        {name: [_declare(field) for field in body.split(";")[:-1]] for name, body in structs},
        [Declaration(name, _type(kind), None, _parameters(rest)) for kind, name, rest in calls],
    )


def _declare(text: str) -> Declaration:
    text = " ".join(text.split())
    if function := re.fullmatch(r"(.*?)\(\*(\w+)\)\((.*)\)", text):
        return Declaration(function[2], _type(function[1]), None, _parameters(function[3]))
    if value := re.fullmatch(r"(.*?)(\w+)(?:\[(\d+)\])?", text):
        return Declaration(value[2], _type(value[1]), int(value[3]) if value[3] else None)
    raise ValueError(f"the header has a declaration of an unknown form: {text}")


def _parameters(text: str) -> tuple[Declaration, ...]:
    parts = re.findall(r"(?:[^,(]|\([^)]*\))+", text)
    return () if parts == ["void"] else tuple(map(_declare, parts))


def _type(text: str) -> str:
    return text.strip().replace("InlayStatus", "int32_t")
