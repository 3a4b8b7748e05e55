"""Cells in any form get the same answers, and bad arguments say what is wrong."""

import itertools
from functools import partial

import numpy as np
import pytest

import wallfall
from wallfall import grid

BOARDS = wallfall.generate(70, seed=3, density=0.25)
CELLS = wallfall.unpack(BOARDS)
ROWS = [["".join(".#"[cell] for cell in row) for row in cells] for cells in CELLS.tolist()]
OPEN = np.zeros((3, 4), bool)


class ArrayInterface:
    def __init__(self, array):
        self.array, self.__array_interface__ = array, array.__array_interface__


class DLPack:
    def __init__(self, array):
        self.array = array

    def __dlpack__(self, **options):
        return self.array.__dlpack__(**options)


class NeedsGradient:
    def __array__(self, *arguments, **options):
        raise RuntimeError("detach it first")


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


def misaligned(array):
    return np.frombuffer(bytearray(1) + array.tobytes(), array.dtype, offset=1).reshape(array.shape)


LAYOUTS = {
    "fortran": np.asfortranarray,
    "strided": lambda array: np.repeat(array, 2, axis=-1)[..., ::2],
    "reversed": lambda array: array[::-1].copy()[::-1],
    "read-only": read_only,
    "misaligned": misaligned,
    "swapped": lambda array: array.astype(array.dtype.newbyteorder()),
    "interface": ArrayInterface,
    "memoryview": memoryview,
    "unmasked": np.ma.array,
    "list": np.ndarray.tolist,
}
FORMS = {
    "256": CELLS * 256,
    "negative": CELLS * np.int8(-128),
    "tiny": CELLS * 5e-324,
    "infinite": np.where(CELLS, np.inf, -0.0),
    "true as 255": (CELLS * np.uint8(255)).view(bool),
    "dlpack": DLPack(CELLS.astype(np.float32)),
    "rows": ROWS,
    "bytes": np.array(ROWS, "S"),
    "objects": np.array(ROWS, object),
    "digits": [[row.replace(".", "0").replace("#", "1") for row in rows] for rows in ROWS],
    "characters": [[list(row) for row in rows] for rows in ROWS],
    "readlines": [[row + "\r\n" for row in rows[:-1]] + rows[-1:] for rows in ROWS],
    "lines": ["\r\n".join(rows) for rows in ROWS],
    "indented": ["\n    " + "\n    ".join(rows) + "\n  " for rows in ROWS],
}


def assert_read_as_cells(cells):
    assert np.array_equal(wallfall.pack(cells), BOARDS)
    assert np.array_equal(wallfall.seconds(cells), wallfall.seconds(BOARDS))
    for moves in 4, grid.offsets(4):  # With the short cut, and without.
        assert np.array_equal(grid.labels(cells, moves=moves) == 0, CELLS)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("dtype", ["?", *"bBhHiIqQefd"])
def test_every_dtype_and_layout(dtype, layout):
    assert_read_as_cells(LAYOUTS[layout](CELLS.astype(dtype)))


@pytest.mark.parametrize("form", FORMS)
def test_every_other_form(form):
    assert_read_as_cells(FORMS[form])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_of_packed_boards_and_of_ends(layout):
    arrange = LAYOUTS[layout]
    assert np.array_equal(wallfall.unpack(arrange(BOARDS)), CELLS)
    assert np.array_equal(wallfall.routes(arrange(BOARDS)), wallfall.routes(CELLS))
    starts, goals = np.array([[0, 1], [2, 0]], np.int16), np.eye(3, 4, 3, dtype=bool)
    assert grid.distance(OPEN, arrange(starts), arrange(goals)).tolist() == [2, 5]


def test_ends_and_weights_whose_true_is_255():
    """Pillow makes such arrays."""
    corner = (np.eye(3, 4, 3, dtype=np.uint8) * 255).view(bool)
    assert grid.distance(OPEN, corner, corner[::-1, ::-1].copy()) == 5
    assert grid.distance(None, goal=(0, 3), weights=corner) == 1
    assert grid.reach(corner) == 11


