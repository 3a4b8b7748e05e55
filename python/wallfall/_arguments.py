"""Checks the arguments that boards and grids share. Nothing here copies a large array."""

import operator
from typing import Any, SupportsIndex

import numpy as np

from . import _native, _text
from ._blocks import Array, find

MAX_U64 = 2**64 - 1
MAX_THREADS = 1024
# NumPy 2 makes arrays of more, but can neither broadcast their shapes nor iterate over them.
MAX_AXES = 32


def as_array(name: str, value: Any) -> Array:
    """A view of anything that NumPy can view, or else a new array."""
    array = value if type(value) is np.ndarray else _converted(name, value)
    if array.ndim > MAX_AXES:
        raise ValueError(f"{name}: expected at most {MAX_AXES} axes, found {array.ndim}")
    return array


def _converted(name: str, value: Any) -> Array:
    if hasattr(value, "mask") and np.ma.is_masked(value):
        raise ValueError(f"{name}: expected no masked elements; .filled() gives them a value")
    try:
        if hasattr(value, "__dlpack__") and not hasattr(value, "__array__"):
            return np.from_dlpack(value)
        return np.asarray(value)
    except ValueError as error:
        raise ValueError(f"{name}: expected rows of one length, and grids of one size") from error
    except (BufferError, OverflowError, RuntimeError) as error:
        # Such as a tensor that is on a GPU, or needs a gradient.
        raise TypeError(f"{name}: expected something that NumPy can read: {error}") from error


def as_cells(name: str, value: Any) -> Array:
    """An array of numbers, in which any strings have become rows of cells."""
    array = as_array(name, value)
    if array.dtype.kind in "OT" and array.size and all(isinstance(s, str) for s in array.flat):
        array = np.array(array.tolist())
    if array.dtype.kind in "SU":
        if not isinstance(value, np.ndarray) and not _is_all_text(value):
            raise TypeError(f"{name}: expected numbers or strings, found a mixture")
        return as_array(name, _text.read_grids(name, array))
    if array.dtype.kind not in "biuf":
        found = describe(array if array.ndim else value)
        raise TypeError(f"{name}: expected bools, integers or floats, found {found}")
    return array


def _is_all_text(value: Any) -> bool:
    """NumPy turns the numbers among strings into strings, and 10 would become two cells."""
    return all(isinstance(item, str | bytes) for item in np.asarray(value, object).flat)


def describe(value: object) -> str:
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype} with shape {value.shape}"
    return repr(value) if value is None or np.isscalar(value) else f"a {type(value).__name__}"


def refuse_nan(name: str, whole: Array, block: Array) -> None:
    """Raise if `block`, which is a part of `whole`, holds a NaN."""
    if block.dtype.kind == "f" and np.isnan(block).any():
        raise ValueError(f"{name}: expected numbers, found NaN at index {find(whole, np.isnan)}")


def is_bytes(array: Array) -> bool:
    """Whether the native half can read these cells where they are."""
    return array.itemsize == 1 and array.flags.c_contiguous


def nonzero_bytes(name: str, whole: Array, block: Array) -> Array:
    """A contiguous byte for each cell of `block`, which is zero if the cell is."""
    refuse_nan(name, whole, block)
    return (block if is_bytes(block) else block.astype(bool, order="C")).view(np.uint8)


def integer(name: str, value: SupportsIndex, lowest: int, highest: int) -> int:
    if isinstance(value, bool | np.bool_):
        raise TypeError(f"{name}: expected an integer, found {value}")
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name}: expected an integer, found {describe(value)}") from None
    if not lowest <= number <= highest:
        raise ValueError(f"{name}: expected an integer from {lowest} to {highest}, found {number}")
    return number


def optional_integer(name: str, value: int | None, lowest: int, highest: int) -> int | None:
    return None if value is None else integer(name, value, lowest, highest)


def flag(name: str, value: object) -> bool:
    if not isinstance(value, int | np.bool_):
        raise TypeError(f"{name}: expected True or False, found {describe(value)}")
    return bool(value)


def choice(name: str, value: str | None, words: tuple[str, ...]) -> str | None:
    if value is None or (isinstance(value, str) and value in words):
        return value
    error = ValueError if isinstance(value, str) else TypeError
    raise error(f"{name}: expected one of {', '.join(map(repr, words))}, found {describe(value)}")


def verdict_or_balanced(verdict: str | None) -> tuple[str | None, bool]:
    word = choice("verdict", verdict, ("escapable", "trapped", "balanced"))
    return (None, True) if word == "balanced" else (word, False)


def thread_count(threads: int | None, is_large: bool) -> int:
    """Counting the cores reads files, which small work would not repay."""
    if threads is None:
        return _native.cores() if is_large else 1
    return min(integer("threads", threads, 1, MAX_U64), MAX_THREADS)


def density_text(density: object) -> str | None:
    """A number, a `Fraction` or a string, as the library reads it."""
    if density is None or isinstance(density, str):
        return density
    is_not_real = isinstance(density, bool | np.bool_ | np.complexfloating)
    if is_not_real or not hasattr(density, "__float__"):
        raise TypeError(f"density: expected a number from 0 to 1, found {describe(density)}")
    try:
        return repr(float(density))
    except OverflowError:
        raise ValueError("density: expected a number from 0 to 1, found a huge one") from None
