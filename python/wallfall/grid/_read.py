"""Grids from files."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._arguments import describe, flag, integer, optional_integer
from .._warn import warn

Value = str | float
Values = Value | Iterable[Value] | None


def read(
    path: str | os.PathLike[str],
    *,
    open: Values = None,
    wall: Values = None,
    start: Values = None,
    goal: Values = None,
    batch: bool = False,
    skip_lines: int = 0,
    skip_columns: int | None = None,
    separator: str | None = None,
    strict: bool = False,
) -> NDArray[np.bool_]:
    """The walls of any file that `wallfall grid` reads: text, a matrix, a map, `npy` or an image.

    The shape is (H, W). With `batch`, or for an array of many grids, it is (N, H, W), and the grids
    must have one size.

    The keywords are the command's flags. `open` lists what is free, or else `wall` lists the walls:
    characters, a number, a range such as `"5..9"`, or several of these. `start` and `goal` are
    marks, such as `"S"` or `"#ff0000"`, that must be there and are free. So `read(path, wall="S")`
    is the mask of the start.

    What `skip_lines`, `skip_columns`, `separator` and `strict` do not state is guessed, and a guess
    that could move a cell is a `UserWarning`. A file that is at fault raises `ValueError`.

    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     path = pathlib.Path(folder, "maze.txt")
    ...     _ = path.write_text("S.#\\n#..\\n")
    ...     grid.read(path, start="S").astype(int).tolist()
    [[0, 0, 1], [1, 0, 0]]
    """
    if open is not None and wall is not None:
        raise ValueError("expected open or wall, not both")
    if not isinstance(separator, str | None):
        raise TypeError(f"separator: expected a string, found {describe(separator)}")
    free, blocked = _names("open", open), _names("wall", wall)
    marks = _names("start", start) + _names("goal", goal)
    skip_lines = integer("skip_lines", skip_lines, 0, sys.maxsize)
    skip_columns = optional_integer("skip_columns", skip_columns, 0, sys.maxsize)
    data = Path(path).read_bytes()
    try:
        walls, shape, notes = _native.read_grids(
            data,
            open=free,
            wall=blocked,
            marks=marks,
            batch=flag("batch", batch),
            skip_lines=skip_lines,
            skip_columns=skip_columns,
            separator=separator,
            strict=flag("strict", strict),
        )
    except ValueError as error:
        raise ValueError(f"{os.fspath(path)}: {error}") from None
    for note in notes:
        warn(f"{os.fspath(path)}: {note}")
    return walls.reshape(shape)


def _names(keyword: str, values: Values) -> list[str]:
    """Each value as the command takes it."""
    if values is None:
        return []
    items = [values] if isinstance(values, str | bytes) or not np.iterable(values) else values
    names = [_name(keyword, item) for item in items]
    if not names or not all(names):
        raise ValueError(f"{keyword}: expected characters or numbers, found none")
    return names


def _name(keyword: str, value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | np.integer | np.bool_):
        # With a point, twelve cannot be taken for the digits 1 and 2.
        return f"{int(value)}.0" if 9 < int(value) < 2**53 else str(int(value))
    if isinstance(value, float | np.floating):
        return repr(float(value))
    raise TypeError(f"{keyword}: expected characters or numbers, found {describe(value)}")
