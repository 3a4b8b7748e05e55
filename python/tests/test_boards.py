"""The answers about boards, against plain searches."""

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st

import wallfall

# Hypothesis favours small integers, which are nearly empty boards, so most come from a seed.
seeded = st.builds(
    lambda seed, density: int(wallfall.generate(1, seed=seed, density=density)[0]),
    st.integers(0, 2**32),
    st.sampled_from([0.1, 0.25, 0.375]),
)
boards = st.one_of(seeded, seeded, st.integers(0, 2**64 - 1))


@given(st.lists(boards, max_size=10))
def test_answers_match_a_plain_search(boards):
    cells = [plain.cells_of(board) for board in boards]
    seconds = [plain.falling_seconds(walls) for walls in cells]
    assert wallfall.seconds(boards).tolist() == seconds
    assert wallfall.solve(boards).tolist() == [time > 0 for time in seconds]
    assert wallfall.best_moves(boards).tolist() == [plain.best_first_moves(c) for c in cells]
    routes = wallfall.routes(boards).tolist()
    assert list(map(plain.replay, cells, routes)) == [(time, -1) for time in seconds]
    assert [14 - route.count(-1) for route in routes] == [max(time, 0) for time in seconds]


@given(boards, st.integers(0, 14), st.lists(st.integers(-2, 9), max_size=3), st.booleans())
def test_check_matches_a_plain_replay(board, kept, inserted, resumes):
    right = wallfall.routes(board).tolist()
    route = right[:kept] + inserted + right[kept:] * resumes
    seconds, first_illegal = plain.replay(plain.cells_of(board), route)
    assert wallfall.check(board, route) == (seconds >= 0, seconds, first_illegal)


@pytest.mark.parametrize(
    ("dtype", "number"),
    [("i8", 257), ("i8", 255), ("i2", -257), ("u1", 255), ("u8", 2**64 - 1), ("f4", np.inf)],
)
def test_a_number_that_would_wrap_to_a_move_is_illegal(dtype, number):
    route = np.array([1, 1, number, 1, 1, 1, 1], dtype)
    assert wallfall.check(0, route) == (False, -1, 2)


@pytest.mark.parametrize(
    "route", ["NE " * 7, ["ne"] * 7, (1,) * 7, np.ones(7), np.ones(7, ">u2"), [1] * 7 + [-1] * 300]
)
def test_the_forms_of_a_route(route):
    assert wallfall.check(0, route) == (True, 7, -1)
    assert wallfall.check(0, [route, []]).seconds.tolist() == [7, -1]


def test_boards_and_routes_broadcast():
    boards = wallfall.generate(5, seed=1, verdict="escapable")
    routes = wallfall.routes(boards)
    expected = [[wallfall.check(board, route).seconds for route in routes] for board in boards]
    assert wallfall.check(boards[:, None], routes).seconds.tolist() == expected
    assert wallfall.check(boards, np.empty((5, 0), int)).first_illegal.tolist() == [-1] * 5


@pytest.mark.parametrize("shape", [(), (0,), (3,), (2, 0), (2, 3), (8, 8)])
def test_leading_axes_are_kept(shape):
    boards = wallfall.generate(int(np.prod(shape)), seed=2).reshape(shape)[()]
    for question, dtype, each in [
        (wallfall.solve, bool, ()),
        (wallfall.seconds, np.int8, ()),
        (wallfall.best_moves, np.uint16, ()),
        (wallfall.routes, np.int8, (14,)),
    ]:
        answers = question(boards)
        assert (answers.shape, answers.dtype) == (shape + each, dtype)
        assert np.array_equal(answers, question(wallfall.unpack(boards)))


@given(st.lists(st.integers(0, 2**64 - 1), min_size=1))
def test_pack_undoes_unpack(boards):
    cells = wallfall.unpack(boards)
    assert cells.tolist() == [plain.cells_of(board) for board in boards]
    assert wallfall.pack(cells).tolist() == boards


def test_moves_are_named_as_they_step():
    assert wallfall.MOVES == ("N", "NE", "E", "SE", "S", "SW", "W", "NW", "stay")


def test_counts():
    assert wallfall.count(walls=2) == 63 * 62 // 2
    assert wallfall.count(walls=2, free_goal=True) == 62 * 61 // 2
    assert wallfall.count(walls=2, verdict="trapped") == 1
    assert wallfall.count(seconds=14) == 19_885_698_580_480
    assert wallfall.count(seconds=6) == 0
