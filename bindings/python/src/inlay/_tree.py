"""The tree of a Monte Carlo search."""

from __future__ import annotations

from dataclasses import dataclass, field

from . import _abi as abi
from ._core import Core
from ._jobs import Control
from ._library import call, slow


@dataclass(frozen=True, slots=True, kw_only=True)
class TreeNode:
    """A position in the tree, seen by the side that has just moved."""

    move: str | None
    """The move that leads here; None for the root."""
    fen: str
    visits: int
    """n: the playouts that have come here."""
    total: float
    """t: the sum of their winning chances, each from 0 to 1."""
    mate: int | None
    """The moves of a proven mate, counting this one, and negative for being mated."""
    children: list[TreeNode] = field(default_factory=list, repr=False)
    """The best first."""


def read_tree(core: Core, depth: int, control: Control) -> TreeNode | None:
    path: list[TreeNode] = []

    def visit(_context: int, address: int) -> bool:
        found = abi.TreeNode.from_address(address)
        node = TreeNode(
            move=found.uci.decode() or None,
            fen=found.fen.decode(),
            visits=found.visits,
            total=found.total_permille / 1000,
            mate=found.mate or None,
        )
        path[found.depth :] = [node]
        if found.depth:
            path[-2].children.append(node)
        return control.is_stopped

    call(slow.engine_tree, core.handle, depth, abi.EngineTreeVisit(visit), None)
    return path[0] if path else None