@pytest.mark.parametrize("layout", ["fortran", "strided", "reversed", "misaligned"])
def test_out_is_filled_and_returned(layout):
    questions = [grid.distances, grid.best_moves, grid.labels, partial(grid.route, mask=True)]
    for question, arrange in itertools.product(questions, [np.copy, LAYOUTS[layout]]):
        expected = question(CELLS)
        dtypes = [expected.dtype, np.int16] if question is grid.distances else [expected.dtype]
        for dtype in dtypes:
            out = arrange(np.ones(expected.shape, dtype))
            assert question(CELLS, out=out) is out
            assert np.array_equal(out, expected)


def test_memory_mapped_files(tmp_path):
    np.save(tmp_path / "cells.npy", CELLS)
    assert_read_as_cells(np.load(tmp_path / "cells.npy", mmap_mode="r"))


def test_one_grid_as_text():
    assert wallfall.pack(ROWS[0]) == wallfall.pack("\n".join(ROWS[0])) == BOARDS[0]
    assert grid.labels(".#.").tolist() == [[1, 0, 2]]
    assert grid.labels([".", "#", "."]).tolist() == [[1], [0], [2]]


def test_large_ints_are_not_rounded():
    boards = [2**64 - 1, 2**63 + 1, 1]
    assert wallfall.pack(wallfall.unpack(boards)).tolist() == boards


@pytest.mark.skipif(np.__version__ < "2", reason="NumPy 1 has at most 32 axes")
def test_arrays_have_up_to_32_axes():
    most = (1,) * 30
    assert grid.route(OPEN.reshape(*most, 3, 4), [(0, 0), (2, 2)]).shape == (*most[1:], 2, 6, 2)
    for call in [
        lambda: grid.distance(OPEN.reshape(1, *most, 3, 4)),
        lambda: grid.distance(OPEN, np.zeros((1, 1, 1, *most, 2), int)),
        lambda: grid.distance(np.full((1, 1, 1, *most), "..", object)),
        lambda: grid.distance(np.full((1, 1, *most), "..\n..")),
        lambda: wallfall.check(np.zeros((1, 1, 1, *most), np.uint64), [1]),
    ]:
        with pytest.raises(ValueError, match="at most 32 axes, found 3"):
            call()


