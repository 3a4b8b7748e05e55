"""The questions about grids."""

from __future__ import annotations

import math
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arguments import as_cells, choice, nonzero_bytes
from .._blocks import Array, interruptible
from .._native import Question, ask_directly
from .._picture import Picture
from ._arguments import Diagonals, Moves, as_ends, as_rules, as_walls, listed
from ._batch import Batch


def distance(
    walls: ArrayLike,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    cost: Literal["octile"] | None = None,
    threads: int | None = None,
) -> NDArray[Any]:
    """The fewest moves from the start to the goal, as `int32`, or -1 if there is no route.

    Non-zero is a wall, and a cell is (row, column). `help(wallfall.grid)` has the other forms, and
    the rules. A start on a wall reaches nothing.

    With `cost="octile"` it is a length, as `float64`, by the rules of the Moving AI benchmarks:
    eight moves, a diagonal costing the square root of 2, and `"both-free"` by default.

    >>> walls = np.zeros((2, 3, 3), bool)
    >>> walls[1, :, 1] = True
    >>> grid.distance(walls)
    array([ 4, -1], dtype=int32)
    >>> grid.distance(walls, (0, 0), (1, 2), moves="knight")
    array([1, 1], dtype=int32)
    >>> grid.distance(walls, cost="octile").round(3)
    array([ 2.828, -1.   ])
    """
    if cost is not None:
        moves, diagonals = _octile_rules(cost, moves, diagonals, fall)
        return _ask(Question.OCTILE_LENGTH, walls, start, goal, moves, diagonals, fall, threads)
    return _ask(Question.DISTANCE, walls, start, goal, moves, diagonals, fall, threads)


