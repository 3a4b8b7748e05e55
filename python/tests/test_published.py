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
