"""Puts a question to the native half, a block of grids at a time."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from .. import _native
from .._arguments import thread_count
from .._blocks import BLOCK_CELLS, Array, Index, blocks, broadcast, interruptible
from .._native import Question
from ._arguments import as_ends, as_walls

# The type of each question's answers, and whether there is one for each cell. Routes have no
# size until they are found.
_ANSWERS: dict[Question, tuple[DTypeLike, bool]] = {
    Question.REACHABLE: (np.bool_, False),
    Question.DISTANCE: (np.int32, False),
    Question.OCTILE_LENGTH: (np.float64, False),
    Question.REGIONS: (np.int32, False),
    Question.DIAMETER: (np.int32, False),
    Question.DISTANCES: (np.int32, True),
    Question.LABELS: (np.int32, True),
    Question.BEST_MOVES: (np.uint32, True),
}

# Each block prepares its map anew, which so many queries on one map repay.
_QUERIES_PER_MAP = 256


class Batch:
    """Walls, starts and goals that are checked and broadcast."""

    def __init__(
        self,
        rules: _native.Rules,
        walls: ArrayLike,
        start: ArrayLike | None,
        goal: ArrayLike | None,
        threads: int | None,
    ) -> None:
        self.rules = rules
        self.walls = as_walls(walls)
        self.size = self.walls.item_shape
        self.ends = as_ends("start", start, self.size), as_ends("goal", goal, self.size)
        self.shape = broadcast(self.walls, *filter(None, self.ends))
        self.cells = math.prod(self.shape + self.size)
        self.threads = thread_count(threads, self.cells > BLOCK_CELLS // 16)
        # The grids in one thread's share of a block.
        self.share = max(BLOCK_CELLS // math.prod(self.size), 1)
        grids = (given for given in (self.walls, *self.ends) if given and len(given.item_shape) > 1)
        if all(math.prod(given.leading) == 1 for given in grids):
            self.share = max(self.share, _QUERIES_PER_MAP)

    def ask(self, question: Question) -> Array:
        if question not in _ANSWERS:
            return self._routes(question)
        dtype, each_cell = _ANSWERS[question]
        answers = np.empty(self.shape + (self.size if each_cell else ()), dtype)
        for index in self._blocks():
            self._ask_block(question, index, answers[index].reshape(-1))
        return answers[()]

    def _routes(self, question: Question) -> Array:
        parts = [(index, self._ask_block(question, index, None)) for index in self._blocks()]
        longest = max(part.shape[1] for _, part in parts)
        if len(parts) == 1:
            return parts[0][1].reshape(*self.shape, longest, 2)
        routes = np.empty((*self.shape, longest, 2), np.int32)
        while parts:
            index, part = parts.pop()
            block, length = routes[index].reshape(len(part), longest, 2), part.shape[1]
            block[:, :length], block[:, length:] = part, -1
        return routes

    def _blocks(self) -> Iterator[Index]:
        return blocks(self.shape, self.share * self.threads)

    def _ask_block(self, question: Question, index: Index, answers: Array | None) -> Array:
        walls = self.walls.block_or_lone_item(self.shape, index)
        starts, goals = (
            None if ends is None else ends.block_or_lone_item(self.shape, index)
            for ends in self.ends
        )
        shape = max(len(part) for part in (walls, starts, goals) if part is not None), *self.size

        def call() -> Array:
            return _native.ask(
                question, self.rules, shape, walls, starts, goals, self.threads, answers
            )

        return interruptible(call) if self._may_be_slow(question) else call()

    def _may_be_slow(self, question: Question) -> bool:
        """Whether a thread's share of a block may be more work than a search of `BLOCK_CELLS`."""
        cells = math.prod(self.size)
        work = min(self.cells, self.share * cells) * max(len(self.rules.offsets) // 8, 1)
        if question is Question.DIAMETER:
            work *= cells
        if self.rules.falls:
            work *= max(self.size[0] // 64, 1)
        return work > BLOCK_CELLS
