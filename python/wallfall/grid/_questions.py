"""The questions about grids."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arguments import as_cells, flag, nonzero_bytes
from .._blocks import Array
from .._native import ask_directly
from ._arguments import Cost, Diagonals, Moves, as_rules, look_like_costs
from ._batch import Batch, Query
from ._moving import Moving


def distance(
    walls: ArrayLike | Moving | None,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    cost: Cost = None,
    weights: ArrayLike | None = None,
    depart: ArrayLike | None = None,
    threads: int | None = None,
) -> NDArray[Any]:
    """The fewest moves from the start to the goal, as `int32`, or -1 if there is no route.

    Non-zero is a wall, and a cell is (row, column). `help(wallfall.grid)` has the other forms, and
    the rules. A start on a wall reaches nothing.

    With `weights` it is the least total of the cells entered, and with `cost="octile"` a length.

    >>> walls = np.zeros((2, 3, 3), bool)
    >>> walls[1, :, 1] = True
    >>> grid.distance(walls)
    array([ 4, -1], dtype=int32)
    >>> grid.distance(walls, (0, 0), (1, 2), moves="knight")
    array([1, 1], dtype=int32)
    >>> grid.distance(walls, cost="octile").round(3)
    array([ 2.828, -1.   ])
    """
    return _ask(
        "distance", walls, start, goal, moves, diagonals, fall, threads, cost, weights, depart
    )


def reachable(
    walls: ArrayLike | Moving,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    depart: ArrayLike | None = None,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Whether the goal can be reached from the start. It is quicker than `distance`.

    Non-zero is a wall, and a cell is (row, column).

    >>> [bool(grid.reachable([[0, 1], [1, 0]], moves=moves)) for moves in (4, 8)]
    [False, True]
    """
    return _ask("reachable", walls, start, goal, moves, diagonals, fall, threads, depart=depart)


def route(
    walls: ArrayLike | Moving | None,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    cost: Cost = None,
    weights: ArrayLike | None = None,
    depart: ArrayLike | None = None,
    mask: bool = False,
    out: Array | None = None,
    threads: int | None = None,
) -> NDArray[Any]:
    """The (row, column) of each cell of a shortest route, from the start to the goal.

    Non-zero is a wall. The shape is (..., L, 2), where the longest route has L cells, and the
    others are padded with -1. Of equally short routes it is the one that the command prints.

    With `mask=True` it is `bool` of shape (..., H, W), true on the route's cells.

    >>> grid.route([".#", ".."]).tolist()
    [[0, 0], [1, 0], [1, 1]]
    >>> grid.route([".#", ".."], goal=[(1, 0), (0, 1)]).tolist()
    [[[0, 0], [1, 0]], [[-1, -1], [-1, -1]]]
    """
    mask = flag("mask", mask)
    return _ask(
        "route",
        walls,
        start,
        goal,
        moves,
        diagonals,
        fall,
        threads,
        cost,
        weights,
        depart,
        out,
        mask,
    )


def reach(
    walls: ArrayLike | Moving,
    start: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    depart: ArrayLike | None = None,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """How many cells can be reached, the start among them.

    Non-zero is a wall, and a cell is (row, column).

    >>> grid.reach([".#.", ".#."], [(0, 0), (0, 1)])
    array([2, 0], dtype=int32)
    """
    return _ask("reach", walls, start, None, moves, diagonals, fall, threads, depart=depart)


def distances(
    walls: ArrayLike | Moving | None,
    start: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    cost: Cost = None,
    weights: ArrayLike | None = None,
    depart: ArrayLike | None = None,
    out: Array | None = None,
    threads: int | None = None,
) -> NDArray[Any]:
    """For each cell, what `distance` gives with that cell as the goal.

    Non-zero is a wall, and a cell is (row, column). For counts of moves, `out` may be `int16`.

    >>> grid.distances([".#.", "..."])
    array([[ 0, -1,  4],
           [ 1,  2,  3]], dtype=int32)
    """
    return _ask(
        "distances", walls, start, None, moves, diagonals, fall, threads, cost, weights, depart, out
    )


def best_moves(
    walls: ArrayLike | None,
    goal: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    cost: Cost = None,
    weights: ArrayLike | None = None,
    out: Array | None = None,
    threads: int | None = None,
) -> NDArray[np.uint32]:
    """For each cell, a mask with bit k set if move k of `offsets(moves)` leads nearer to the goal.

    Non-zero is a wall, and a cell is (row, column). Four moves are up, down, left, right. The mask
    is 0 on the goal, and where there is no route. There may be at most 32 moves.

    >>> grid.best_moves(["..", ".."])
    array([[10,  2],
           [ 8,  0]], dtype=uint32)
    """
    return _ask(
        "best-moves", walls, None, goal, moves, diagonals, fall, threads, cost, weights, out=out
    )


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
    return _ask("regions", walls, None, None, moves, diagonals, fall, threads)


def labels(
    walls: ArrayLike,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    out: Array | None = None,
    threads: int | None = None,
) -> NDArray[np.int32]:
    """For each cell, the number of its region, or 0 for a wall. Every move must have an opposite.

    Non-zero is a wall. Regions count from 1 in the reading order of their first cells, as in
    `scipy.ndimage.label(walls == 0)`.

    >>> grid.labels([".#.", "#.."])
    array([[1, 0, 2],
           [0, 2, 2]], dtype=int32)
    """
    return _ask("labels", walls, None, None, moves, diagonals, fall, threads, out=out)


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
    return _ask("diameter", walls, None, None, moves, diagonals, fall, threads)


def offsets(moves: Moves = None) -> tuple[tuple[int, int], ...]:
    """The moves as (rows down, columns right), in the order of the bits of `best_moves`.

    A move that is repeated counts once.

    >>> grid.offsets(8)
    ((-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1))
    """
    return tuple(as_rules(moves, None, False).offsets)


def _ask(
    name: str,
    walls: ArrayLike | Moving | None,
    start: ArrayLike | None,
    goal: ArrayLike | None,
    moves: Moves,
    diagonals: Diagonals,
    fall: bool,
    threads: int | None,
    cost: Cost = None,
    weights: ArrayLike | None = None,
    depart: ArrayLike | None = None,
    out: Array | None = None,
    mask: bool = False,
) -> Array:
    is_plain = weights is None and depart is None and out is None and not mask
    if is_plain:
        answers = ask_directly(name, walls, start, goal, moves, diagonals, fall, cost, threads)
        if answers is not None:
            return answers
    if is_plain and walls is not None and not isinstance(walls, Moving):
        # Small walls in any other form may still take the short cut, once they are bytes.
        walls = as_cells("walls", walls)
        if (
            walls.size <= _native.MAX_DIRECT_CELLS
            and walls.ndim >= 2
            and not look_like_costs(walls)
        ):
            walls = nonzero_bytes("walls", walls, walls)
            answers = ask_directly(name, walls, start, goal, moves, diagonals, fall, cost, threads)
            if answers is not None:
                return answers
    query = Query(walls, start, goal, weights=weights, depart=depart)
    return Batch(query, query.rules(moves, diagonals, fall, cost), threads).ask(name, out, mask)
