"""Solves the falling-walls maze, millions of boards at a time. `wallfall.grid` searches any grid.

A player starts at the bottom left of an 8x8 board and must reach the top right. Each second the
player makes one of the nine `MOVES`, never into a wall. Then every wall falls one row, and one that
lands on the player ends the attempt.

*Boards* are `uint64` of shape (...), with bit `8 * row + column` set for a wall, or any array of
shape (..., 8, 8), in which non-zero is a wall. Row 0 is the top. Answers keep the leading axes, and
one board gets a NumPy scalar.

>>> boards = wallfall.generate(100_000, seed=1, verdict="balanced")
>>> int(wallfall.solve(boards).sum())
50000
"""

from . import grid
from ._boards import Check, best_moves, check, pack, routes, seconds, show, solve, unpack
from ._generate import count, generate
from ._native import MOVES
from ._native import VERSION as __version__
from ._picture import Picture

__all__ = [
    "MOVES",
    "Check",
    "Picture",
    "__version__",
    "best_moves",
    "check",
    "count",
    "generate",
    "grid",
    "pack",
    "routes",
    "seconds",
    "show",
    "solve",
    "unpack",
]
