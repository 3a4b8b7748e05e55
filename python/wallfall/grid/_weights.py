"""Reads weights."""

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._arguments import as_array, describe
from .._blocks import BLOCK_CELLS, Argument, Array, blocks

_MAX_WEIGHT = 2**32 - 1


def as_weights(value: ArrayLike) -> Argument:
    """Its blocks are `uint8`, `uint32`, `float32` or `float64`, and are copies only if need be."""
    array = as_array("weights", value)
    if array.dtype.kind not in "biuf":
        found = describe(array if array.ndim else value)
        raise TypeError(f"weights: expected integers or floats, found {found}")
    if array.ndim < 2:
        raise ValueError(f"weights: expected a shape (..., H, W), found {describe(array)}")
    _native.check_size(*array.shape[-2:])

    def convert(block: Array) -> Array:
        if block.dtype.kind == "i" or (block.dtype.kind == "u" and block.itemsize > 1):
            block = _narrowed(block)
        elif block.dtype.kind == "f":
            block = block.astype(np.float32 if block.itemsize == 4 else np.float64, copy=False)
        block = np.require(block, np.uint8 if block.dtype == bool else None, "CA")
        return block.reshape(-1, *array.shape[-2:])

    return Argument("weights", array, 2, convert)


def _narrowed(block: Array) -> Array:
    """A weight that is cut down is still too much for any total. A negative one is on a wall."""
    least, most = int(block.min(initial=0)), int(block.max(initial=0))
    if least < 0 or most > _MAX_WEIGHT:
        block = block.clip(0, min(most, _MAX_WEIGHT))
    return block.astype(np.uint8 if most < 256 else np.uint32, copy=False)


def refuse_negative_integers(weights: Array, walls: Array) -> None:
    """The native half looks at floats itself, and is given no signed integers."""
    if weights.dtype.kind != "i" or weights.min(initial=0) >= 0:
        return
    weights, walls = np.broadcast_arrays(weights, walls)
    passed = 0
    for index in blocks(weights.shape, BLOCK_CELLS):
        is_bad = (weights[index] < 0) & (walls[index] == 0)
        if is_bad.any():
            at = np.unravel_index(passed + int(is_bad.argmax()), weights.shape)
            raise cell_error(tuple(map(int, at[:-2])), int(at[-2]), int(at[-1]), "its weight is negative")
        passed += is_bad.size


def cell_error(grid: tuple[int, ...], row: int, column: int, fault: str) -> ValueError:
    place = f"grid {grid[0] if len(grid) == 1 else grid}, " if grid else ""
    return ValueError(f"{place}cell ({row}, {column}): {fault}")
