"""Checks anyone's routes."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arguments import as_array, describe
from .._blocks import Argument, Array, broadcast
from ._arguments import Cost, Diagonals, Moves
from ._batch import Batch, Query
from ._moving import Moving

_INT32 = np.iinfo(np.int32)


class Check(NamedTuple):
    """What `check` found, for each route."""

    arrives: NDArray[np.bool_]
    """Whether it begins on a start, every step is legal, and it ends on a goal."""
    length: NDArray[Any]
    """What a route that arrives costs, in the type that `distance` gives, or else -1."""
    first_illegal: NDArray[np.int32]
    """The index of the first cell that the route may not be on, or -1 if there is none."""


def check(
    walls: ArrayLike | Moving | None,
    routes: ArrayLike,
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
) -> Check:
    """Play a route on each grid, under the rules that `route` takes. It need not be a best one.

    Non-zero is a wall. `routes` holds (row, column) pairs in the shape (..., L, 2), as `route`
    returns them, or is a list of routes of different lengths. A route ends before its first
    (-1, -1). It is a best one if its `length` is the `distance`.

    >>> found = grid.check([".#", ".."], [[(0, 0), (1, 0), (1, 1)], [(0, 0), (0, 1)], [(0, 0)]])
    >>> found.arrives
    array([ True, False, False])
    >>> found.length
    array([ 2, -1, -1], dtype=int32)
    >>> found.first_illegal
    array([-1,  1, -1], dtype=int32)
    """
    query, cells = Query(walls, start, goal, weights=weights, depart=depart), _as_routes(routes)
    query.parts.append(cells)
    query.shape = broadcast(*query.parts)
    batch = Batch(query, query.rules(moves, diagonals, fall, cost), threads)
    dtype, _ = batch.describe("distance")

    totals, first_illegal = np.empty(query.shape), np.empty(query.shape, np.int32)
    for first, index in batch.blocks():
        given = query.block(index), cells.block(query.shape, index)
        found = totals[index].reshape(-1), first_illegal[index].reshape(-1)
        with batch.naming_cells(first):
            _native.check_routes(batch.rules, *given, batch.threads, *found)
    if dtype == np.int32 and totals.max(initial=0) > _INT32.max:
        raise ValueError(f"a route's total is over {_INT32.max}, so give the weights as floats")
    return Check(totals >= 0, totals.astype(dtype)[()], first_illegal[()])


def _as_routes(value: Any) -> Argument:
    """Its blocks are `int32`."""
    array = as_array("routes", _padded(value))
    if array.shape == (0,):
        array = np.empty((0, 2), np.int32)
    if array.dtype.kind not in "iu":
        raise TypeError(f"routes: expected integers, found {describe(array)}")
    if array.ndim < 2 or array.shape[-1] != 2 or array.shape[-2] > _INT32.max:
        raise ValueError(f"routes: expected a shape (..., L, 2), found {describe(array)}")

    def convert(block: Array) -> Array:
        if not np.can_cast(block.dtype, np.int32):
            # A cell that is off every grid must stay so when it is cut down.
            block = block.clip(0 if block.dtype.kind == "u" else _INT32.min, _INT32.max)
        shape = math.prod(block.shape[:-2]), *array.shape[-2:]
        return np.require(block, np.int32, ("C", "A")).reshape(shape)

    return Argument("routes", array, 2, convert)


def _are_integers(array: Array) -> bool:
    return array.dtype.kind in "iu" and np.can_cast(array.dtype, np.int64)


def _padded(value: Any) -> Any:
    """Pads a list of routes to one length."""
    if not isinstance(value, list | tuple) or not value:
        return value
    routes = [as_array("routes", route) for route in value]
    if not all(route.shape[1:] == (2,) or route.shape == (0,) for route in routes):
        return value
    if not all(_are_integers(route) or route.size == 0 for route in routes):
        return value
    padded = np.full((len(routes), max(map(len, routes)), 2), -1)
    for row, route in zip(padded, routes, strict=True):
        row[: len(route)] = route.reshape(-1, 2)
    return padded
