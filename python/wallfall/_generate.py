"""Exact counts of boards, and seeded ones."""

from __future__ import annotations

import sys
from typing import Literal, SupportsFloat

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arguments import (
    MAX_U64,
    choice,
    density_text,
    flag,
    integer,
    optional_integer,
    thread_count,
    verdict_or_balanced,
)

# One thread's share of a block: a tenth of a second of the rarest boards.
_BLOCK_BOARDS = 1 << 17


def count(
    *,
    verdict: Literal["escapable", "trapped"] | None = None,
    seconds: int | None = None,
    walls: int | None = None,
    free_goal: bool = False,
) -> int:
    """Exactly how many boards have a free start and meet every condition given.

    The conditions are a verdict, the seconds of the fastest escape, a number of walls, and no wall
    on the goal.

    >>> wallfall.count(verdict="trapped", walls=3)
    67
    >>> wallfall.count() == 2**63
    True
    """
    word = choice("verdict", verdict, ("escapable", "trapped"))
    return _native.count(_conditions(word, seconds, walls, free_goal))


def generate(
    n: int,
    *,
    seed: int,
    density: SupportsFloat | str | None = None,
    verdict: Literal["escapable", "trapped", "balanced"] | None = None,
    seconds: int | None = None,
    walls: int | None = None,
    free_goal: bool = False,
    unique: bool = False,
    skip: int = 0,
    threads: int | None = None,
) -> NDArray[np.uint64]:
    """Boards `skip` to `skip + n - 1` of a seed: those that `wallfall generate` makes.

    Each cell but the start is a wall with probability `density` (3/8 by default), given the
    conditions of `count`. With `verdict="balanced"`, every pair has one board of each verdict. With
    `unique`, no board comes twice, even in different shards. `unique` and `walls` make all matching
    boards equally likely, so they take no density.

    >>> boards = wallfall.generate(2, seed=1, seconds=14)
    >>> [hex(board) for board in boards]
    ['0x143271403749308e', '0x2e2a2008d720581e']
    """
    n, skip = integer("n", n, 0, sys.maxsize), integer("skip", skip, 0, MAX_U64)
    threads = thread_count(threads, n > _BLOCK_BOARDS // 8)
    word, balanced = verdict_or_balanced(verdict)
    generator = _native.BoardGenerator(
        integer("seed", seed, 0, MAX_U64),
        _conditions(word, seconds, walls, free_goal),
        density_text(density),
        balanced,
        flag("unique", unique),
    )
    generator.ensure(skip, n)
    boards, step = np.empty(n, np.uint64), _BLOCK_BOARDS * threads
    for first in range(0, n, step):
        generator.fill(skip + first, boards[first : first + step], threads)
    return boards


def _conditions(
    verdict: str | None, seconds: int | None, walls: int | None, free_goal: bool
) -> tuple[str | None, int | None, int | None, bool]:
    return (
        verdict,
        optional_integer("seconds", seconds, 0, 255),
        optional_integer("walls", walls, 0, 255),
        flag("free_goal", free_goal),
    )
