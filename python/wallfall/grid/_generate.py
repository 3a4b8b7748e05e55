"""Seeded grids."""

from __future__ import annotations

import sys
import time
from functools import partial
from typing import Literal, SupportsFloat

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._arguments import (
    MAX_U64,
    density_text,
    describe,
    flag,
    integer,
    optional_integer,
    thread_count,
    verdict_or_balanced,
)
from .._blocks import Shape, interruptible
from ._arguments import Diagonals, Moves, as_ends, as_rules, listed

# A filter can make a grid cost anything, so blocks grow until they take about this long.
_BLOCK_SECONDS = 0.1


def generate(
    n: int,
    shape: tuple[int, int],
    *,
    seed: int,
    density: SupportsFloat | str | None = None,
    maze: bool = False,
    verdict: Literal["escapable", "trapped", "balanced"] | None = None,
    min_distance: int | None = None,
    max_tries: int | None = None,
    skip: int = 0,
    start: ArrayLike | None = None,
    goal: ArrayLike | None = None,
    moves: Moves = None,
    diagonals: Diagonals = None,
    fall: bool = False,
    threads: int | None = None,
) -> NDArray[np.bool_]:
    """Grids `skip` to `skip + n - 1` of a seed: those that `wallfall generate --size` makes.

    The shape is (n, H, W), and `True` is a wall. Each cell but the start and the goal is a wall
    with probability `density` (1/4 by default). With `maze`, the grids are perfect mazes instead,
    on odd sides, with rooms at even rows and columns.

    `verdict` keeps the grids that have a route (`"escapable"`), that have none (`"trapped"`), or
    one of each in every pair (`"balanced"`). `min_distance` keeps those whose shortest route has at
    least so many moves. If no grid passes in `max_tries`, it raises `ValueError`.

    >>> walls = grid.generate(100, (16, 16), seed=1, min_distance=36)
    >>> walls.shape, int(grid.distance(walls).min())
    ((100, 16, 16), 36)
    >>> shard = grid.generate(10, (16, 16), seed=1, min_distance=36, skip=90)
    >>> np.array_equal(shard, walls[90:])
    True
    """
    n = integer("n", n, 0, sys.maxsize)
    skip, size = integer("skip", skip, 0, MAX_U64 - n), _as_size(shape)
    threads = thread_count(threads, n > 1)
    word, balanced = verdict_or_balanced(verdict)
    generator = _native.GridGenerator(
        size,
        integer("seed", seed, 0, MAX_U64),
        as_rules(moves, diagonals, fall),
        starts=_cells_of("start", start, size),
        goals=_cells_of("goal", goal, size),
        density=density_text(density),
        maze=flag("maze", maze),
        verdict=word,
        balanced=balanced,
        min_distance=optional_integer("min_distance", min_distance, 0, 2**32 - 1),
        max_tries=optional_integer("max_tries", max_tries, 1, MAX_U64),
    )
    walls = np.empty((n, *size), bool)
    first, step = 0, threads
    while first < n:
        began = time.perf_counter()
        interruptible(partial(generator.fill, skip + first, walls[first : first + step], threads))
        first += step
        growth = _BLOCK_SECONDS / max(time.perf_counter() - began, _BLOCK_SECONDS / 64)
        step = max(int(step * growth), threads)
    return walls


def _as_size(shape: tuple[int, int]) -> Shape:
    if not isinstance(shape, tuple | list | np.ndarray):
        raise TypeError(f"shape: expected (rows, columns), found {describe(shape)}")
    if np.shape(shape) != (2,):
        raise ValueError(f"shape: expected (rows, columns), found {shape!r}")
    size = tuple(integer("shape", side, 1, sys.maxsize) for side in shape)
    _native.check_size(*size)
    return size


def _cells_of(name: str, ends: ArrayLike | None, size: Shape) -> NDArray[np.uintp] | None:
    cells = listed(as_ends(name, ends, size))
    if cells is not None and len(cells) == 0:
        raise ValueError(f"{name}: expected a mask with at least one cell, found an empty one")
    return cells
