"""The questions about 8x8 boards."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _native
from ._blocks import BLOCK_CELLS, Argument, Array, Shape, blocks, broadcast
from ._board_arguments import as_boards, as_packed_boards, as_routes, as_unpacked_boards
from ._picture import Picture

_Question = Callable[[Array, Array], None]
_UINT64 = np.dtype(np.uint64)
# The boards in a block of cells.
_FEW = BLOCK_CELLS // 64


def solve(boards: ArrayLike) -> NDArray[np.bool_]:
    """Whether each board can be escaped.

    `boards` is `uint64` of shape (...), with bit `8 * row + column` set for a wall, or any array of
    shape (..., 8, 8), in which non-zero is a wall.

    >>> wallfall.solve([0, 0xFF, 0x7F])
    array([ True, False,  True])
    >>> wallfall.solve(np.zeros((2, 3, 8, 8))).shape
    (2, 3)
    """
    return _ask(_native.solve, boards, np.bool_)


def seconds(boards: ArrayLike) -> NDArray[np.int8]:
    """The time of each board's fastest escape, from 7 to 14, or -1 if it is trapped.

    >>> wallfall.seconds([0, 0xFF, 0x7F])
    array([ 7, -1, 13], dtype=int8)
    """
    return _ask(_native.seconds, boards, np.int8)


def routes(boards: ArrayLike) -> NDArray[np.int8]:
    """A fastest escape from each board: (..., 14) indices into `MOVES`, padded with -1.

    A trapped board has only padding. Of equally fast routes it is the one that the command prints.

    >>> route = wallfall.routes(1 << 40 | 1 << 49)
    >>> [wallfall.MOVES[move] for move in route if move >= 0]
    ['stay', 'NE', 'NE', 'NE', 'NE', 'NE', 'NE', 'NE']
    """
    return _ask(_native.routes, boards, np.int8, (_native.MAX_SECONDS,))


def best_moves(boards: ArrayLike) -> NDArray[np.uint16]:
    """For each board, a mask with bit k set if `MOVES[k]` begins some fastest escape.

    It is 0 for a trapped board. Many boards have several best moves, so judge a prediction by this
    mask, not by one route.

    >>> mask = wallfall.best_moves(0x7F)
    >>> [name for k, name in enumerate(wallfall.MOVES) if mask >> k & 1]
    ['NE', 'E']
    """
    return _ask(_native.best_moves, boards, np.uint16)


class Check(NamedTuple):
    """What `check` found, for each route."""

    escapes: NDArray[np.bool_]
    """Whether every move is legal, and the last enters the goal."""
    seconds: NDArray[np.int32]
    """The number of moves of a route that escapes, or else -1."""
    first_illegal: NDArray[np.int32]
    """The index of the first illegal move, or -1 if there is none."""


def check(boards: ArrayLike, routes: ArrayLike) -> Check:
    """Play a route on each board. It need not be a fastest one.

    `routes` has shape (..., L) for any L, and holds indices into `MOVES`. A route ends at its first
    -1. Any other number is an illegal move, and so is a move after the goal. Routes may also be
    lists of different lengths, or names such as `"stay NE NE"`.

    >>> found = wallfall.check(0, [[1] * 7, [1, 1], "NE S S NE"])
    >>> found.escapes
    array([ True, False, False])
    >>> found.seconds
    array([ 7, -1, -1], dtype=int32)
    >>> found.first_illegal
    array([-1, -1,  2], dtype=int32)
    """
    walls, moves = as_boards(boards), as_routes(routes)
    shape = broadcast(walls, moves)
    times, first_illegal = np.empty(shape, np.int32), np.empty(shape, np.int32)
    for index in blocks(shape, BLOCK_CELLS // max(64, moves.item_shape[0])):
        given = walls.block(shape, index), moves.block(shape, index)
        _native.replay(*given, times[index].reshape(-1), first_illegal[index].reshape(-1))
    return Check(times >= 0, times[()], first_illegal[()])


def pack(boards: ArrayLike) -> NDArray[np.uint64]:
    """From cells of shape (..., 8, 8) to `uint64`, with bit `8 * row + column` set for a wall.

    >>> hex(wallfall.pack(np.eye(8)))
    '0x8040201008040201'
    """
    return _ask_in_blocks(
        lambda walls, out: np.copyto(out, walls), as_unpacked_boards(boards), np.uint64
    )


def unpack(boards: ArrayLike) -> NDArray[np.bool_]:
    """From `uint64` to cells of shape (..., 8, 8), which are `True` for a wall.

    >>> np.argwhere(wallfall.unpack(1 << 40 | 1 << 49)).tolist()
    [[5, 0], [6, 1]]
    """

    def spread(walls: Array, cells: Array) -> None:
        rows = walls.astype("<u8", copy=False).view(np.uint8)
        cells[:] = np.unpackbits(rows, bitorder="little").view(bool)

    return _ask_in_blocks(spread, as_packed_boards(boards), np.bool_, (8, 8))


def show(board: ArrayLike) -> Picture:
    """One board and its fastest escape. In a notebook, the game is animated.

    >>> wallfall.show(1 | 1 << 41 | 1 << 48)
    #.......
    ........
    ........
    ........
    ........
    .#......
    #.......
    ........
    Escapable in 8 seconds: E NE NE NE NE NE NE N.
    """
    walls = as_boards(board)
    if math.prod(walls.leading) != 1:
        raise ValueError(f"expected one board, found leading axes {walls.leading}")
    return Picture(*_native.draw_board(int(walls.convert(walls.array)[0])))


def _ask(question: _Question, boards: ArrayLike, dtype: DTypeLike, each: Shape = ()) -> Array:
    # A short cut for a few plain boards, for which the checks would cost more than the search.
    if type(boards) is np.uint64:
        return _ask(question, np.array([boards]), dtype, each).reshape(each)[()]
    if (
        type(boards) is np.ndarray
        and boards.ndim == 1
        and boards.size <= _FEW
        and _is_plain(boards)
    ):
        answers = np.empty(boards.shape + each, dtype)
        question(boards, answers)
        return answers
    return _ask_in_blocks(question, as_boards(boards), dtype, each)


def _ask_in_blocks(
    question: _Question, boards: Argument, dtype: DTypeLike, each: Shape = ()
) -> Array:
    shape = boards.leading
    answers = np.empty(shape + each, dtype)
    # Boards that are read where they are take no memory, so their blocks can be larger.
    in_place = not boards.item_shape and _is_plain(boards.array)
    for index in blocks(shape, BLOCK_CELLS // math.prod(each) if in_place else _FEW):
        question(boards.block(shape, index), answers[index].reshape(-1))
    return answers[()]


def _is_plain(boards: Array) -> bool:
    flags = boards.flags
    return bool(boards.dtype == _UINT64 and flags.c_contiguous and flags.aligned)
