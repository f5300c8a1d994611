"""The bytes of a file of games: unpacked by its name, and decoded as the caller says."""

from __future__ import annotations

import codecs
import os
import sys
from collections.abc import Iterable, Iterator
from importlib import import_module
from typing import Protocol

from ._errors import OptionError, PgnError, shorten

_CHUNK = 1 << 16
_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_UNPACKERS = {".gz": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": _ZSTD}


class Readable(Protocol):
    """A file that is open, in binary or as text."""

    def read(self, size: int, /) -> bytes | str: ...


Source = str | os.PathLike[str] | Readable


def read_chunks(source: Source, encoding: str | None) -> Iterator[bytes]:
    """With an `encoding` they are UTF-8. Where the file is damaged, `PgnError` follows them."""
    chunks = _of_path(source) if isinstance(source, str | os.PathLike) else _of_file(source)
    if encoding is not None:
        check_encoding(encoding)
        chunks = _decoded(chunks, encoding)
    return (c.encode(errors="surrogateescape") if isinstance(c, str) else bytes(c) for c in chunks)


def check_encoding(encoding: str) -> None:
    try:
        # This also refuses a codec that isn't one of text.
        "".encode(encoding)
    except LookupError:
        raise OptionError(f"there is no such encoding: {shorten(encoding)}") from None


def _of_file(file: Readable) -> Iterator[bytes | str]:
    while chunk := file.read(_CHUNK):
        yield chunk


def _of_path(path: str | os.PathLike[str]) -> Iterator[bytes | str]:
    suffix = os.path.splitext(os.fsdecode(path))[1].lower()
    with open(path, "rb") as file:
        if suffix not in _UNPACKERS:
            yield from _of_file(file)
            return
        with import_module(_UNPACKERS[suffix]).open(file) as unpacked:
            try:
                # Unlike `read`, this gives all that lies before a fault.
                yield from iter(lambda: unpacked.read1(_CHUNK), b"")
            except Exception as error:  # Each unpacker has errors of its own.
                raise PgnError(f"the file is cut off, damaged or no {suffix}: {error}") from error


def _decoded(chunks: Iterable[bytes | str], encoding: str) -> Iterator[bytes | str]:
    decoder = codecs.getincrementaldecoder(encoding)()
    try:
        for chunk in chunks:
            yield chunk if isinstance(chunk, str) else decoder.decode(chunk)
        yield decoder.decode(b"", final=True)
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            yield error.object[: error.start].decode(encoding, "replace")
        raise PgnError(f"the file isn't in {encoding}: {error}") from error
