"""Where `inlay-review` writes. It replaces an earlier file of its own kind, and no other."""

from __future__ import annotations

import codecs
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Generic, TypeVar

from boltons.fileutils import atomic_save

from .._errors import InputError
from .._sources import check_encoding
from .formats import Format

T = TypeVar("T")


class Output(Generic[T]):
    """A file, a device, or with no `path` the standard output."""

    def __init__(
        self, path: Path | None, form: Format[T], source: str, encoding: str | None
    ) -> None:
        self.path, self.format = path, form
        if encoding is not None:
            check_encoding(encoding)
        self.encoding = encoding if self.format.name == "pgn" else None
        self.journal: Path | None = None
        """Where finished games wait, if the output is a file."""
        if path is not None and (path.is_dir() or not path.parent.is_dir()):
            raise InputError(f"{path} is a folder, or is in one that doesn't exist")
        if path is not None and (path.is_file() or not path.exists()):
            self.journal = path.with_name(f"{path.name}.unfinished")
        if (path is None and sys.stdout is None) or (source == "-" and sys.stdin is None):
            raise InputError("the standard input or output is closed")
        games = _identity(sys.stdin if source == "-" else Path(source))
        if games and games in (_identity(path or sys.stdout), _identity(self.journal)):
            raise InputError("the output would replace the games: choose another name")
        self.may_be_source = games is None and self.format.name == "pgn"
        """Whether the games come through a pipe, which may have this file at its other end."""
        self.earlier_games()

    def earlier_games(self) -> int:
        """How many the review has that would be replaced. Any other file is refused."""
        path = self.path
        count = self.format.count(path, self.encoding) if path and self.exists() else 0
        if count is None:
            kind = f"{self.format.what} in {self.format.name.upper()}"
            raise InputError(f"{path} is no {kind}: remove it, or choose another name")
        return count

    def exists(self) -> bool:
        """Whether it is a file with something in it."""
        return self.path is not None and self.path.is_file() and self.path.stat().st_size > 0

    def _encoded(self, items: Iterable[str]) -> Iterator[bytes]:
        pieces = self.format.file(items)
        return codecs.iterencode(pieces, self.encoding or "utf-8", "surrogateescape")

    def stream(self, items: Iterable[str]) -> None:
        with self.path.open("wb") if self.path else nullcontext(sys.stdout.buffer) as device:
            for piece in self._encoded(items):
                device.write(piece)
                device.flush()

    def replace(self, items: Iterable[str]) -> None:
        """An earlier review stays whole until the new one is, and hands on its mode."""
        self._save(self._encoded(items))

    def extend(self, items: Sequence[str]) -> None:
        """Adds to an earlier file, all of whose bytes stay, since its user may have added notes."""
        if self.path is None or not self.exists():
            self.replace(items)
        elif items:
            earlier = self.path.read_bytes()
            encoding = _continuing_encoding(earlier, self.encoding)
            is_ended = earlier.endswith("\n".encode(encoding))
            gap = "\n" * ((not is_ended) + (self.format.name == "pgn"))
            self._save([earlier, "".join([gap, *items]).encode(encoding, "surrogateescape")])

    def _save(self, pieces: Iterable[bytes]) -> None:
        assert self.path is not None
        # Hours may have passed.
        self.earlier_games()
        target = self.path.resolve()
        # The name is always the same, so that the next run clears away one that a kill left.
        draft = f".{target.name}.inlay-draft"
        with atomic_save(str(target), part_file=draft, overwrite_part=True) as file:
            assert file is not None
            file.writelines(pieces)


def _continuing_encoding(earlier: bytes, wanted: str | None) -> str:
    """One in which text can follow `earlier`, with no second byte order mark."""
    for encoding in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8"):
        if earlier.startswith("\ufeff".encode(encoding)):
            return encoding
    return wanted if wanted and not "".encode(wanted) else "utf-8"


def _identity(file: Path | IO[str] | None) -> tuple[int, int] | None:
    """What is the same for an ordinary file by whatever name or handle, and None for all else."""
    if file is None:
        return None
    try:
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None
