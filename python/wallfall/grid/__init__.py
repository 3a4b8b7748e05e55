"""Breadth-first search on grids of any size, many at a time.

*Walls* are any array of shape (..., H, W), or rows of `.` and `#`. **Non-zero is a wall.**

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
    eight moves or staying, from bottom left to top right. Only `distance`, `reachable` and `route`
    have answers.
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

from ._generate import generate
from ._questions import (
    best_moves,
    diameter,
    distance,
    distances,
    labels,
    offsets,
    reachable,
    regions,
    route,
    show,
)

__all__ = [
    "best_moves",
    "diameter",
    "distance",
    "distances",
    "generate",
    "labels",
    "offsets",
    "reachable",
    "regions",
    "route",
    "show",
]
