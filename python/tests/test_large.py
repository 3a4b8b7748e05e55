"""Work of many blocks: its answers, its memory, the GIL, Ctrl-C and `fork`."""

import os
import signal
import subprocess
import sys
import threading
import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import wallfall
from wallfall import grid
from wallfall._blocks import BLOCK_CELLS, blocks

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and fork")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")


def random_walls(*shape, density=0.25):
    return np.random.default_rng(1).integers(256, size=shape, dtype=np.uint8) < 256 * density


def peak_memory(call):
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@given(st.lists(st.integers(0, 5), max_size=4).map(tuple), st.integers(1, 50))
def test_blocks_are_contiguous_and_cover_everything_in_order(shape, limit):
    items = np.arange(int(np.prod(shape))).reshape(shape)
    parts = [items[index] for index in blocks(shape, limit)]
    assert all(part.flags.c_contiguous and part.size <= limit for part in parts)
    assert np.array_equal(np.concatenate([part.ravel() for part in parts]), items.ravel())


@pytest.mark.parametrize("threads", [1, 3, 2**40])
def test_grids_get_the_same_answers_in_any_block(threads):
    few = random_walls(7, 30, 30)
    starts = np.array([(row, 0) for row in range(3)])[:, None, None]
    many = np.broadcast_to(few, (BLOCK_CELLS // few.size + 10, *few.shape))
    for question in grid.distance, grid.distances, grid.route:
        found = question(many, starts, threads=threads)
        assert found.shape[:3] == (3, len(many), 7)
        assert (found == question(few, starts)).all()


def test_routes_of_all_blocks_are_padded_to_the_longest():
    goals = np.zeros((BLOCK_CELLS // 900 + 1, 2), int)
    goals[-1] = 0, 2
    routes = grid.route(np.zeros((30, 30)), goal=goals, threads=1)
    assert (routes[:-1] == [(0, 0), (-1, -1), (-1, -1)]).all()
    assert routes[-1].tolist() == [[0, 0], [0, 1], [0, 2]]


def test_boards_get_the_same_answers_in_any_block():
    few = wallfall.generate(1001, seed=1)
    many = np.tile(few, (BLOCK_CELLS // 1000, 1))
    assert (wallfall.seconds(many) == wallfall.seconds(few)).all()
    many = many[:400]
    assert np.array_equal(wallfall.pack(wallfall.unpack(many)), many)
    assert (wallfall.check(many, wallfall.routes(many)).seconds == wallfall.seconds(few)).all()


def test_a_grid_larger_than_a_block():
    walls = random_walls(2100, 2003, density=0.4)
    assert walls.size > BLOCK_CELLS
    assert np.array_equal(grid.labels(walls.astype(np.float32)), ndimage.label(~walls)[0])
    assert np.array_equal(grid.distances(walls.T, ~walls.T), np.where(walls.T, -1, 0))


def test_many_queries_on_one_large_map():
    walls, goals = random_walls(200, 200), np.argwhere(np.ones((30, 30)))
    expected = grid.distances(walls, (0, 0))[:30, :30].ravel()
    assert expected.max() > 0
    assert np.array_equal(grid.distance(walls, (0, 0), goals, threads=2), expected)


def test_nan_is_placed_in_the_whole_array():
    walls = np.zeros((2, 2100, 2000), np.float32)
    walls[1, 2099, 7] = np.nan
    with pytest.raises(ValueError, match=r"NaN at index \(1, 2099, 7\)"):
        grid.regions(walls)


@pytest.mark.parametrize("dtype", [bool, np.uint8])
def test_contiguous_bytes_are_not_copied(dtype):
    walls = np.zeros((10_000, 30, 30), dtype)
    assert peak_memory(lambda: grid.reachable(walls)) < walls.nbytes / 100


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_contiguous_weights_are_not_copied(dtype):
    weights = np.ones((10_000, 30, 30), dtype)
    assert peak_memory(lambda: grid.distance(None, weights=weights)) < weights.size / 100


def test_short_distances_take_no_long_ones_on_the_way():
    starts, out = np.zeros((20_000, 2), int), np.empty((20_000, 50, 50), np.int16)
    peak = peak_memory(lambda: grid.distances(np.zeros((50, 50)), starts, out=out, threads=1))
    assert peak < out.nbytes / 2
    assert (out == np.add.outer(range(50), range(50))).all()


@pytest.mark.parametrize("question", [grid.distance, grid.distances, grid.route])
def test_too_many_answers_are_refused_at_once(question):
    with pytest.raises(MemoryError):
        question(np.broadcast_to(False, (10**15, 2, 2)))


def run_with_spare_memory(megabytes, preparation, call):
    """What `call` prints or raises, if it may take only so much more address space."""
    script = f"""
import resource, numpy as np
from wallfall import grid
{preparation}
with open("/proc/self/statm") as file:
    limit = int(file.read().split()[0]) * resource.getpagesize() + ({megabytes} << 20)
resource.setrlimit(resource.RLIMIT_AS, (limit, limit))
try:
    print({call})
except MemoryError:
    print("MemoryError")
"""
    return subprocess.check_output([sys.executable, "-c", script], text=True, timeout=60).strip()


@linux
@pytest.mark.parametrize(
    "call",
    [
        "grid.distance(walls)",
        "grid.distance(walls, cost='octile')",
        "grid.distance(walls, weights=walls.view(np.uint8))",
        "grid.route(grid.Moving(walls[None], frames='repeat'))",
    ],
)
def test_a_search_that_runs_out_of_memory_raises(call):
    walls = "walls = np.zeros((20_000, 20_000), bool)"
    assert run_with_spare_memory(40, walls, call) == "MemoryError"


@linux
@pytest.mark.parametrize(
    ("rules", "megabytes"), [("", 100), ("fall=True", 100), ("weights=rest.view('B')", 330)]
)
def test_masks_do_not_become_lists_of_cells(rules, megabytes):
    """As points, the starts and the goals would take 16 bytes a cell."""
    masks = "walls = np.zeros((4000, 4000), bool); top = walls.copy(); top[:2000] = 1; rest = ~top"
    call = f"grid.distance(walls, top, rest, {rules})"
    assert run_with_spare_memory(megabytes, masks, call) == "1"


def test_contiguous_boards_are_not_copied():
    boards = wallfall.generate(100_000, seed=1)
    assert peak_memory(lambda: wallfall.solve(boards)) < boards.nbytes / 4


@pytest.mark.parametrize("shape", [(800_000, 8, 8), (7200, 7200)])
def test_nothing_is_converted_whole(shape):
    walls = np.broadcast_to(np.float32(1), shape)
    assert peak_memory(lambda: grid.reachable(walls, threads=1)) < walls.size / 2
    if shape[-1] == 8:
        assert peak_memory(lambda: wallfall.solve(walls)) < walls.size / 2


@pytest.mark.parametrize(
    ("question", "cells"),
    [(wallfall.routes, np.zeros(10**6, np.uint64)), (grid.labels, random_walls(4000, 30, 30))],
)
def test_other_threads_run_meanwhile(question, cells):
    """With no forced switches, the other thread can only run if the GIL is let go."""
    go, ran, interval = threading.Event(), [], sys.getswitchinterval()
    other = threading.Thread(target=lambda: ran.append(go.wait()))
    other.start()
    sys.setswitchinterval(1000)
    try:
        go.set()
        assert any(question(cells).size and ran for _ in range(100))
    finally:
        sys.setswitchinterval(interval)
        other.join()


# Each would run for minutes at least, so a call that ignored the signal would time out.
ENDLESS = [
    "wallfall.check(np.uint64(0), np.broadcast_to(np.int8(1), (10**6, 10**6)))",
    "grid.distance(np.broadcast_to(grid.generate(1, (63, 63), seed=1), (10**8, 63, 63)))",
    "grid.diameter(np.zeros((2000, 2000), bool), moves=[(0, 1), (1, 0)])",
    "grid.distance(np.eye(2**16, 4), goal=np.zeros((10**4, 2), int), fall=True, threads=1)",
    "grid.distance(None, np.zeros((10**5, 2), int), weights=np.ones((1000, 1000)), threads=2)",
    "grid.generate(10**5, (30, 30), seed=1, min_distance=800, max_tries=2**60)",
    "grid.show(grid.Moving(grid.generate(1, (2001, 2001), seed=1, maze=True), frames='hold'))",
]


@posix
@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c(call):
    script = f"""
import signal, numpy as np, wallfall
from wallfall import grid
signal.signal(signal.SIGALRM, signal.default_int_handler)
signal.setitimer(signal.ITIMER_REAL, 0.3)
{call}
"""
    child = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=20)
    assert child.stderr.endswith(b"KeyboardInterrupt\n")
    assert child.returncode == -signal.SIGINT


@posix
def test_threads_work_after_fork():
    script = """
import multiprocessing, wallfall
from wallfall import grid
def total(seed):
    walls = grid.generate(5000, (30, 30), seed=seed, threads=2)
    boards = wallfall.generate(10**5, seed=seed, threads=2)
    return grid.distance(walls, threads=2).sum() + wallfall.seconds(boards).sum()
expected = [total(1), total(2)]
with multiprocessing.get_context("fork").Pool(2) as pool:
    assert pool.map(total, [1, 2]) == expected
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
