"""Puts a question to the native half, a block of grids at a time."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._arguments import describe, thread_count
from .._blocks import BLOCK_CELLS, Argument, Array, Index, Shape, blocks, broadcast
from ._arguments import Cost, Diagonals, Moves, as_departures, as_ends, as_layer, as_rules, as_walls
from ._moving import Moving
from ._weights import as_weights, cell_error, refuse_huge_integers, refuse_negative_integers

# Each block prepares its map anew, which so many queries on one map repay.
_QUERIES_PER_MAP = 1 << 16
# Routes take memory on their way.
_ROUTES_PER_MAP = 1 << 12


class Block(NamedTuple):
    """Some grids, as the native half takes them. Each part is given for all, or just once."""

    shape: tuple[int, int, int]
    walls: Array
    starts: Array | None
    goals: Array | None
    layers: list[Array]
    weights: Array | None
    departures: Array | None


class Query:
    """Walls, starts, goals, weights and departures that are checked and broadcast."""

    def __init__(
        self,
        walls: ArrayLike | Moving | None,
        start: ArrayLike | None,
        goal: ArrayLike | None,
        *,
        weights: ArrayLike | None,
        depart: ArrayLike | None,
    ) -> None:
        self.weights = None if weights is None else as_weights(weights)
        self.motion, masks = None, []
        if isinstance(walls, Moving):
            self.motion, masks, walls = walls._motion, walls._layers, walls._walls
        elif walls is None and self.weights:
            walls = np.zeros(self.weights.item_shape, bool)
        elif walls is None:
            raise TypeError("walls: expected an array, or weights in their place, found None")
        self.walls = as_walls(walls, has_frames=bool(self.motion and self.motion.frames))
        self.size = self.walls.item_shape[-2:]
        if self.weights and self.weights.item_shape != self.size:
            raise ValueError(
                f"weights: expected a shape (..., {self.size[0]}, {self.size[1]}), "
                f"found {describe(self.weights.array)}"
            )
        self.start, self.goal = as_ends("start", start, self.size), as_ends("goal", goal, self.size)
        self.layers = [as_layer(name, mask, self.size) for name, mask in masks]
        self.depart = None if depart is None else as_departures(depart)
        given = self.walls, self.start, self.goal, *self.layers, self.weights, self.depart
        self.parts = [part for part in given if part]
        self.shape = broadcast(*self.parts)
        if self.weights and not self.motion:
            refuse_negative_integers(self.weights.array, self.walls.array)

    def rules(self, moves: Moves, diagonals: Diagonals, fall: bool, cost: Cost) -> _native.Rules:
        rules = as_rules(moves, diagonals, fall, cost, self.motion)
        if self.depart and not (fall or self.motion):
            raise ValueError("depart: walls that stand still are the same at every second")
        return rules

    def count(self, index: Index) -> int:
        """How many grids a block has."""
        return (
            math.prod(self.shape) if index == (...,) else np.broadcast_to(0, self.shape)[index].size
        )

    def block(self, index: Index) -> Block:
        def cut(part: Argument | None) -> Array | None:
            return part.block_or_lone_item(self.shape, index) if part else None

        return Block(
            shape=(self.count(index), self.size[0], self.size[1]),
            walls=self.walls.block_or_lone_item(self.shape, index),
            starts=cut(self.start),
            goals=cut(self.goal),
            layers=[layer.block_or_lone_item(self.shape, index) for layer in self.layers],
            weights=cut(self.weights),
            departures=cut(self.depart),
        )


class Batch:
    """A query with its rules."""

    def __init__(self, query: Query, rules: _native.Rules, threads: int | None) -> None:
        self.query, self.rules = query, rules
        cells = math.prod(query.shape + query.size)
        threads = thread_count(threads, cells > BLOCK_CELLS // 16)
        self.threads = max(min(threads, math.prod(query.shape)), 1)

    def describe(self, name: str) -> tuple[np.dtype[Any] | None, bool]:
        """The type of a question's answers, `None` for routes, and whether each cell has one."""
        query = self.query
        no_weights = query.weights.convert(query.weights.array[None][:0]) if query.weights else None
        dtype, is_per_cell = _native.describe(name, self.rules, no_weights)
        if query.weights and dtype != np.int32:
            refuse_huge_integers(query.weights.array, query.walls.array)
        return dtype, is_per_cell

    def ask(self, name: str, out: Array | None = None, mask: bool = False) -> Array:
        query = self.query
        dtype, is_per_cell = self.describe(name)
        if mask:
            dtype, is_per_cell = np.dtype(bool), True
        if dtype is None:
            if out is not None:
                raise ValueError("out: routes have no size until they are found, unless mask=True")
            return self._routes(name)
        shape = query.shape + (query.size if is_per_cell else ())
        answers = np.empty(shape, dtype) if out is None else _checked(out, shape, dtype, name)
        if any(np.may_share_memory(answers, part.array) for part in query.parts):
            raise ValueError("out: expected an array that shares no memory with an argument")

        is_direct = answers.dtype == dtype and answers.flags.c_contiguous and answers.flags.aligned
        queries = 1 if not is_direct else _ROUTES_PER_MAP if mask else _QUERIES_PER_MAP
        for first, index in self.blocks(queries):
            place = answers[index] if is_direct else np.empty(answers[index].shape, dtype)
            self._ask_block(name, first, index, place.reshape(-1).view(np.uint8 if mask else dtype))
            if not is_direct:
                _store(place, answers[index])
        return answers[()] if out is None else out

    def _routes(self, name: str) -> Array:
        shape = self.query.shape
        # Too many routes for memory are refused now, and not after most have been found.
        np.empty((*shape, 1, 2), np.int32)
        parts = [
            (index, self._ask_block(name, first, index, None))
            for first, index in self.blocks(_ROUTES_PER_MAP)
        ]
        longest = max(part.shape[1] for _, part in parts)
        if len(parts) == 1:
            return parts[0][1].reshape(*shape, longest, 2)
        routes = np.empty((*shape, longest, 2), np.int32)
        while parts:
            index, part = parts.pop()
            block, length = routes[index].reshape(len(part), longest, 2), part.shape[1]
            block[:, :length], block[:, length:] = part, -1
        return routes

    def blocks(self, queries: int = _ROUTES_PER_MAP) -> Iterator[tuple[int, Index]]:
        """Each block, after the count of grids before it. A lone map takes so many `queries`."""
        query = self.query
        grids = [part for part in query.parts if len(part.item_shape) > 1]
        own = [math.prod(part.item_shape) for part in grids if math.prod(part.leading) != 1]
        share = max(BLOCK_CELLS // max(own, default=math.prod(query.size)), 1)
        if not own:
            share = max(share, queries)
        first = 0
        for index in blocks(query.shape, share * self.threads):
            yield first, index
            first += query.count(index)

    def _ask_block(self, name: str, first: int, index: Index, answers: Array | None) -> Array:
        with self.naming_cells(first):
            return _native.ask(name, self.rules, self.query.block(index), self.threads, answers)

    @contextmanager
    def naming_cells(self, first: int) -> Iterator[None]:
        """Gives a fault in the block that begins with grid `first` its place in the whole query."""
        try:
            yield
        except _native.CellError as error:
            grid, row, column, fault = error.args
            place = tuple(map(int, np.unravel_index(first + grid, self.query.shape)))
            raise cell_error(place, row, column, fault) from None


def _checked(out: object, shape: Shape, dtype: np.dtype[Any], name: str) -> Array:
    may_be_short = name == "distances" and dtype == np.int32
    expected = f"a writeable array of {dtype}{' or int16' * may_be_short} with shape {shape}"
    if not isinstance(out, np.ndarray):
        raise TypeError(f"out: expected {expected}, found {describe(out)}")
    has_type = out.dtype == dtype or (may_be_short and out.dtype == np.int16)
    if not (has_type and out.shape == shape and out.flags.writeable):
        raise ValueError(f"out: expected {expected}, found {describe(out)}")
    return np.asarray(out)


def _store(answers: Array, out: Array) -> None:
    if out.dtype == np.int16 and (most := answers.max(initial=0)) > np.iinfo(np.int16).max:
        raise ValueError(f"out: a distance of {most} does not fit in int16")
    out[...] = answers
