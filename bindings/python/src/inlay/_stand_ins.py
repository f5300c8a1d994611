"""Opening an engine in the place of one of python-chess, which is imported only then."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._options import Setting

if TYPE_CHECKING:
    from ._python_chess import AsyncPair, TheirSimpleEngine


def simple_engine(**options: Setting) -> TheirSimpleEngine:
    """Stands in for `chess.engine.SimpleEngine.popen_uci(...)`, inside this process.

    It takes the options of `Engine`, such as `threads=4` or `elo=1200`.
    """
    from ._python_chess import SimpleEngine

    return SimpleEngine(options)


async def async_engine(**options: Setting) -> AsyncPair:
    """Stands in for `chess.engine.popen_uci(...)`: `transport, engine = await async_engine()`."""
    from ._python_chess import AsyncEngine

    engine = AsyncEngine(options)
    return engine.pair()
