"""Races weighted searches from Python, on one thread, and prints tables in Markdown.

    pip install . --group race
    python python/benches/weights.py

Routes may differ where they tie, so each entrant's are checked by what they cost.
"""

import math
from functools import partial

import dijkstra3d
import numpy as np
import pyastar2d
import tcod.path
from scipy import sparse
from scipy.sparse import csgraph
from stopwatch import best_times, row, table

from wallfall import grid


def by_pyastar2d(costs, goal):
    return pyastar2d.astar_path(costs, (0, 0), goal, allow_diagonal=True)


def by_dijkstra3d(costs, goal):
    # It reads columns first, and would copy the array to get them.
    return dijkstra3d.dijkstra(costs.T, (0, 0), goal[::-1], connectivity=8)[:, ::-1]


def by_tcod(costs, goal):
    totals = tcod.path.maxarray(costs.shape, np.int32)
    totals[0, 0] = 0
    tcod.path.dijkstra2d(totals, costs, 1, 1, out=totals)
    return tcod.path.hillclimb2d(totals, goal, True, True)


def masks_of(find_route, maps):
    masks, goal = np.zeros(maps.shape, bool), (maps.shape[1] - 1, maps.shape[2] - 1)
    for mask, costs in zip(masks, maps, strict=True):
        route = find_route(costs, goal)
        mask[route[:, 0], route[:, 1]] = True
    return masks


def masks():
    """Whole numbers from 1 to 9, since tcod takes no others. The rest are given `float32`."""
    table("routes as masks, ns a map", "wallfall", "pyastar2d", "dijkstra3d", "tcod", "faster by")
    for side in 12, 30:
        shape = 2**19 // side**2, side, side
        integers = np.random.default_rng(1).integers(1, 10, shape, np.int32)
        floats = integers.astype(np.float32)
        calls = [
            partial(grid.route, None, weights=floats, moves=8, mask=True, threads=1),
            partial(masks_of, by_pyastar2d, floats),
            partial(masks_of, by_dijkstra3d, floats),
            partial(masks_of, by_tcod, integers),
        ]
        ours, *theirs = ((call() * integers).sum(axis=(1, 2)) for call in calls)
        assert all(np.array_equal(ours, each) for each in theirs), "the costs differ"
        times = best_times(calls, len(floats))
        row(f"{side}x{side}", times, min(times[1:]) / times[0])


def octile_graph(walls):
    """The steps that cut no corner."""
    free, numbers = np.pad(~walls, 1), np.pad(np.arange(walls.size).reshape(walls.shape), 1)

    def at(cells, down, right):
        return np.roll(cells, (-down, -right), axis=(0, 1))

    edges = []
    for down, right in grid.offsets(8):
        is_open = free & at(free, down, right) & at(free, down, 0) & at(free, 0, right)
        lengths = np.full(is_open.sum(), math.hypot(down, right))
        edges.append((lengths, numbers[is_open], at(numbers, down, right)[is_open]))
    lengths, sources, targets = map(np.concatenate, zip(*edges, strict=True))
    return sparse.csr_array((lengths, (sources, targets)), (walls.size, walls.size))


def octile():
    """SciPy's graph is built before the clock starts."""
    table("an octile map, ns", "wallfall", "SciPy", "faster by")
    walls = grid.generate(1, (256, 256), seed=1, density=0.2, verdict="escapable")[0]
    ours = partial(grid.distances, walls, cost="octile", threads=1)
    theirs = partial(csgraph.dijkstra, octile_graph(walls), indices=0)
    assert np.allclose(ours().ravel(), np.nan_to_num(theirs(), posinf=-1), 1e-12, 0)
    times = best_times([ours, theirs], 1, rounds=15)
    row("256x256, 20% walls", times, times[1] / times[0])


if __name__ == "__main__":
    masks()
    octile()
