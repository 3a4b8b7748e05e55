"""Reads boards and their routes."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ._arguments import (
    MAX_AXES,
    MAX_U64,
    as_array,
    as_cells,
    describe,
    integer,
    nonzero_bytes,
    refuse_nan,
)
from ._blocks import Argument, Array, find
from ._native import MOVES

NO_MOVE = -1
_MOVE_BY_NAME = {name.lower(): index for index, name in enumerate(MOVES)}


def as_boards(value: Any) -> Argument:
    """Boards in either form. Their blocks are `uint64`."""
    array = _from_ints(value)
    if array is None:
        array = as_cells("boards", value)
    is_8x8 = array.shape[-2:] == (8, 8)
    # Both forms fit `uint64` of shape (..., 8, 8). As whole boards, 0 and 1 are all but empty.
    if _is_uint64(array) and not (is_8x8 and find(array, lambda block: block > 1) is None):
        return _packed(array)
    if is_8x8:
        return _unpacked(array)
    advice = "; .astype(numpy.uint64) makes each number a board" if array.dtype.kind == "i" else ""
    raise ValueError(
        "boards: expected uint64 of any shape, or cells of shape (..., 8, 8), "
        f"found {describe(array)}{advice if array.itemsize == 8 else ''}"
    )


def as_packed_boards(value: Any) -> Argument:
    array = _from_ints(value)
    if array is None:
        array = as_array("boards", value)
    if not _is_uint64(array):
        raise TypeError(f"boards: expected uint64, found {describe(array)}")
    return _packed(array)


def as_unpacked_boards(value: Any) -> Argument:
    array = as_cells("boards", value)
    if array.shape[-2:] != (8, 8):
        raise ValueError(f"boards: expected cells of shape (..., 8, 8), found {describe(array)}")
    return _unpacked(array)


def _from_ints(value: Any) -> Array | None:
    """An int, or a flat list of them. NumPy would round large ones to floats."""
    if isinstance(value, int):
        return np.array(integer("boards", value, 0, MAX_U64), np.uint64)
    if isinstance(value, list | tuple | range) and all(
        isinstance(item, int | np.integer) for item in value
    ):
        return np.array([integer("boards", item, 0, MAX_U64) for item in value], np.uint64)
    return None


def _is_uint64(array: Array) -> bool:
    return array.dtype.kind == "u" and array.itemsize == 8


def _packed(array: Array) -> Argument:
    def convert(block: Array) -> Array:
        block = np.ascontiguousarray(block, np.uint64)
        return (block if block.flags.aligned else block.copy()).reshape(-1)

    return Argument("boards", array, 0, convert)


def _unpacked(array: Array) -> Argument:
    def convert(block: Array) -> Array:
        rows = np.packbits(nonzero_bytes("boards", array, block), bitorder="little")
        return rows.view("<u8").astype(np.uint64, copy=False)

    return Argument("boards", array, 2, convert)


def as_routes(value: Any) -> Argument:
    """Routes along the last axis. Their blocks are `int8`."""
    array = as_array("routes", _padded(value))
    if array.dtype.kind not in "iuf":
        raise TypeError(f"routes: expected indices into MOVES, found {describe(array)}")
    if array.ndim == 0 or array.shape[-1] >= 2**31:
        raise ValueError(f"routes: expected a shape (..., moves), found {describe(array)}")

    def convert(block: Array) -> Array:
        refuse_nan("routes", array, block)
        if block.dtype.kind == "f" and (block != np.floor(block)).any():
            at = find(array, lambda block: block != np.floor(block))
            raise ValueError(f"routes: expected whole numbers, found a fraction at index {at}")
        if block.dtype != np.int8:
            # Every number that is no move must stay so when it is cut to a byte.
            block = block.clip(0 if block.dtype.kind == "u" else NO_MOVE - 1, len(MOVES))
        shape = math.prod(block.shape[:-1]), block.shape[-1]
        return np.ascontiguousarray(block, np.int8).reshape(shape)

    return Argument("routes", array, 1, convert)


def _padded(value: Any, depth: int = 0) -> Any:
    """Turns names into indices, and pads a list of routes to one length."""
    if isinstance(value, str):
        return [_move_index(word) for word in value.split()]
    if not isinstance(value, list | tuple) or depth > MAX_AXES:
        return value
    if all(isinstance(item, str) and len(item.split()) == 1 for item in value):
        return [_move_index(item.strip()) for item in value]
    if not all(isinstance(item, Sequence | np.ndarray) for item in value):
        return value
    routes = [as_array("routes", _padded(item, depth + 1)) for item in value]
    if any(route.ndim != 1 for route in routes):
        return routes
    longest = max(map(len, routes))
    return [route.tolist() + [NO_MOVE] * (longest - len(route)) for route in routes]


def _move_index(name: str) -> int:
    try:
        return _MOVE_BY_NAME[name.lower()]
    except KeyError:
        raise ValueError(f"routes: expected one of {' '.join(MOVES)}, found {name!r}") from None
