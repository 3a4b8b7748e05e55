"""A seed gives the boards and grids that the command gives."""

from fractions import Fraction

import numpy as np
import pytest

import wallfall
from wallfall import grid


def flags(options):
    for name, value in options.items():
        yield "--" + name.replace("_", "-")
        if value is not True:
            yield ",".join(map(str, value)) if isinstance(value, tuple) else value


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"density": 0.1, "free_goal": True},
        {"density": Fraction(1, 3), "skip": 2**63},
        {"density": "1/3", "verdict": "trapped"},
        {"verdict": "balanced", "unique": True, "skip": 7},
        {"seconds": 14, "walls": 20},
    ],
)
def test_boards_are_the_commands(command, options):
    expected = command("generate", "-n", 100, "--seed", 5, *flags(options))
    assert np.array_equal(wallfall.generate(100, seed=5, **options), expected)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"density": 0.4, "verdict": "escapable", "moves": 8, "diagonals": "one-free"},
        {"verdict": "trapped", "start": (3, 4), "goal": (8, 1), "skip": 2**40},
        {"maze": True, "min_distance": 30},
        {"verdict": "balanced", "fall": True},
    ],
)
def test_grids_are_the_commands(command, options):
    expected = command("generate", "--size", "9x13", "-n", 100, "--seed", 5, *flags(options))
    found = grid.generate(100, (9, 13), seed=5, **options)
    assert found.dtype == bool
    assert np.array_equal(found, expected)


def test_shards_and_threads_change_nothing():
    boards = wallfall.generate(300_000, seed=1, threads=1)
    assert np.array_equal(wallfall.generate(299_000, seed=1, skip=1000, threads=2), boards[1000:])
    walls = grid.generate(3000, (9, 9), seed=1, min_distance=18, threads=1)
    shard = grid.generate(2000, (9, 9), seed=1, min_distance=18, skip=1000, threads=3)
    assert np.array_equal(shard, walls[1000:])
    assert grid.distance(walls).min() == 18


def test_none_at_all():
    assert wallfall.generate(0, seed=1).shape == (0,)
    assert grid.generate(0, (3, 4), seed=1).shape == (0, 3, 4)
