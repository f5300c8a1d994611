"""Finding the shared library, calling it, and turning its statuses into exceptions."""

from __future__ import annotations

import ctypes
import os
import sys
from typing import Any

from . import _abi as abi
from ._errors import EngineBusyError, InlayError, InputError, OptionError, shorten

_NAME = {"win32": "inlay.dll", "darwin": "libinlay.dylib"}.get(sys.platform, "libinlay.so")
_PATH = os.environ.get("INLAY_LIBRARY") or os.path.join(os.path.dirname(__file__), _NAME)


class Calls:
    """The library's calls by their names without `inlay_`, each bound when it is first used."""

    def __init__(self, library: ctypes.CDLL) -> None:
        self._library = library

    def __getattr__(self, name: str) -> Any:
        if name not in abi.CALLS:
            raise AttributeError(name)
        call = self.bare(name)
        call.argtypes = list(abi.CALLS[name][1].values())
        setattr(self, name, call)
        return call

    def bare(self, name: str) -> Any:
        """A call that checks no argument, and so takes only values of the exact C types."""
        call = self._library[f"inlay_{name}"]
        call.restype = abi.CALLS[name][0]
        return call


try:
    # These release the GIL.
    slow = Calls(ctypes.CDLL(_PATH))
    # These keep it, which is faster, and stops two threads from writing to a board at once.
    quick = Calls(ctypes.PyDLL(_PATH))
except OSError as cause:
    raise ImportError(
        f"Inlay's library can't be loaded: {cause}. Install the package with pip, or set"
        f" INLAY_LIBRARY to the path of a {_NAME}."
    ) from cause

VERSION: str = quick.version().decode()
NOTHING = object()


def call(
    function: Any, *arguments: object, raises: type[InputError] = InputError, on: object = NOTHING
) -> int:
    """Makes a call that ends with an `InlayError`. Bad input `raises`, and is quoted as `on`."""
    error = abi.Error()
    status: int = function(*arguments, ctypes.byref(error))
    if status >= abi.OK:
        return status
    message = error.message.decode(errors="replace")
    if status == abi.ERROR_BUSY:
        raise EngineBusyError(message)
    if status in (abi.ERROR_INTERNAL, abi.ERROR_ARGUMENT, abi.ERROR_SHORT_BUFFER):
        raise InlayError(message)
    if status == abi.ERROR_AMBIGUOUS_VARIANT:
        message = (
            "the castling rights fit Chess960 and not standard chess, so pass chess960=True,"
            " or chess960=False to drop them"
        )
    raise raises(message if on is NOTHING else f"{message}: {shorten(on)}")


def encode(text: str) -> bytes:
    """Text for the library. A NUL would cut it short in silence, so it becomes U+FFFD."""
    return text.replace("\0", "\ufffd").encode(errors="replace")


def encode_path(path: str) -> bytes:
    """A file's name as the system has it, which needn't be UTF-8 and must never be changed."""
    try:
        if "\0" not in path:
            return os.fsencode(path)
    except UnicodeEncodeError:
        pass
    raise OptionError(f"no file can have that name: {shorten(path)}")


def place(kind: str) -> tuple[ctypes.c_void_p, object]:
    """A new `pgn_reader` or `pgn_writer`, and the memory that must be kept while it is in use."""
    size = getattr(quick, f"{kind}_size")()
    memory = ctypes.create_string_buffer(size + abi.ALIGNMENT)
    address = ctypes.addressof(memory)
    handle = ctypes.c_void_p()
    start = address + -address % abi.ALIGNMENT
    call(getattr(quick, f"{kind}_init"), start, size, ctypes.byref(handle))
    return handle, memory
