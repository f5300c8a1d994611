"""Writing text back in the bytes that it came in, when its code page isn't known.

The reader takes each byte that is no UTF-8 for Windows-1252. To write those letters as UTF-8 would
ruin a name that was in another code page.
"""

from __future__ import annotations

import re
from collections.abc import Mapping

_BEYOND_ASCII = re.compile("[^\0-\x7f]+")
_AS_READ = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


def find_spellings(source: bytes) -> dict[str, str]:
    """From each run of letters as it was read, to its bytes as `surrogateescape` has them."""
    # Only UTF-16 has zeros, and that is never misread.
    if source.isascii() or b"\0" in source:
        return {}
    runs = _BEYOND_ASCII.findall(source.decode(errors="surrogateescape"))
    # The first counts, since the source may end with a tag of the next game.
    spellings = {run.translate(_AS_READ): run for run in reversed(runs)}
    return {read: saved for read, saved in spellings.items() if read != saved}


def respell(text: str, spellings: Mapping[str, str]) -> str:
    return _BEYOND_ASCII.sub(lambda run: spellings.get(run[0], run[0]), text)
