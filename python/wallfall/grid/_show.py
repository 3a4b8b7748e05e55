"""A picture of one search."""

from __future__ import annotations

import math
from functools import partial
from typing import Literal

from numpy.typing import ArrayLike

from .. import _native
from .._blocks import interruptible
from .._picture import Picture
from ._arguments import Cost, Diagonals, Moves
from ._batch import Query
from ._moving import Moving
from ._weights import cell_error

_SUBJECTS = "route", "bfs", "dfs", "labels"


def show(
    walls: ArrayLike | Moving | None,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    *,
    what: Literal["route", "bfs", "dfs", "labels"] = "route",
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    cost: Cost = None,
    weights: ArrayLike | None = None,
    depart: ArrayLike | None = None,
) -> Picture:
    """One search, for a notebook to draw or a terminal to print.

    A "route" lies over the distances from the start, or over the weights. Among moving walls it is
    played second by second, with every cell that the player could be on. "bfs" and "dfs" are played
    visit by visit, and "labels" colours the regions.

    Non-zero is a wall, and a cell is (row, column).

    >>> grid.show([".#...", ".#.#.", "...#."])
    S#***
    *#*#*
    ***#G
    10 moves from 0,0 to 2,4
    >>> grid.show(["....", "....", "...."], goal=(0, 2), what="dfs")
    S*G^
    **v^
    **v>
    DFS visits 12 cells; its tree reaches 0,2 in 6 moves
    """
    if what not in _SUBJECTS:
        raise ValueError(f"what: expected one of {_SUBJECTS}, found {what!r}")
    if what != "route" and (fall or isinstance(walls, Moving) or weights is not None):
        raise ValueError(f"what: {what!r} needs walls that stand still, and no weights")
    query = Query(walls, start, goal, weights=weights, depart=depart)
    rules = query.rules(moves, diagonals, fall, cost)
    for part in query.parts:
        if math.prod(part.leading) != 1:
            one = "one cell or one mask" if part.name in ("start", "goal") else "one grid"
            raise ValueError(f"{part.name}: expected {one}, found leading axes {part.leading}")
    draw = partial(_native.draw_grid, what, rules, query.block((...,)))
    try:
        return Picture(*interruptible(draw))
    except _native.CellError as error:
        _, row, column, fault = error.args
        raise cell_error((0,) * len(query.shape), row, column, fault) from None
