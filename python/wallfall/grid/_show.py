"""A picture of one grid."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._picture import Picture
from ._arguments import Diagonals, Moves, listed
from ._batch import Batch, Query
from ._moving import Moving


def show(
    walls: ArrayLike | Moving | None,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    weights: ArrayLike | None = None,
    depart: ArrayLike | None = None,
) -> Picture:
    """One grid and its shortest route. In a notebook, colours show the distances from the start.

    Non-zero is a wall, and a cell is (row, column).

    >>> grid.show([".#...", ".#.#.", "...#."])
    S#***
    *#*#*
    ***#G
    10 moves from 0,0 to 2,4
    """
    query = Query(walls, start, goal, weights=weights, depart=depart)
    rules, ends = (
        query.rules(moves, diagonals, fall, None),
        [listed(query.start), listed(query.goal)],
    )
    if math.prod(query.shape) != 1:
        raise ValueError(f"walls: expected one grid, found leading axes {query.shape}")
    route = Batch(query, rules, 1).ask("route").reshape(-1, 2).astype(np.uintp)
    block = query.block((...,))
    unsafe = block.layers[: -1 if query.motion and query.motion.has_safe_cells else None]
    cells = np.bitwise_or.reduce([block.walls[:1], *unsafe]) if unsafe else block.walls[:1]
    is_counted = not (fall or query.motion or query.weights)
    return Picture(*_native.draw_grid(rules, query.size, cells, ends, route, is_counted))
