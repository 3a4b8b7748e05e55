"""Other people's answers. They are not in the repository: `WALLFALL_DATA` names their folder."""

import json

import numpy as np

from wallfall import grid


def test_neural_astar_distances(data):
    cases = np.load(data / "cases/neural-astar.npz")
    published = cases["distances"].reshape(cases["maps"].shape)
    goals = cases["goals"].reshape(published.shape) == 1
    found = grid.distances(cases["maps"] == 0, goals, moves=8)
    assert len(found) == 100
    assert np.array_equal(found, np.where(published == -1024, -1, -published))


def test_regions_and_diameters_of_levels(data):
    levels = list(map(json.loads, (data / "cases/levels.jsonl").read_text().splitlines()))
    walls = [level["rows"] for level in levels]
    assert len(walls) == 100
    assert grid.regions(walls).tolist() == [level["regions"] for level in levels]
    assert grid.diameter(walls).tolist() == [level["diameter"] for level in levels]


def test_moving_ai_lengths(data):
    rows = (data / "maps/8room_000.map").read_text().splitlines()[4:]
    walls = ~np.isin([list(row) for row in rows], [".", "G", "S"])
    queries = np.loadtxt(data / "maps/8room_000.map.scen", skiprows=1, usecols=(5, 4, 7, 6, 8))
    starts, goals = queries[:, :2].astype(int), queries[:, 2:4].astype(int)
    found = grid.distance(walls, starts, goals, cost="octile")
    np.testing.assert_allclose(found, queries[:, 4], rtol=1e-5)