def reachable(
    walls: ArrayLike,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Whether the goal can be reached from the start. It is quicker than `distance`.

    Non-zero is a wall, and a cell is (row, column).

    >>> [bool(grid.reachable([[0, 1], [1, 0]], moves=moves)) for moves in (4, 8)]
    [False, True]
    """
    return _ask(Question.REACHABLE, walls, start, goal, moves, diagonals, fall, threads)


def route(
    walls: ArrayLike,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    cost: Literal["octile"] | None = None,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """The (row, column) of each cell of a shortest route, from the start to the goal.

    Non-zero is a wall. The shape is (..., L, 2), where the longest route has L cells, and the
    others are padded with -1. Of equally short routes it is the one that the command prints. `cost`
    is as for `distance`.

    >>> grid.route([".#", ".."]).tolist()
    [[0, 0], [1, 0], [1, 1]]
    >>> grid.route([".#", ".."], goal=[(1, 0), (0, 1)]).tolist()
    [[[0, 0], [1, 0]], [[-1, -1], [-1, -1]]]
    """
    if cost is not None:
        moves, diagonals = _octile_rules(cost, moves, diagonals, fall)
        return _ask(Question.OCTILE_ROUTE, walls, start, goal, moves, diagonals, fall, threads)
    return _ask(Question.ROUTE, walls, start, goal, moves, diagonals, fall, threads)


def distances(
    walls: ArrayLike,
    start: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """For each cell, the fewest moves from the start, or -1 if it is not reached.

    Non-zero is a wall, and a cell is (row, column).

    >>> grid.distances([".#.", "..."])
    array([[ 0, -1,  4],
           [ 1,  2,  3]], dtype=int32)
    """
    return _ask(Question.DISTANCES, walls, start, None, moves, diagonals, fall, threads)


def best_moves(
    walls: ArrayLike,
    goal: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    threads: int | None = None,
) -> NDArray[np.uint32]:
    """For each cell, a mask with bit k set if move k of `offsets(moves)` leads nearer to the goal.

    Non-zero is a wall, and a cell is (row, column). Four moves are up, down, left, right. The mask
    is 0 on the goal, and where there is no route. There may be at most 32 moves.

    >>> grid.best_moves(["..", ".."])
    array([[10,  2],
           [ 8,  0]], dtype=uint32)
    """
    return _ask(Question.BEST_MOVES, walls, None, goal, moves, diagonals, fall, threads)


def regions(
    walls: ArrayLike,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """The number of connected regions of free cells. Every move must have an opposite.

    Non-zero is a wall, so to count islands of ones, pass `cells == 0`.

    >>> int(grid.regions([".#.", "#.#"])), int(grid.regions([".#.", "#.#"], moves=8))
    (3, 1)
    """
    return _ask(Question.REGIONS, walls, None, None, moves, diagonals, fall, threads)


def labels(
    walls: ArrayLike,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """For each cell, the number of its region, or 0 for a wall. Every move must have an opposite.

    Non-zero is a wall. Regions count from 1 in the reading order of their first cells, as in
    `scipy.ndimage.label(walls == 0)`.

    >>> grid.labels([".#.", "#.."])
    array([[1, 0, 2],
           [0, 2, 2]], dtype=int32)
    """
    return _ask(Question.LABELS, walls, None, None, moves, diagonals, fall, threads)


def diameter(
    walls: ArrayLike,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """The greatest distance from a free cell to one that it can reach, or 0 if there is none.

    Non-zero is a wall. It is exact, which at worst takes a search from every cell.

    >>> int(grid.diameter([".#.", "..."]))
    4
    """
    return _ask(Question.DIAMETER, walls, None, None, moves, diagonals, fall, threads)


def offsets(moves: Moves = None) -> tuple[tuple[int, int], ...]:
    """The moves as (rows down, columns right), in the order of the bits of `best_moves`.

    A move that is repeated counts once.

    >>> grid.offsets(8)
    ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))
    """
    return tuple(as_rules(moves, None, False).offsets)


def show(
    walls: ArrayLike,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
) -> Picture:
    """One grid and its shortest route. In a notebook, colours show the distances from the start.

    Non-zero is a wall, and a cell is (row, column).

    >>> grid.show([".#...", ".#.#.", "...#."])
    S#***
    *#*#*
    ***#G
    10 moves from 0,0 to 2,4
    """
    rules, grid = as_rules(moves, diagonals, fall), as_walls(walls)
    if math.prod(grid.leading) != 1:
        raise ValueError(f"walls: expected one grid, found leading axes {grid.leading}")
    size, cells = grid.item_shape, grid.convert(grid.array)
    starts, goals = listed(as_ends("start", start, size)), listed(as_ends("goal", goal, size))
    return Picture(*interruptible(lambda: _native.draw_grid(rules, size, cells, starts, goals)))


def _ask(
    question: Question,
    walls: ArrayLike,
    start: ArrayLike | None,
    goal: ArrayLike | None,
    moves: Moves,
    diagonals: Diagonals,
    fall: bool,
    threads: int | None,
) -> Array:
    answers = ask_directly(question, walls, start, goal, moves, diagonals, fall, threads)
    if answers is not None:
        return answers
    # Small walls in any other form may still take the short cut, once they are bytes.
    walls = as_cells("walls", walls)
    if walls.size <= _native.MAX_DIRECT_CELLS and walls.ndim >= 2:
        walls = nonzero_bytes("walls", walls, walls)
        answers = ask_directly(question, walls, start, goal, moves, diagonals, fall, threads)
        if answers is not None:
            return answers
    return Batch(as_rules(moves, diagonals, fall), walls, start, goal, threads).ask(question)


def _octile_rules(
    cost: str, moves: Moves, diagonals: Diagonals, fall: bool
) -> tuple[Moves, Diagonals]:
    choice("cost", cost, ("octile",))
    if fall or (moves is not None and set(offsets(moves)) != set(offsets(8))):
        raise ValueError('cost="octile" needs the 8 moves, and walls that stand still')
    return 8, "both-free" if diagonals is None else diagonals
