"""Broadcasts arguments, and cuts work into blocks.

A block bounds two things: the memory that a conversion takes, and the time for which a native call
keeps Ctrl-C waiting.
"""

import math
import threading
from collections.abc import Callable, Iterator
from functools import cached_property
from types import EllipsisType
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Array = NDArray[Any]
Shape = tuple[int, ...]
Index = tuple[int | slice | EllipsisType, ...]

# One thread's share of a block: a millisecond of the quickest search, half a second of the slowest.
BLOCK_CELLS = 1 << 22


def blocks(shape: Shape, limit: int) -> Iterator[Index]:
    """Cut `shape`, in C order, into runs of at most `limit` items. There is always a first run."""
    limit = max(limit, 1)
    if math.prod(shape) <= limit:
        yield (...,)
        return
    axis = next(axis for axis in range(len(shape)) if math.prod(shape[axis + 1 :]) <= limit)
    step = limit // math.prod(shape[axis + 1 :])
    for outer in np.ndindex(shape[:axis]):
        for first in range(0, shape[axis], step):
            yield (*outer, slice(first, first + step))


def find(array: Array, is_wanted: Callable[[Array], Array]) -> Shape | None:
    """The index of the first element that is wanted."""
    passed = 0
    for index in blocks(array.shape, BLOCK_CELLS):
        wanted = is_wanted(array[index])
        if wanted.any():
            return tuple(map(int, np.unravel_index(passed + int(wanted.argmax()), array.shape)))
        passed += wanted.size
    return None


class Argument:
    """Items, such as grids or cells, along any leading axes.

    `convert` makes a block of them contiguous and native, with one leading axis.
    """

    def __init__(
        self, name: str, array: Array, item_ndim: int, convert: Callable[[Array], Array]
    ) -> None:
        self.name, self.array, self.convert = name, array, convert
        split = array.ndim - item_ndim
        self.leading: Shape = array.shape[:split]
        self.item_shape: Shape = array.shape[split:]

    def block(self, shape: Shape, index: Index) -> Array:
        """The items of one block, when the leading axes are broadcast to `shape`."""
        if self.leading == shape:
            return self.convert(self.array[index])
        return self.convert(np.broadcast_to(self.array, shape + self.item_shape)[index])

    def block_or_lone_item(self, shape: Shape, index: Index) -> Array:
        """The same, but an item that serves for all is not repeated."""
        return self._whole if math.prod(self.leading) == 1 else self.block(shape, index)

    @cached_property
    def _whole(self) -> Array:
        return self.convert(self.array)


def broadcast(*arguments: Argument) -> Shape:
    """The leading axes of the answers."""
    shapes = {argument.leading for argument in arguments}
    try:
        return shapes.pop() if len(shapes) == 1 else np.broadcast_shapes(*shapes)
    except ValueError:
        found = ", ".join(f"{argument.name} {argument.leading}" for argument in arguments)
        raise ValueError(f"expected leading axes that broadcast together, found {found}") from None


def interruptible(call: Callable[[], T]) -> T:
    """Wait for a native call that may be long, in a way that Ctrl-C can end.

    The call itself cannot be stopped. It then finishes unseen, on a thread that delays no exit.
    """
    results: list[T] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(call())
        except BaseException as error:
            errors.append(error)

    thread = threading.Thread(target=run, name="wallfall", daemon=True)
    try:
        thread.start()
    except RuntimeError:  # The system has no thread to give.
        return call()
    while thread.is_alive():
        thread.join(0.1)  # On Windows, a wait with no end cannot be interrupted.
    if errors:
        raise errors[0]
    return results[0]
