"""Reads grids whose rows are strings."""

import textwrap
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._blocks import Array, find

FREE, WALL = ".0", "#1"


def read_grids(name: str, text: Array) -> NDArray[np.bool_]:
    """The walls of an array of strings, each of which is a whole grid, a row or a cell."""
    # Rows from `readlines` keep their line ends.
    text = np.char.rstrip(text.astype(str), "\r\n")
    if (np.char.find(text, "\n") >= 0).any():
        text = _split_rows(name, text)
    elif text.ndim >= 2 and (np.char.str_len(text) == 1).all():
        return _read_cells(name, text)
    return _read_cells(name, _split_cells(name, np.atleast_1d(text)))


def _split_rows(name: str, grids: Array) -> Array:
    rows = [_rows_of(grid) for grid in grids.flat]
    heights = sorted({len(grid) for grid in rows})
    if len(heights) > 1:
        raise ValueError(f"{name}: expected grids of one height, found heights {heights}")
    return np.array(rows, str).reshape(*grids.shape, heights[0])


def _rows_of(grid: str) -> list[str]:
    # Blanks that a row has left after this are refused, since they may be meant as cells.
    lines = textwrap.dedent("\n".join(grid.splitlines())).strip("\n").splitlines()
    return [line.rstrip() for line in lines]


def _split_cells(name: str, rows: Array) -> Array:
    widths = np.char.str_len(rows)
    width = int(widths.item(0)) if widths.size else 0
    if (at := find(widths, lambda widths: widths != width)) is not None:
        raise ValueError(
            f"{name}: expected {width} cells in every row, as in the first, "
            f"found {widths[at]} at index {at}"
        )
    if width == 0:
        return np.empty((*rows.shape, 0), "U1")
    return np.ascontiguousarray(rows, f"U{width}").view("U1").reshape(*rows.shape, width)


def _read_cells(name: str, cells: NDArray[Any]) -> NDArray[np.bool_]:
    if (at := find(cells, lambda cells: ~np.isin(cells, list(FREE + WALL)))) is not None:
        raise ValueError(
            f"{name}: expected '.' or '0' for a free cell and '#' or '1' for a wall, "
            f"found {str(cells[at])!r} at index {at}"
        )
    return np.isin(cells, list(WALL))
