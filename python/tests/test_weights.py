"""Weighted cells, against a plain Dijkstra and SciPy."""

import itertools
import math

import numpy as np
import plain
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csgraph

from wallfall import grid

# Weights that tie, that are zero, that saturate a lane, and that are lost in rounding.
PALETTES = [
    np.arange(1, 10, dtype=np.uint8),
    np.array([0, 1], bool),
    np.array([0, 0, 1, 255], np.int64),
    np.array([1, 30_000, 70_000, 10**7], np.uint32),
    np.linspace(0.1, 9, 77, dtype=np.float32),
    np.array([0, 1e-30, 1, 1e30, np.inf], np.float32),
    np.array([0.1, 0.2, 0.3, 1e17, np.inf]),
    np.array([0.5, 3], np.float16),
]
rules = st.fixed_dictionaries(
    {
        "moves": st.sampled_from(
            [plain.FOUR, plain.EIGHT, plain.KNIGHT, [(1, 0), (0, 1), (0, -2)]]
        ),
        "diagonals": st.sampled_from(["always", "one-free", "both-free"]),
    }
)


@st.composite
def batches(draw, palettes=PALETTES):
    """Walls, weights, starts and goals. A few grids go one at a time, and more go in lanes."""
    count, size = draw(st.sampled_from([1, 3, 9, 33])), draw(st.tuples(*[st.integers(1, 6)] * 2))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    walls = random.random((count, *size)) < draw(st.sampled_from([0, 0.2]))
    weights = random.choice(draw(st.sampled_from(palettes)), walls.shape)
    starts, goals = random.integers(size, size=(2, count, 2)).tolist()
    return walls, weights, list(map(tuple, starts)), list(map(tuple, goals))


@given(batches(), rules)
def test_totals_and_routes_match_dijkstra(batch, rules):
    walls, weights, starts, goals = batch
    found = zip(
        grid.distances(walls, starts, weights=weights, **rules),
        grid.distance(walls, starts, goals, weights=weights, **rules),
        grid.route(walls, starts, goals, weights=weights, **rules),
        grid.route(walls, starts, goals, weights=weights, mask=True, **rules),
        strict=True,
    )
    for (totals, total, route, mask), one, costs, start, goal in zip(found, *batch, strict=True):
        expected = plain.least_totals(one, costs, [start], **rules)
        assert np.array_equal(totals, expected)
        assert total == expected[goal]

        cells = [tuple(cell) for cell in route.tolist() if cell != [-1, -1]]
        assert sorted(cells) == sorted(plain.cells_in(mask)), "no cell repeats"
        assert cells[:1] + cells[-1:] == ([start, goal] if total >= 0 else [])
        for cell, after in itertools.pairwise(cells):
            assert after in plain.neighbours(one | np.isinf(costs), cell, **rules)
            assert totals[cell] + totals.dtype.type(costs[after]) == totals[after]


@given(batches(), st.sampled_from(["always", "one-free", "both-free"]))
def test_octile_totals_match_dijkstra(batch, diagonals):
    walls, weights, starts, _ = batch
    for given_weights, costs in (weights, weights), (None, np.ones(walls.shape)):
        options = {"cost": "octile", "weights": given_weights, "diagonals": diagonals}
        found = grid.distances(walls, starts, **options)
        for totals, one, cost, start in zip(found, walls, costs, starts, strict=True):
            expected = plain.least_totals(one, cost, [start], plain.EIGHT, diagonals, octile=True)
            assert np.array_equal(totals, expected)


@given(batches(PALETTES[:4]), rules)
def test_totals_match_scipy(batch, rules):
    walls, weights, starts, _ = batch
    found = grid.distances(walls, starts, weights=weights, **rules)
    number = np.arange(walls[0].size).reshape(walls[0].shape)
    for totals, one, costs, start in zip(found, walls, weights, starts, strict=True):
        edges = np.full((number.size, number.size), np.inf)
        for cell in plain.cells_in(~one):
            for after in plain.neighbours(one, cell, **rules):
                edges[number[cell], number[after]] = costs[after]
        graph = csgraph.csgraph_from_dense(edges, null_value=np.inf)
        expected = csgraph.dijkstra(graph, indices=number[start]).reshape(one.shape)
        assert np.array_equal(totals, np.where(np.isinf(expected) | one[start], -1, expected))


@given(batches(PALETTES[:4]), rules)
def test_following_best_moves_arrives_at_the_least_cost(batch, rules):
    walls, weights, starts, goals = batch
    masks = grid.best_moves(walls, goals, weights=weights, **rules)
    totals = grid.distance(walls, starts, goals, weights=weights, **rules)
    for moves, least, costs, cell, goal in zip(masks, totals, weights, starts, goals, strict=True):
        spent = []
        while moves[cell] and len(spent) < moves.size:
            cell = plain.plus(cell, rules["moves"][int(moves[cell]).bit_length() - 1])
            spent.append(int(costs[cell]))
        assert (cell, sum(spent), moves[cell]) == (goal, least, 0) if least >= 0 else not spent


