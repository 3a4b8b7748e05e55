"""Runs the table of recipes in the manual, against searches that know nothing of the package."""

import re
from collections import deque
from pathlib import Path

import numpy as np
import pytest

from wallfall import grid

PAGE = (Path(__file__).parents[2] / "docs" / "python.md").read_text(encoding="utf-8")
TABLE = PAGE.split("## Recipes")[1].split("\n## ")[0]
RECIPES = dict(re.findall(r"^\| (.+?) \| `(.+?)` \|", TABLE, re.MULTILINE))
H, W = 6, 8
CELLS = list(np.ndindex(H, W))
FOUR = [(1, 0), (0, -1), (0, 1), (-1, 0)]


def run(words, **names):
    """The value of the last statement of the recipe whose name has these words."""
    (recipe,) = (code for name, code in RECIPES.items() if words in name)
    *statements, value = recipe.split("; ")
    names.update(np=np, grid=grid, H=H, W=W)
    exec("\n".join(statements), names)
    return eval(value, names)


def steps(cell, moves=FOUR):
    return [(cell[0] + down, cell[1] + right) for down, right in moves]


def distances(walls, starts, neighbours=steps):
    found = {start: 0 for start in starts if not walls[start]}
    queue = deque(found)
    while queue:
        cell = queue.popleft()
        for near in neighbours(cell):
            if near in CELLS and not walls[near] and near not in found:
                found[near] = found[cell] + 1
                queue.append(near)
    return found


@pytest.fixture(params=range(40))
def maze(request):
    random = np.random.default_rng(request.param)
    walls = random.random((H, W)) < 0.3
    start, goal = (CELLS[index] for index in random.integers(H * W, size=2))
    walls[start] = walls[goal] = False
    return {"walls": walls, "start": start, "goal": goal}


def length(maze, neighbours=steps):
    return distances(maze["walls"], [maze["start"]], neighbours).get(maze["goal"], -1)


def test_every_recipe_has_a_test():
    assert len(RECIPES) == TABLE.count("\n| ") - 1 == 8


def test_hexagons(maze):
    # In cube coordinates a step adds one to an axis, and takes one from another.
    six = [(q, r) for q in (-1, 0, 1) for r in (-1, 0, 1) if sorted([q, r, -q - r]) == [-1, 0, 1]]
    assert run("hexagons", **maze) == length(maze, lambda cell: steps(cell, six))


def test_torus(maze):
    def around(cell):
        return [(row % H, column % W) for row, column in steps(cell)]

    assert run("torus", **maze) == length(maze, around)


def test_spanning(maze):
    reached = distances(maze["walls"], CELLS[:W])
    assert run("top to bottom", **maze) == any(row == H - 1 for row, _ in reached)


def test_no_cell_is_freed():
    walls = run("no corner", n=4000)
    assert walls.shape == (4000, H, W)
    assert np.abs(walls.mean(axis=0) - 0.4).max() < 0.04


def test_walls_on_edges(maze):
    east, south = maze["walls"][:, 1:], maze["walls"][::-1][1:]

    def through_doors(cell):
        for near in set(steps(cell)) & set(CELLS):
            if not (east if near[0] == cell[0] else south)[min(cell, near)]:
                yield near

    expected = length({**maze, "walls": np.zeros((H, W), bool)}, through_doors)
    assert run("between cells", east=east, south=south, **maze) == expected


def test_cells_on_any_shortest_route(maze):
    onward = distances(maze["walls"], [maze["goal"]])
    expected, layer = set(), {maze["start"]} & set(onward)
    while layer:
        expected |= layer
        layer = {to for at in layer for to in steps(at) if onward.get(to) == onward[at] - 1}
    assert set(map(tuple, np.argwhere(run("any shortest", **maze)))) == expected


def test_ties_are_broken_from_the_start(maze):
    onward = distances(maze["walls"], [maze["goal"]])
    route = [maze["start"]] if maze["start"] in onward else []
    while route and route[-1] != maze["goal"]:
        route.append(next(to for to in steps(route[-1]) if onward.get(to) == onward[route[-1]] - 1))
    assert list(map(tuple, run("Maze-Hard", **maze))) == route


def test_two_sweeps(maze):
    first = distances(maze["walls"], [maze["start"]])
    far = max(sorted(first), key=first.get)
    estimate = run("two sweeps", **maze)
    assert estimate == max(distances(maze["walls"], [far]).values()) <= grid.diameter(maze["walls"])
