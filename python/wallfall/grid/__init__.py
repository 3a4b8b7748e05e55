"""Shortest routes on grids of any size, many at a time.

*Walls* are any array of shape (..., H, W), or rows of `.` and `#`. **Non-zero is a wall.**
`Moving` walls drift, spread, or are given frame by frame.

A *start* or a *goal* is **`(row, column)`**, an integer array of shape (..., 2), or a `bool` mask
of shape (..., H, W), of whose cells the nearest counts. By default they are the top left and the
bottom right. Leading axes are kept, and broadcast between the walls, the start and the goal.

The rules are keywords:

moves
    4 (the default), 8, a string such as `"knight"` or `"4 jump2"`, or a list of pairs
    (rows down, columns right). Only the cell where a move lands must be free.
diagonals
    What a diagonal step needs of the two cells beside it: `"always"` (nothing, the default),
    `"one-free"` or `"both-free"`.
fall
    Whether every wall falls a row after each move. The defaults are then those of the 8x8 game:
    eight moves or staying, from bottom left to top right.
depart
    Among walls that move or fall, the second at which the player appears. It broadcasts.
cost
    `"octile"` for the rules of the Moving AI benchmarks: eight moves, a diagonal costing the square
    root of 2, and `"both-free"` by default. Lengths are then `float64`.
weights
    An array (..., H, W) of what it costs to enter each cell. Infinity is a wall, and `walls` may be
    `None`. Totals are `int32` for integers, `float32` for `float32`, and otherwise `float64`.
out
    Where there is an answer for each cell, the array to fill and return.
threads
    At most how many threads to use. By default, one for each core if the work is large.

>>> maze = [".#...",
...         ".#.#.",
...         "...#."]
>>> int(grid.distance(maze))
10
>>> grid.distance(maze, goal=[(2, 0), (0, 4)], moves=8)
array([2, 5], dtype=int32)
"""

from ._check import Check, check
from ._generate import generate
from ._moving import Moving
from ._questions import (
    best_moves,
    diameter,
    distance,
    distances,
    labels,
    offsets,
    reach,
    reachable,
    regions,
    route,
)
from ._read import read
from ._show import show

__all__ = [
    "Check",
    "Moving",
    "best_moves",
    "check",
    "diameter",
    "distance",
    "distances",
    "generate",
    "labels",
    "offsets",
    "reach",
    "reachable",
    "read",
    "regions",
    "route",
    "show",
]
