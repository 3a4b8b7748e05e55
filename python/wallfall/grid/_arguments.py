"""Reads walls, starts, goals and rules."""

import math
import reprlib
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from .. import _native
from .._arguments import (
    as_array,
    as_cells,
    choice,
    describe,
    flag,
    integer,
    is_bytes,
    nonzero_bytes,
)
from .._blocks import BLOCK_CELLS, Argument, Array, Shape, blocks, find
from .._warn import warn

if TYPE_CHECKING:
    from ._moving import Motion

Cost = Literal["octile"] | None
Moves = int | str | Iterable[Iterable[int]] | None
Diagonals = Literal["always", "one-free", "both-free"] | None


def as_rules(
    moves: Moves,
    diagonals: str | None,
    fall: bool,
    cost: str | None = None,
    motion: "Motion | None" = None,
) -> _native.Rules:
    diagonals = choice("diagonals", diagonals, ("always", "one-free", "both-free"))
    cost = choice("cost", cost, ("octile",))
    if flag("fall", fall) and motion:
        raise ValueError("fall: Moving walls have their own motion, such as drift={(1, 0): walls}")
    return _native.Rules(_moves_text(moves), diagonals, bool(fall), cost, motion)


def _moves_text(moves: Any) -> str | None:
    if moves is None or isinstance(moves, str):
        return moves
    expected = "moves: expected 4, 8, a string, or pairs (rows down, columns right), found"
    if isinstance(moves, int | np.integer):
        if moves not in (4, 8):
            raise ValueError(f"{expected} {moves}")
        return str(moves)
    try:
        pairs = [tuple(pair) for pair in moves]
    except TypeError:
        raise TypeError(f"{expected} {reprlib.repr(moves)}") from None
    if not pairs or any(len(pair) != 2 for pair in pairs):
        raise ValueError(f"{expected} {reprlib.repr(moves)}")
    limit = 2**31 - 1
    return " ".join(
        ",".join(str(integer("moves", step, -limit, limit)) for step in pair) for pair in pairs
    )


def as_walls(value: ArrayLike, has_frames: bool = False) -> Argument:
    array = as_cells("walls", value)
    if array.ndim < 2 + has_frames:
        axes = "T, H, W" if has_frames else "H, W"
        raise ValueError(f"walls: expected a shape (..., {axes}), found {describe(array)}")
    _native.check_size(*array.shape[-2:])
    if look_like_costs(array):
        warn("walls: no cell is zero, so every one is a wall; costs go in weights=")
    return _grids("walls", array, 2 + has_frames)


def look_like_costs(walls: Array) -> bool:
    """Whether their first block is all positive: floats, or integers that differ."""
    # One number that is broadcast is no map of costs.
    if walls.dtype.kind == "b" or walls.size < 2 or not any(walls.strides):
        return False
    # Most walls show a zero at once.
    if walls.item(0) == 0 or not walls.flat[:64].all():
        return False
    first = walls.flat[:BLOCK_CELLS]
    least = first.min()
    return bool(least > 0 and (walls.dtype.kind == "f" or least < first.max()))


def as_layer(name: str, value: ArrayLike, size: Shape) -> Argument:
    """A mask of cells that drift, spread or are safe."""
    array = as_cells(name, value)
    if array.shape[-2:] != size:
        raise ValueError(
            f"{name}: expected a mask of shape (..., {size[0]}, {size[1]}), found {describe(array)}"
        )
    return _grids(name, array)


def as_departures(value: ArrayLike) -> Argument:
    array, latest = as_array("depart", value), 2**32 - 1
    if array.dtype.kind not in "iu":
        raise TypeError(
            f"depart: expected integers, found {describe(array if array.ndim else value)}"
        )

    def convert(block: Array) -> Array:
        if block.size and not 0 <= int(block.min()) <= int(block.max()) <= latest:
            found = block.min() if block.min() < 0 else block.max()
            raise ValueError(f"depart: expected seconds from 0 to {latest}, found {found}")
        return block.astype(np.uint32, order="C").reshape(-1)

    return Argument("depart", array, 0, convert)


def as_ends(name: str, value: ArrayLike | None, size: Shape) -> Argument | None:
    """A start or a goal. Its blocks are cells (n, 2), or else grids as for the walls."""
    if value is None:
        return None
    array = as_array(name, value)
    if array.dtype.kind == "b" and array.shape[-2:] == size:
        return _grids(name, array)
    if array.dtype.kind in "iu" and array.shape[-1:] == (2,):
        if isinstance(value, tuple) and array.shape == (2, 2) and _are_arrays(value):
            warn(
                f"{name}: took each array of this tuple as a (row, column); if it is from "
                "np.where(mask), pass the mask or np.argwhere(mask)"
            )
        return _cells(name, array, size)
    error = ValueError if array.dtype.kind in "biu" else TypeError
    raise error(
        f"{name}: expected (row, column), integers of shape (..., 2), or a bool mask of shape "
        f"(..., {size[0]}, {size[1]}), found {describe(array if array.ndim else value)}"
    )


def _are_arrays(items: tuple[Any, ...]) -> bool:
    return all(isinstance(item, np.ndarray) for item in items)


def listed(ends: Argument | None) -> Array | None:
    """Every cell of the start, or the goal, of one grid."""
    if ends is None:
        return None
    if math.prod(ends.leading) != 1:
        raise ValueError(
            f"{ends.name}: expected one cell or one mask, found leading axes {ends.leading}"
        )
    if ends.array.dtype != bool:
        return ends.convert(ends.array)
    return np.ascontiguousarray(np.argwhere(ends.array.reshape(ends.item_shape)), np.uintp)


def _cells(name: str, array: Array, size: Shape) -> Argument:
    def convert(block: Array) -> Array:
        # A negative number wraps to a huge one.
        cells = block.astype(np.uint64, order="C").reshape(-1, 2)
        if cells.size and (cells[:, 0].max() >= size[0] or cells[:, 1].max() >= size[1]):
            raise _off_the_grid(name, array, size)
        return cells.astype(np.uintp, copy=False)

    return Argument(name, array, 1, convert)


def _off_the_grid(name: str, array: Array, size: Shape) -> ValueError:
    def first(axis: int) -> Shape | None:
        return find(array[..., axis], lambda at: at.astype(np.uint64) >= size[axis])

    at = min(index for index in (first(0), first(1)) if index is not None)
    return ValueError(
        f"{name}: expected (row, column) from (0, 0) to ({size[0] - 1}, {size[1] - 1}), "
        f"found {tuple(array[at].tolist())}" + (f" at index {at}" if at else "")
    )


def _grids(name: str, array: Array, item_ndim: int = 2) -> Argument:
    rows, columns = array.shape[-2:]

    def convert(block: Array) -> Array:
        if rows * columns <= BLOCK_CELLS or is_bytes(block):
            return nonzero_bytes(name, array, block).reshape(-1, rows, columns)
        # A grid that is larger than a block becomes bits, a band of rows at a time.
        bits = np.empty((*block.shape[:-1], (columns + 7) // 8), np.uint8)
        for band in blocks(block.shape[:-1], BLOCK_CELLS // columns):
            cells = nonzero_bytes(name, array, block[band])
            bits[band] = np.packbits(cells, axis=-1, bitorder="little")
        return bits.reshape(-1, *bits.shape[-2:])

    return Argument(name, array, item_ndim, convert)
