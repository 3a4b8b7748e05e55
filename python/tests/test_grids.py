"""The answers about grids, against plain searches and SciPy."""

import itertools
import math

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

from wallfall import grid

rules = st.fixed_dictionaries(
    {
        "moves": st.sampled_from([plain.FOUR, plain.EIGHT, plain.KNIGHT])
        | st.lists(st.tuples(*[st.integers(-3, 3)] * 2), min_size=1, max_size=6, unique=True),
        "diagonals": st.sampled_from(["always", "one-free", "both-free"]),
    }
)
# Widths on both sides of each size of lane, and past the widest.
widths = st.integers(1, 10) | st.sampled_from([16, 17, 32, 33, 64, 65, 70])


@st.composite
def batches(draw, rows=8, widths=widths):
    """Walls, with a start and a goal for each grid."""
    count, size = draw(st.integers(1, 4)), (draw(st.integers(1, rows)), draw(widths))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    walls = random.random((count, *size)) < draw(st.sampled_from([0.05, 0.2, 0.4]))
    starts, goals = random.integers(size, size=(2, count, 2)).tolist()
    return walls, list(map(tuple, starts)), list(map(tuple, goals))


def cells_of(mask):
    return list(map(tuple, np.argwhere(mask).tolist()))


def steps_of(route, walls, start, goal, moves, diagonals):
    """The steps of a padded route, once each is seen to be legal; `None` if it is all padding."""
    cells = [tuple(cell) for cell in route.tolist() if cell != [-1, -1]]
    assert (route[len(cells) :] == -1).all()
    if not cells:
        return None
    assert (cells[0], cells[-1]) == (start, goal)
    steps = list(itertools.pairwise(cells))
    assert all(after in plain.neighbours(walls, cell, moves, diagonals) for cell, after in steps)
    return steps


@given(batches(), rules)
def test_distances_match_a_plain_search(batch, rules):
    walls, starts, goals = batch
    maps = [plain.distances(w, [start], **rules) for w, start in zip(walls, starts, strict=True)]
    expected = [found[goal] for found, goal in zip(maps, goals, strict=True)]
    assert np.array_equal(grid.distances(walls, starts, **rules), maps)
    assert np.array_equal(grid.reach(walls, starts, **rules), np.sum(np.greater(maps, -1), (1, 2)))
    assert grid.distance(*batch, **rules).tolist() == expected
    assert grid.reachable(*batch, **rules).tolist() == [length >= 0 for length in expected]
    for route, length, *case in zip(grid.route(*batch, **rules), expected, *batch, strict=True):
        steps = steps_of(route, *case, **rules)
        assert (-1 if steps is None else len(steps)) == length


@given(batches(), rules, st.integers(0, 2**32))
def test_the_nearest_cells_of_masks_count(batch, rules, seed):
    walls = batch[0]
    starts, goals = np.random.default_rng(seed).random((2, *walls.shape)) < 0.08
    expected = [
        plain.distance(one, cells_of(start), cells_of(goal), **rules)
        for one, start, goal in zip(walls, starts, goals, strict=True)
    ]
    assert grid.distance(walls, starts, goals, **rules).tolist() == expected


@given(batches(rows=5, widths=st.integers(1, 6)), rules)
def test_best_moves_and_diameter_match_a_search_from_every_cell(batch, rules):
    walls, _, goals = batch
    found = grid.best_moves(walls, goals, **rules), grid.diameter(walls, **rules)
    for one, goal, masks, diameter in zip(walls, goals, *found, strict=True):
        maps = {cell: plain.distances(one, [cell], **rules) for cell in np.ndindex(one.shape)}
        assert diameter == max(0, *(distances.max() for distances in maps.values()))
        for cell, distances in maps.items():
            assert masks[cell] == sum(
                1 << index
                for index, move in enumerate(rules["moves"])
                for after in plain.neighbours(one, cell, [move], rules["diagonals"])
                if distances[goal] > 0 and maps[after][goal] == distances[goal] - 1
            )


