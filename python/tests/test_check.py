"""`grid.check`, against `route`, `distance` and a plain replay."""

from typing import Any

import numpy as np
import pytest

from wallfall import grid

RANDOM = np.random.default_rng(1)
WALLS = RANDOM.random((300, 7, 9)) < 0.2
SPARSE = RANDOM.random((300, 7, 9)) < 0.03
DIGITS = RANDOM.integers(0, 10, WALLS.shape)


@pytest.mark.parametrize(
    ("walls", "rules"),
    [
        (WALLS, {}),
        (WALLS, {"moves": "knight"}),
        (WALLS, {"moves": 8, "diagonals": "both-free"}),
        (WALLS, {"cost": "octile"}),
        (WALLS, {"fall": True}),
        (WALLS, {"weights": DIGITS}),
        (None, {"weights": (DIGITS / 7).astype(np.float32), "cost": "octile"}),
        (grid.Moving(WALLS, spread=SPARSE), {"goal": (4, 3)}),
        (grid.Moving(SPARSE, drift={(0, -1): WALLS}, wrap="grid"), {"depart": 11}),
        (grid.Moving(WALLS.reshape(100, 3, 7, 9), frames="repeat", timing="player-first"), {}),
    ],
)
def test_a_best_route_arrives_with_its_distance(walls: Any, rules: dict[str, Any]) -> None:
    distance = grid.distance(walls, **rules)
    found = grid.check(walls, grid.route(walls, **rules), **rules)
    assert (distance >= 0).any()
    assert np.array_equal(found.arrives, distance >= 0)
    assert found.length.dtype == distance.dtype
    assert np.array_equal(found.length, distance)
    assert (found.first_illegal == -1).all()


def test_random_walks_on_one_map_fail_where_a_plain_replay_does() -> None:
    walls = np.array([[0, 0, 0], [0, 1, 0], [0, 0, 0]], bool)
    steps = np.array([(0, 1), (1, 0), (0, 1), (1, 0), (0, -1), (1, 1)])
    walks = np.random.default_rng(2).choice(steps, (2000, 5))
    walks[:, 0] = 0
    routes = walks.cumsum(axis=1)

    def first_illegal(route: Any) -> int:
        for index in range(1, len(route)):
            (row, column), step = route[index], route[index] - route[index - 1]
            if not (0 <= row < 3 and 0 <= column < 3) or walls[row, column] or abs(step).sum() != 1:
                return index
        return -1

    expected = np.array([first_illegal(route) for route in routes])
    found = grid.check(walls, routes, threads=2)
    assert np.array_equal(found.first_illegal, expected)
    assert np.array_equal(found.arrives, (expected < 0) & (routes[:, -1] == 2).all(axis=1))
    assert found.arrives.any()


def test_one_route_gives_scalars_and_bad_routes_are_named() -> None:
    assert grid.check([".."], [(0, 0), (0, 1)]) == (True, 1, -1)
    assert grid.check([".."], [(0, 1)]) == (False, -1, 0)
    assert grid.check([".."], [(0, 0), (2**32, 1)]) == (False, -1, 1)
    assert grid.check([".#."], grid.route([".#."])) == (False, -1, -1)
    assert grid.check([".."], []) == (False, -1, -1)
    with pytest.raises(TypeError, match="routes: expected integers"):
        grid.check([".."], np.ones((1, 2), bool))
    with pytest.raises(ValueError, match=r"routes: expected a shape \(..., L, 2\)"):
        grid.check([".."], [0, 1, 2])
    with pytest.raises(ValueError, match=r"cell \(0, 1\): the weight is NaN"):
        grid.check(None, [(0, 0), (0, 1)], weights=[[1, np.nan]])