@given(batches(), rules)
def test_weights_of_one_change_nothing(batch, rules):
    walls, _, starts, goals = batch
    ones = np.ones(walls.shape[1:], int)
    questions = {grid.distances: [starts], grid.route: [starts, goals], grid.best_moves: [goals]}
    for question, ends in questions.items():
        expected = question(walls, *ends, **rules)
        assert np.array_equal(question(walls, *ends, weights=ones, **rules), expected)


@given(batches(), st.integers(0, 2**32))
def test_the_nearest_cells_of_masks_count(batch, seed):
    walls, weights, _, _ = batch
    starts, goals = np.random.default_rng(seed).random((2, *walls.shape)) < 0.15
    found = grid.distance(walls, starts, goals, weights=weights)
    for total, one, costs, start, goal in zip(found, walls, weights, starts, goals, strict=True):
        totals = plain.least_totals(one, costs, plain.cells_in(start))
        assert total == min(totals[goal & (totals >= 0)], default=-1)


@pytest.mark.parametrize(
    ("dtype", "total"),
    [
        *[(code, np.int32) for code in "?bBhHiIqQ"],
        ("e", float),
        ("f", "f"),
        (">f", "f"),
        ("d", "d"),
    ],
)
def test_the_type_of_a_total(dtype, total):
    weights = np.ones((3, 8), dtype)[:, ::2]
    found = grid.distance(None, weights=weights)
    assert (found, found.dtype) == (5, total)
    octile = grid.distance(None, weights=weights, cost="octile")
    assert octile.dtype == ("f" if total == "f" else float)
    assert octile == pytest.approx(1 + 2 * math.sqrt(2))


def test_one_map_serves_many_starts_and_one_set_of_walls_many_maps():
    random = np.random.default_rng(1)
    walls, weights = random.random((9, 7)) < 0.2, random.integers(1, 10, (2, 1, 9, 7))
    starts = random.integers(7, size=(40, 2))
    found = grid.distances(walls, starts, weights=weights)
    assert np.array_equal(grid.distances(walls, starts, weights=weights[1, 0]), found[1])
    for i, j in np.ndindex(2, 40):
        expected = plain.least_totals(walls, weights[i, 0], [tuple(starts[j])])
        assert np.array_equal(found[i, j], expected)


@pytest.mark.parametrize("bad", [-1, -0.5, np.nan])
def test_the_weight_of_a_wall_is_not_read(bad):
    weights = np.array([[1, bad], [2, 3]])
    assert grid.distance([".#", ".."], weights=weights) == 5


def test_a_total_that_is_not_returned_may_overflow():
    weights = np.array([[0, 2**31 - 1, 2**40]])
    assert grid.distance(None, goal=(0, 1), weights=weights) == 2**31 - 1


def with_one(weight, dtype):
    weights = np.ones((2, 40, 3, 4), dtype)
    weights[1, 37, 2, 3] = weight
    return weights


PLACE = r"^grid \(1, 37\), cell \(2, 3\): "
BAD_VALUES = [
    (lambda: grid.distance(None, weights=with_one(-1, int)), PLACE + "the weight is negative"),
    (lambda: grid.distance(None, weights=with_one(-1, "f")), PLACE + "the weight is negative"),
    (lambda: grid.route(None, weights=with_one(-np.inf, "d")), PLACE + "the weight is negative"),
    (lambda: grid.distances(None, weights=with_one(np.nan, "f")), PLACE + "the weight is NaN"),
    (lambda: grid.distance(None, weights=with_one(2**31, int)), PLACE + ".*overflows"),
    (lambda: grid.distances(None, weights=with_one(2**63, "Q")), PLACE + ".*overflows"),
    (lambda: grid.distance(None, weights=np.full((1, 3), 3e38, "f")), r"^cell \(0, 2\).*overflows"),
    (
        lambda: grid.route(None, weights=[[0, 2**40, 1], [2**41, 0, 0]]),
        r"cell \(0, 1\).*4294967295",
    ),
    (lambda: grid.distance(None, weights=[1, 2]), r"weights: expected a shape \(\.\.\., H, W\)"),
    (lambda: grid.distance([".."], weights=[[1], [2]]), r"weights: .*\(\.\.\., 1, 2\)"),
    (lambda: grid.distance([[".."]] * 2, weights=np.ones((3, 1, 2))), r"weights \(3,\)"),
    (lambda: grid.distance([".."], weights=[[1, 2]], fall=True), "stand still"),
]


@pytest.mark.parametrize(("call", "message"), BAD_VALUES)
def test_bad_values(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("weights", [None, [["1"]], [[1j]]])
def test_bad_types(weights):
    with pytest.raises(TypeError, match="weights"):
        grid.distance(None, weights=weights)