@given(batches(rows=20), st.sampled_from([4, 8]))
def test_regions_and_labels_match_scipy(batch, moves):
    walls, structure = batch[0], ndimage.generate_binary_structure(2, moves // 4)
    labels, counts = zip(*(ndimage.label(~one, structure) for one in walls), strict=True)
    assert np.array_equal(grid.labels(walls, moves=moves), labels)
    assert np.array_equal(grid.regions(walls, moves=moves), counts)


@given(batches())
def test_falling_walls_match_a_plain_search(batch):
    expected = list(map(plain.falling_seconds, *batch))
    assert grid.distance(*batch, fall=True).tolist() == expected
    lengths = (grid.route(*batch, fall=True)[..., 0] >= 0).sum(axis=1) - 1
    assert lengths.tolist() == expected


@given(batches(rows=12), st.sampled_from([None, "always", "one-free", "both-free"]))
def test_octile_lengths_match_dijkstra(batch, diagonals):
    lengths = grid.distance(*batch, cost="octile", diagonals=diagonals)
    routes = grid.route(*batch, cost="octile", diagonals=diagonals)
    rule = diagonals or "both-free"
    for length, route, *case in zip(lengths, routes, *batch, strict=True):
        assert length == pytest.approx(plain.octile_length(*case, rule))
        steps = steps_of(route, *case, plain.EIGHT, rule)
        assert length == pytest.approx(-1 if steps is None else sum(math.dist(*s) for s in steps))


@given(
    batches(),
    st.sampled_from([None, 4, 8, "knight"]),
    st.sampled_from([None, "both-free"]),
    st.booleans(),
)
def test_plain_arguments_get_the_answers_of_any_others(batch, moves, diagonals, fall):
    """A `bool` array with tuples takes a short cut, and a list of moves does not."""
    walls, start, goal = batch[0], batch[1][0], batch[2][0]
    rules = {"moves": moves, "diagonals": None if fall else diagonals, "fall": fall}
    default = "8 stay" if fall else 4
    questions = {grid.distance: (start, goal), grid.reachable: (None, goal), grid.route: (start,)}
    if not fall:
        questions |= {grid.distances: (start,), grid.best_moves: (goal,)}
        questions |= {grid.regions: (), grid.labels: (), grid.diameter: ()}
    for (question, ends), cells in itertools.product(questions.items(), [walls, walls[0]]):
        found = question(cells, *ends, **rules)
        expected = question(cells, *ends, **rules | {"moves": grid.offsets(moves or default)})
        assert (type(found), found.dtype) == (type(expected), expected.dtype)
        assert np.array_equal(found, expected)


@given(batches())
def test_arrays_of_cells_get_the_answers_of_lists(batch):
    walls, starts, goals = batch
    expected = grid.distance(walls, starts, goals[0])
    assert np.array_equal(grid.distance(walls, np.array(starts), np.array(goals[0])), expected)
    assert np.array_equal(grid.distance(walls, np.asfortranarray(starts), goals[0]), expected)


def test_leading_axes_broadcast():
    random = np.random.default_rng(1)
    walls, starts = random.random((3, 1, 1, 5, 6)) < 0.2, random.integers(5, size=(4, 1, 2))
    goals = random.random((2, 5, 6)) < 0.1
    found = grid.distance(walls, starts, goals)
    assert (found.shape, found.dtype) == ((3, 4, 2), np.int32)
    for i, j, k in np.ndindex(found.shape):
        assert found[i, j, k] == plain.distance(
            walls[i, 0, 0], [tuple(starts[j, 0])], cells_of(goals[k])
        )


@pytest.mark.parametrize("dtype", [bool, float])
def test_no_grids(dtype):
    walls = np.zeros((2, 0, 5, 6), dtype)
    assert grid.distance(walls).shape == grid.diameter(walls).shape == (2, 0)
    assert grid.labels(walls).shape == walls.shape
    assert grid.route(walls).shape == (2, 0, 0, 2)
    assert grid.reachable(np.zeros((5, 6), dtype), np.empty((0, 2), int)).shape == (0,)


def test_no_route_has_no_cells():
    assert grid.route([".#", "#."]).shape == (0, 2)


def test_moves_are_written_as_for_the_command():
    assert grid.offsets() == grid.offsets(4) == tuple(plain.FOUR)
    assert grid.offsets("8") == grid.offsets(np.array(plain.EIGHT)) == tuple(plain.EIGHT)
    assert grid.offsets("knight 0,3 (-1, 2)") == (*plain.KNIGHT, (0, 3))


@pytest.mark.parametrize("moves", [0, 1023, 1024, 1025])
def test_one_grid_gets_an_int32_scalar_however_far_its_goal(moves):
    found = grid.distance(np.zeros((1, moves + 1), bool))
    assert type(found) is np.int32 and found == moves
