"""Races wallfall from Python, on one thread, and prints tables in Markdown.

    pip install . --group race
    python python/benches/race.py [rust] [distance] [labels] [single] [routes] [check]

The entrants of a row take turns, and the best time of each counts. Their first run, in which numba
compiles, is not timed: it checks that they all answer alike.
"""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import rivals
from stopwatch import best_times, row, seconds_of, table

import wallfall
from wallfall import grid

MANIFEST = Path(__file__).parents[1] / "Cargo.toml"
SAME_CALLS = "cargo", "run", "-q", "--release", "--manifest-path", MANIFEST, "--example=same_calls"
SIDES = 16, 30


def random_walls(side, cells):
    """30% walls, with the corners free."""
    return grid.generate(cells // side**2, (side, side), seed=1, density=0.3)


def race(calls, count, rounds=5):
    """The best times of entrants that answer alike."""
    first, *others = (call() for call in calls)
    assert all(np.array_equal(first, other) for other in others), "the answers differ"
    return best_times(calls, count, rounds)


def against_rust(name, call, items, question):
    with tempfile.TemporaryDirectory() as folder:
        items.tofile(path := Path(folder, "items"))
        command = [*SAME_CALLS, question, str(items.shape[-1]), path]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        # NumPy asks Linux for huge pages, which would put Python ahead. This asks for Rust too.
        environment = os.environ | {"GLIBC_TUNABLES": "glibc.malloc.hugetlb=1"}
        with subprocess.Popen(command, env=environment, **pipes) as rust:
            times, total = [], call(items).sum()
            for _ in range(15):
                print(file=rust.stdin, flush=True)
                seconds, their_total = rust.stdout.readline().split()
                assert int(their_total) == total, "the answers differ"
                times.append((seconds_of(partial(call, items)), float(seconds)))
    python, native = np.min(times, axis=0) * 1e9 / len(items)
    row(name, [python, native], python / native)


def rust():
    table("ns each", "from Python", "from Rust", "the time")
    against_rust("`solve`", wallfall.solve, wallfall.generate(20_000_000, seed=1), "solve")
    for side in SIDES:
        call, walls = partial(grid.distance, threads=1), random_walls(side, 200_000_000)
        against_rust(f"`grid.distance`, {side}x{side}", call, walls, "distance")


def distance():
    table("distance, ns a grid", "wallfall", "numba", "NumPy", "faster by")
    entrants = partial(grid.distance, threads=1), rivals.numba_distance, rivals.numpy_distance
    for side in SIDES:
        walls = random_walls(side, 40_000_000)
        times = race([partial(entrant, walls) for entrant in entrants], len(walls))
        row(f"{side}x{side}", times, min(times[1:]) / times[0])


def labels():
    table("ns a grid", "wallfall", *rivals.LABELLERS, "faster by")
    questions = {grid.reachable: rivals.stacked_reachable, grid.regions: rivals.stacked_regions}
    for question, rival in questions.items():
        for side in SIDES:
            walls = random_walls(side, 20_000_000)
            calls = [partial(rival, label, walls) for label in rivals.LABELLERS.values()]
            times = race([partial(question, walls, threads=1), *calls], len(walls), rounds=3)
            row(f"{question.__name__}, {side}x{side}", times, min(times[1:]) / times[0])


def single():
    table("one 16x16 grid a call, ns", "wallfall", "deque", "faster by")
    for dtype in bool, np.int64:
        grids = list(random_walls(16, 500_000).astype(dtype))
        entrants = grid.distance, rivals.deque_distance
        calls = [lambda each=each, grids=grids: list(map(each, grids)) for each in entrants]
        times = race(calls, len(grids))
        row(f"`{np.dtype(dtype)}`", times, times[1] / times[0])


def routes():
    table("ns a board", "it", "`seconds`", "the time")
    # The larger answers land in new pages, which the system must first clear.
    for count in 10**6, 10**7:
        against_seconds(wallfall.generate(count, seed=1))


def against_seconds(boards):
    seconds, found = wallfall.seconds(boards), wallfall.routes(boards)
    assert np.array_equal(wallfall.check(boards, found).seconds, seconds)
    begins = wallfall.best_moves(boards) >> found[:, 0].clip(0) & 1
    assert np.array_equal(begins, seconds > 0)
    calls = {
        "best_moves": partial(wallfall.best_moves, boards),
        "routes": partial(wallfall.routes, boards),
        "check": partial(wallfall.check, boards, found),
    }
    for name, call in calls.items():
        pair = call, partial(wallfall.seconds, boards)
        times = np.min([list(map(seconds_of, pair)) for _ in range(9)], axis=0) * 1e9 / len(boards)
        row(f"`{name}`, {len(boards):,} boards", times, times[0] / times[1])


def check():
    table("16x16, ns a grid", "`grid.check`", "`grid.route`", "the time")
    walls = random_walls(16, 20_000_000)
    fire = np.zeros((16, 16), bool)
    fire[0, -1] = True
    weights = np.random.default_rng(1).integers(1, 10, walls.shape, np.uint8)
    problems = {
        "standing walls": (walls, {}),
        "weights": (walls, {"weights": weights}),
        "falling walls": (walls, {"fall": True}),
        "fire": (grid.Moving(walls, spread=fire), {"goal": (15, 0)}),
    }
    for name, (cells, rules) in problems.items():
        route = partial(grid.route, cells, threads=1, **rules)
        replay = partial(grid.check, cells, route(), threads=1, **rules)
        assert np.array_equal(replay().length, grid.distance(cells, **rules)), "a route is not best"
        times = best_times([replay, route], len(walls))
        row(name, times, times[0] / times[1])


if __name__ == "__main__":
    races = {each.__name__: each for each in (rust, distance, labels, single, routes, check)}
    for name in sys.argv[1:] or races:
        races[name]()
