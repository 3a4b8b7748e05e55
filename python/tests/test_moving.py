"""Walls that move, against a plain queue over (second, row, column)."""

import itertools

import numpy as np
import plain
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import wallfall
from wallfall import grid

STAY = (0, 0)
MOVES = [[*plain.FOUR, STAY], [STAY, *plain.EIGHT], plain.FOUR, [*plain.KNIGHT, STAY]]
DRIFTS = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 2), (0, 0), (0, 65)]
FLOOR = np.zeros((3, 4), bool)
CORNER = np.eye(3, 4, 3, dtype=bool)
# Widths on both sides of each size of lane.
sizes = st.tuples(st.integers(1, 6), st.integers(1, 9)) | st.tuples(
    st.integers(1, 3), st.sampled_from([16, 17, 32, 33, 64, 65])
)


@st.composite
def motions(draw, kind):
    """The arguments of a `Moving` for some grids, each array with an axis for them."""
    count, size = draw(st.integers(1, 4)), draw(sizes)
    random = np.random.default_rng(draw(st.integers(0, 2**32)))

    def masks(density, *frames):
        return random.random((count, *frames, *size)) < density

    options = {"timing": draw(st.sampled_from(["together", "player-first"]))}
    if kind in ("hold", "repeat"):
        return masks(0.3, draw(st.integers(1, 9))), options | {"frames": kind}
    if "drift" in kind:
        wrap = draw(st.sampled_from([None, "grid", "inside"]))
        area = np.full(size, wrap != "inside")
        area[1:-1, 1:-1] = True
        steps = draw(st.lists(st.sampled_from(DRIFTS), min_size=1, max_size=3, unique=True))
        options |= {"wrap": wrap, "drift": {step: masks(0.15) & area for step in steps}}
    if "spread" in kind:
        options |= {"spread": masks(0.05), "safe": masks(0.3) if draw(st.booleans()) else None}
    return masks(0.15), options


def one_of(value, index):
    if isinstance(value, dict):
        return {key: one_of(each, index) for key, each in value.items()}
    return value[index] if isinstance(value, np.ndarray) else value


@pytest.mark.parametrize("kind", ["drift", "spread", "drift and spread", "hold", "repeat"])
@settings(max_examples=60)
@given(data=st.data(), moves=st.sampled_from(MOVES), latest=st.sampled_from([1, 9, 300, 2**32]))
def test_every_answer_matches_the_queue(kind, data, moves, latest):
    walls, options = data.draw(motions(kind))
    random = np.random.default_rng(data.draw(st.integers(0, 2**32)))
    starts, goals = random.integers(walls.shape[-2:], size=(2, len(walls), 2))
    moving, departures = grid.Moving(walls, **options), random.integers(latest, size=len(walls))
    rules = {"moves": moves, "depart": departures}
    found = zip(
        grid.distances(moving, starts, **rules),
        grid.reach(moving, starts, **rules),
        grid.distance(moving, starts, goals, **rules),
        grid.reachable(moving, starts, goals, **rules),
        grid.route(moving, starts, goals, **rules),
        grid.route(moving, starts, goals, mask=True, **rules),
        strict=True,
    )
    for index, (distances, reach, distance, reachable, route, mask) in enumerate(found):
        world = plain.World(walls[index], **one_of(options, index))
        start, goal, depart = tuple(starts[index]), tuple(goals[index]), int(departures[index])
        expected = world.arrivals(start, depart, moves)
        assert np.array_equal(distances, expected)
        assert (reach, distance) == ((expected >= 0).sum(), expected[goal])
        assert reachable == (distance >= 0)

        cells = [tuple(cell) for cell in route.tolist() if cell != [-1, -1]]
        assert len(cells) == distance + 1
        assert set(cells) == plain.cells_in(mask)
        assert not cells or (cells[0], cells[-1]) == (start, goal)
        for second, (cell, after) in enumerate(itertools.pairwise(cells), depart):
            assert after in world.landings(cell, second, moves)


def test_a_drift_down_is_the_8x8_game():
    boards = wallfall.generate(500, seed=1)
    cells, floor = wallfall.unpack(boards), np.zeros((8, 8), bool)
    falling = grid.Moving(floor, drift={(1, 0): cells}, timing="player-first")
    found = grid.distance(falling, plain.START, plain.GOAL, moves="8 stay")
    assert np.array_equal(found, wallfall.seconds(boards))
    arrivals = grid.distances(falling, plain.START, moves="8 stay", depart=2)
    assert np.array_equal(grid.distances(cells, fall=True, depart=2), arrivals)


def test_masks_and_departures_broadcast():
    random = np.random.default_rng(1)
    cars, fire = random.random((3, 1, 1, 5, 6)) < 0.2, random.random((4, 1, 5, 6)) < 0.03
    floor, departures = np.zeros((5, 6), bool), [0, 1]
    moving = grid.Moving(floor, drift={(0, 1): cars}, wrap="grid", spread=fire)
    found = grid.distances(moving, (2, 2), depart=departures)
    assert found.shape == (3, 4, 2, 5, 6)
    for i, j, k in np.ndindex(3, 4, 2):
        world = plain.World(floor, drift={(0, 1): cars[i, 0, 0]}, wrap="grid", spread=fire[j, 0])
        assert np.array_equal(found[i, j, k], world.arrivals((2, 2), departures[k], MOVES[0]))


