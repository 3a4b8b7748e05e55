"""Reads weights."""

from collections.abc import Callable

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
        elif block.dtype.kind == "b":
            block = block.astype(np.uint8)
        return np.require(block, requirements=("C", "A")).reshape(-1, *array.shape[-2:])

    return Argument("weights", array, 2, convert)


def _narrowed(block: Array) -> Array:
    """A weight that is cut down is still too much for an `int32`. A negative one is on a wall."""
    least, most = int(block.min(initial=0)), int(block.max(initial=0))
    if least < 0 or most > _MAX_WEIGHT:
        block = block.clip(0, min(most, _MAX_WEIGHT))
    return block.astype(np.uint8 if most < 256 else np.uint32, copy=False)


def refuse_negative_integers(weights: Array, walls: Array) -> None:
    """The native half looks at floats itself, and is given no signed integers."""
    if weights.dtype.kind == "i" and weights.min(initial=0) < 0:
        fault = "the weight is negative; to make the cell a wall, name it as one"
        _refuse_free_cells(weights, walls, lambda block: block < 0, fault)


def refuse_huge_integers(weights: Array, walls: Array) -> None:
    """For answers that would be wrong, and not overflow, if a weight were cut down."""
    may_be_huge = weights.dtype.kind in "iu" and weights.itemsize == 8
    if may_be_huge and weights.max(initial=0) > _MAX_WEIGHT:
        fault = f"the weight is over {_MAX_WEIGHT}, so give the weights as floats"
        _refuse_free_cells(weights, walls, lambda block: block > _MAX_WEIGHT, fault)


def _refuse_free_cells(
    weights: Array, walls: Array, is_faulty: Callable[[Array], Array], fault: str
) -> None:
    weights, walls = np.broadcast_arrays(weights, walls)
    passed = 0
    for index in blocks(weights.shape, BLOCK_CELLS):
        faulty = is_faulty(weights[index]) & (walls[index] == 0)
        if faulty.any():
            *grid, row, column = map(int, np.unravel_index(passed + faulty.argmax(), weights.shape))
            raise cell_error(tuple(grid), row, column, fault)
        passed += faulty.size


def cell_error(grid: tuple[int, ...], row: int, column: int, fault: str) -> ValueError:
    place = f"grid {grid[0] if len(grid) == 1 else grid}, " if grid else ""
    return ValueError(f"{place}cell ({row}, {column}): {fault}")