NAN = np.where(np.arange(128).reshape(2, 8, 8) == 75, np.nan, 0)
HUGE = np.broadcast_to(0.0, (10**5, 10**5))
ENDLESS = []
ENDLESS.append(ENDLESS)
BAD_VALUES = [
    (lambda: wallfall.solve(NAN), r"NaN at index \(1, 1, 3\)"),
    (lambda: wallfall.solve(np.zeros((7, 8))), r"\(\.\.\., 8, 8\).*float64 with shape \(7, 8\)"),
    (lambda: wallfall.solve([[0] * 7] * 8), r"shape \(8, 7\)"),
    (lambda: wallfall.solve(np.arange(5)), r"astype\(numpy.uint64\)"),
    (lambda: wallfall.solve(-1), "from 0 to 18446744073709551615, found -1"),
    (lambda: wallfall.solve([2**64]), "from 0 to 18446744073709551615"),
    (lambda: wallfall.pack(BOARDS), r"shape \(\.\.\., 8, 8\)"),
    (lambda: wallfall.show(BOARDS), "one board"),
    (lambda: wallfall.check(BOARDS, np.ones((3, 7), int)), r"boards \(70,\), routes \(3,\)"),
    (lambda: wallfall.check(0, 1), r"shape \(\.\.\., moves\)"),
    (lambda: wallfall.check(0, [1, 1.5]), r"fraction at index \(1,\)"),
    (lambda: wallfall.check(0, [np.nan]), "NaN"),
    (lambda: wallfall.check(0, ENDLESS), "routes: expected"),
    (lambda: wallfall.check(0, "NE up"), "found 'up'"),
    (lambda: wallfall.count(verdict="balanced"), "'escapable', 'trapped', found 'balanced'"),
    (lambda: wallfall.generate(-1, seed=1), "n: expected an integer from 0"),
    (lambda: wallfall.generate(1, seed=2**64), "seed: expected an integer from 0"),
    (lambda: wallfall.generate(1, seed=1, density=np.nan), "density from 0 to 1"),
    (lambda: wallfall.generate(1, seed=1, density=10**400), "from 0 to 1, found a huge one"),
    (lambda: wallfall.generate(2, seed=1, walls=0, unique=True), "only 1 exists"),
    (lambda: wallfall.generate(1, seed=1, seconds=6), "exactly 0 boards"),
    (lambda: wallfall.generate(64, seed=1, walls=1, unique=True), "only 63 exist"),
    (lambda: grid.distance(NAN), r"walls: .*NaN at index \(1, 1, 3\)"),
    (lambda: grid.distance([0, 1]), r"\(\.\.\., H, W\)"),
    (lambda: grid.distance(np.zeros((0, 3), bool)), "at least one row"),
    (lambda: grid.distance(""), "at least one row"),
    (lambda: grid.distances(HUGE), "too large"),
    (lambda: grid.distance([[0, 1], [0]]), "rows of one length"),
    (lambda: grid.distance(["..", "."]), r"2 cells in every row.*found 1 at index \(1,\)"),
    (lambda: grid.distance(["..", ".S"]), r"found 'S' at index \(1, 1\)"),
    (lambda: grid.distance("0 1\n0 0"), "found ' '"),
    (lambda: grid.distance("..\n\n.."), "2 cells in every row"),
    (lambda: grid.distance([".\n.", ".\n.\n."]), r"heights \[2, 3\]"),
    (lambda: grid.distance(np.ma.array(OPEN, mask=~OPEN)), "masked"),
    (lambda: grid.distance(OPEN, (3, 0)), r"start: .* to \(2, 3\), found \(3, 0\)$"),
    (lambda: grid.distance(OPEN, goal=(-1, -1)), r"goal: .*found \(-1, -1\)"),
    (lambda: grid.route(OPEN, [(0, 0), (0, 4)]), r"found \(0, 4\) at index \(1,\)"),
    (lambda: grid.distance(OPEN, np.array([0, -1])), r"found \(0, -1\)"),
    (lambda: grid.distance(OPEN, (0, 0, 0)), r"start: expected \(row, column\)"),
    (lambda: grid.distance(OPEN, OPEN.T), r"bool mask of shape \(\.\.\., 3, 4\)"),
    (lambda: grid.distance(OPEN, (True, False)), "bool mask"),
    (lambda: grid.distance([OPEN] * 2, [(0, 0)] * 3), r"walls \(2,\), start \(3,\)"),
    (lambda: grid.distance(OPEN, moves=6), "moves: expected 4, 8"),
    (lambda: grid.distance(OPEN, moves=[]), "moves: expected 4, 8"),
    (lambda: grid.distance(OPEN, moves=[(1, 0, 0)]), "moves: expected 4, 8"),
    (lambda: grid.distance(OPEN, moves=[(2**31, 0)]), "moves: expected an integer"),
    (lambda: grid.distance(OPEN, moves="rook"), '"rook" is not a move'),
    (lambda: grid.distance(OPEN, diagonals="never"), "'both-free', found 'never'"),
    (lambda: grid.distance(OPEN, diagonals="one-free", fall=True), "stand still"),
    (lambda: grid.distance(OPEN, threads=0), "threads: expected an integer from 1"),
    (lambda: grid.distance(OPEN, cost="euclid"), "'octile', found 'euclid'"),
    (lambda: grid.distance(OPEN, cost="octile", moves=4), "8 moves"),
    (lambda: grid.route(OPEN, cost="octile", fall=True), "stand still"),
    (lambda: grid.best_moves(OPEN, fall=True), "falling walls have only"),
    (
        lambda: grid.distances(OPEN, out=np.zeros((3, 4))),
        r"out: .*int32 or int16 .*\(3, 4\), found",
    ),
    (lambda: grid.labels(OPEN, out=np.zeros((4, 3), np.int32)), r"out: .*shape \(3, 4\), found"),
    (lambda: grid.labels(OPEN, out=read_only(np.zeros((3, 4), np.int32))), "out: .*writeable"),
    (lambda: grid.route(OPEN, out=OPEN.copy()), "unless mask=True"),
    (lambda: grid.route(OPEN, mask=True, out=OPEN), "shares no memory"),
    (
        lambda: grid.distances(ROW := np.zeros((1, 2**15 + 1)), out=ROW.astype("h")),
        "32768 does not",
    ),
    (lambda: grid.regions(OPEN, moves=[(1, 0)]), "no way back"),
    (lambda: grid.best_moves(OPEN, moves=[(0, n) for n in range(33)]), "at most 32 moves"),
    (lambda: grid.show([OPEN] * 2), "one grid"),
    (lambda: grid.show(OPEN, [(0, 0), (1, 1)]), "one cell or one mask"),
    (lambda: grid.generate(1, (3, 4, 5), seed=1), r"shape: expected \(rows, columns\)"),
    (lambda: grid.generate(1, (10**5, 10**5), seed=1), "too large"),
    (lambda: grid.generate(1, (3, 4), seed=1, start=(3, 0)), r"found \(3, 0\)"),
    (lambda: grid.generate(1, (3, 4), seed=1, goal=OPEN), "at least one cell"),
    (lambda: grid.generate(1, (4, 4), seed=1, maze=True), "odd"),
    (lambda: grid.generate(1, (9, 9), seed=1, min_distance=44, max_tries=100), "density is 0.25"),
]
BAD_TYPES = [
    (lambda: wallfall.solve(None), "found None"),
    (lambda: wallfall.solve(True), "expected an integer"),
    (lambda: wallfall.unpack(CELLS), "expected uint64"),
    (lambda: wallfall.check(0, [True]), "indices into MOVES"),
    (lambda: wallfall.generate(1.0, seed=1), "n: expected an integer"),
    (lambda: wallfall.generate(1, seed=None), "seed: expected an integer"),
    (lambda: wallfall.generate(1, seed=1, density=[1]), "density: expected a number"),
    (lambda: wallfall.generate(1, seed=1, density=np.complex64(1)), "density: expected a number"),
    (lambda: grid.distance(OPEN.astype(complex)), "complex128"),
    (lambda: grid.distance([[10, "00"]]), "a mixture"),
    (lambda: grid.distance(NeedsGradient()), "walls: .* detach it first"),
    (lambda: grid.distance({}), "found a dict"),
    (lambda: grid.distance(OPEN, (0.0, 1.0)), r"start: expected \(row, column\)"),
    (lambda: grid.distance(OPEN, "S"), "found 'S'"),
    (lambda: grid.distance(OPEN, moves=(1, 0)), "or pairs"),
    (lambda: grid.distance(OPEN, moves=[(0.5, 0)]), "moves: expected an integer"),
    (lambda: grid.distance(OPEN, fall="no"), "fall: expected True or False"),
    (lambda: grid.distance(OPEN, threads=True), "threads: expected an integer"),
    (lambda: grid.labels(OPEN, out=[]), "out: expected a writeable array"),
    (lambda: grid.route(OPEN, mask=OPEN), "mask: expected True or False"),
    (lambda: grid.generate(1, 8, seed=1), r"shape: expected \(rows, columns\)"),
]


@pytest.mark.parametrize(("call", "message"), BAD_VALUES)
def test_bad_values(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("call", "message"), BAD_TYPES)
def test_bad_types(call, message):
    with pytest.raises(TypeError, match=message):
        call()
