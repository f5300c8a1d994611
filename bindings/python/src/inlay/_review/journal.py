"""The finished games of a review that isn't whole yet, safe from any end of the process.

After a heading, each has a line with its key, length and checksum, and then its part of the output.
PGN passes over lines that begin with `%`, so the journal of a PGN review is itself one.
"""

from __future__ import annotations

import os
import re
from pathlib import Path
from typing import BinaryIO
from zlib import crc32

from .._errors import InputError

_HEADING = b"% An unfinished review by inlay-review. The same command goes on from it.\n"
_LABEL = re.compile(rb"\n% ([\w-]+) (\d{1,12}) (\d{1,10})\n")
_LONGEST_LABEL = 100


class Journal:
    """The file is made when the first game is added."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._starts: dict[str, int] = {}
        self._file: BinaryIO | None = None
        if path.exists():
            self._open()

    def _open(self) -> BinaryIO:
        if self._file is None:
            if self.path.exists() and not self._is_ours():
                raise InputError(f"{self.path} is in the way, and is no unfinished review")
            # The output may be private, so this is too.
            file = open(self.path, "a+b", opener=lambda path, flags: os.open(path, flags, 0o600))  # noqa: SIM115
            self._file, whole = file, len(_HEADING)
            while found := self._read(whole):
                self._starts[found[0]], whole = whole, file.tell()
            # What follows was cut short.
            file.truncate(whole if self._starts else 0)
        return self._file

    def _is_ours(self) -> bool:
        if not self.path.is_file():
            return False
        with self.path.open("rb") as file:
            return _HEADING.startswith(file.read(len(_HEADING)))

    def _read(self, start: int) -> tuple[str, bytes] | None:
        file = self._open()
        size = file.seek(0, os.SEEK_END)
        file.seek(start)
        label = _LABEL.fullmatch(file.read(1) + file.readline(_LONGEST_LABEL))
        if not label:
            return None
        item = file.read(min(int(label[2]), size))
        return (label[1].decode(), item) if crc32(item) == int(label[3]) else None

    def __contains__(self, key: str) -> bool:
        return key in self._starts

    def add(self, key: str, text: str) -> None:
        file, item = self._open(), text.encode(errors="surrogateescape")
        end = file.seek(0, os.SEEK_END)
        heading = b"" if end else _HEADING
        file.write(heading + f"\n% {key} {len(item)} {crc32(item)}\n".encode() + item)
        file.flush()
        os.fsync(file.fileno())
        self._starts[key] = end + len(heading)

    def get(self, key: str) -> str:
        found = self._read(self._starts[key])
        if not found or found[0] != key:
            raise InputError(f"{self.path} has changed: is another review writing to it?")
        return found[1].decode(errors="surrogateescape")

    def close(self) -> None:
        if self._file is not None:
            self._file.close()

    def remove(self) -> None:
        self.close()
        self.path.unlink(missing_ok=True)
