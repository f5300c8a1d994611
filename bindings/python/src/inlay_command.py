"""The `inlay` command. The program lies in the package's library, so the wheel has one engine.

This module stands outside the package so that the engine starts without importing it.
"""

import ctypes
import os
import signal
import sys


def library_path() -> str:
    name = {"win32": "inlay.dll", "darwin": "libinlay.dylib"}.get(sys.platform, "libinlay.so")
    return os.environ.get("INLAY_LIBRARY") or os.path.join(os.path.dirname(__file__), "inlay", name)


def main() -> None:
    try:
        program = ctypes.CDLL(library_path()).inlay_program
    except OSError as cause:
        sys.exit(f"error: Inlay's library can't be loaded: {cause}")
    except AttributeError:
        sys.exit(
            f"error: {library_path()} is only the library: INLAY_LIBRARY has left the command out"
        )
    # Python would keep Ctrl-C waiting until the program has ended.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    arguments = [os.fsencode(argument) for argument in sys.argv[1:]]
    texts = (ctypes.c_char_p * len(arguments))(*arguments)
    os._exit(program(ctypes.c_size_t(len(arguments)), texts))


if __name__ == "__main__":
    main()