@pytest.mark.parametrize("then", ["hold", "repeat"])
def test_one_set_of_frames_serves_many_queries(then):
    random = np.random.default_rng(2)
    frames = random.random((7, 6, 9)) < 0.35
    starts, departures = random.integers(6, size=(70, 2)), random.integers(20, size=70)
    found = grid.distances(grid.Moving(frames, frames=then), starts, depart=departures)
    world = plain.World(frames, frames=then)
    for arrivals, start, depart in zip(found, starts, departures, strict=True):
        assert np.array_equal(arrivals, world.arrivals(tuple(start), depart, MOVES[0]))


def test_a_stack_of_grids_is_not_frames_unless_it_is_called_so():
    gate = np.zeros((300, 1, 3), bool)
    gate[:-1, 0, 1] = True
    assert grid.distance(gate).tolist() == [-1] * 299 + [2]
    assert grid.distance(grid.Moving(gate, frames="hold")) == 300


def test_no_grids_have_no_answers():
    assert grid.distance(grid.Moving(np.zeros((0, 2, 3, 4)), frames="hold")).shape == (0,)
    assert grid.route(grid.Moving(FLOOR, spread=CORNER), depart=np.zeros(0, int)).shape == (0, 0, 2)


FIRE = grid.Moving(FLOOR, spread=CORNER)
COPRIME = np.zeros((200, 201), bool)
BAD_VALUES = [
    (lambda: grid.Moving(FLOOR, frames="hold"), r"\(\.\.\., T, H, W\)"),
    (lambda: grid.Moving(FLOOR[None][:0], frames="hold"), "at least one frame"),
    (lambda: grid.Moving([FLOOR, FLOOR.T], frames="hold"), "grids of one size"),
    (lambda: grid.Moving([FLOOR], frames="loop"), "'repeat', found 'loop'"),
    (lambda: grid.Moving([FLOOR], frames="hold", spread=CORNER), "no other motion"),
    (lambda: grid.Moving(FLOOR, spread=CORNER, wrap="grid"), "only walls that drift can wrap"),
    (lambda: grid.Moving(FLOOR, drift={(0, 1): FLOOR.T}), r"drift\[\(0, 1\)\]: .*\(4, 3\)"),
    (lambda: grid.Moving(FLOOR, safe=CORNER), "safe: "),
    (lambda: grid.Moving(FLOOR, spread=CORNER, timing="walls-first"), "found 'walls-first'"),
    (
        lambda: grid.reach(grid.Moving(FLOOR, drift={(0, 1): [FLOOR, CORNER]}, wrap="inside")),
        r"^grid 1, cell \(0, 3\): a drifting wall is on the border",
    ),
    (
        lambda: grid.reach(grid.Moving(COPRIME, drift={(1, 1): COPRIME}, wrap="grid")),
        "repeat every 40200 seconds",
    ),
    (lambda: grid.distance(FLOOR, depart=1), "depart: walls that stand still"),
    (lambda: grid.distance(FIRE, depart=-1), "depart: .* found -1"),
    (lambda: grid.distance(FIRE, depart=2**32), "depart: .* found 4294967296"),
    (lambda: grid.distance(FIRE, [(0, 0)] * 2, depart=[0] * 3), r"start \(2,\).*depart \(3,\)"),
    (lambda: grid.distance(FIRE, fall=True), "their own motion"),
    (lambda: grid.distance(FIRE, moves=8, diagonals="one-free"), "stand still"),
    (lambda: grid.distance(FIRE, cost="octile"), "stand still"),
    (lambda: grid.distance(FIRE, weights=FLOOR), "stand still"),
    (lambda: grid.regions(FIRE), "have only distances, routes and reach"),
    (lambda: grid.best_moves(FIRE), "have only distances, routes and reach"),
]
BAD_TYPES = [
    (lambda: grid.Moving(FLOOR, drift=CORNER), "drift: expected {"),
    (lambda: grid.Moving(FLOOR, drift={1: CORNER}), "drift: expected keys"),
    (lambda: grid.Moving(FLOOR, drift={(0.5, 0): CORNER}), "drift: expected an integer"),
    (lambda: grid.Moving(FLOOR, drift={(0, 1): CORNER}, wrap=True), "wrap: expected one of"),
    (lambda: grid.distance(FIRE, depart=0.5), "depart: expected integers"),
]


@pytest.mark.parametrize(("call", "message"), BAD_VALUES)
def test_bad_values(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(("call", "message"), BAD_TYPES)
def test_bad_types(call, message):
    with pytest.raises(TypeError, match=message):
        call()
