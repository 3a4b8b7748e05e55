"""What `show` gives a notebook and a terminal."""

import base64
from xml.etree import ElementTree

import numpy as np
import pytest

import wallfall
from wallfall import grid

WHATS = "route", "bfs", "dfs", "labels"


def title(picture):
    svg = ElementTree.fromstring(picture._repr_svg_())
    source = picture._repr_html_().split('"')[1]
    assert (
        base64.b64decode(source.removeprefix("data:image/svg+xml;base64,")) == picture.svg.encode()
    )
    return svg.find("{*}title").text


def test_a_board():
    assert title(wallfall.show(0xFF)).startswith("Trapped at second 7")
    assert wallfall.show(wallfall.unpack(0x7F)) == wallfall.show(0x7F)


def test_a_grid_with_its_rules_and_ends():
    goals = np.array([[0, 0, 1], [0, 0, 1]], bool)
    picture = grid.show([".#.", "..."], (1, 0), goals, moves=8)
    assert picture.text == ".#G\nS*G\n2 moves from 1,0 to 0,2"
    assert title(picture) == "A 2x3 grid: 2 moves from 1,0 to 0,2"
    assert "7 seconds" in title(grid.show(np.zeros((8, 8)), fall=True))
    assert "no route" in title(grid.show([".#."]))


def test_a_large_grid_is_drawn_in_blocks():
    lines = grid.show(np.zeros((300, 1000))).text.splitlines()
    assert [len(line) for line in lines[:-1]] == [100] * 30


def test_an_empty_mask_is_no_goal():
    assert grid.show([".."], goal=[[False, False]]).text == "S.\nno goal"


def test_each_subject_has_a_picture_of_its_own():
    walls = ["...", "...", "###", ".#."]
    pictures = {what: grid.show(walls, goal=(1, 2), what=what) for what in WHATS}
    assert pictures["route"] == grid.show(walls, goal=(1, 2))
    assert title(pictures["bfs"]).endswith("BFS visits 6 cells; its tree reaches 1,2 in 3 moves")
    assert title(pictures["dfs"]).endswith("DFS visits 6 cells; its tree reaches 1,2 in 5 moves")
    assert pictures["labels"].text == "111\n111\n###\n2#3\n3 regions"


def test_weights_lie_under_the_cheapest_route():
    picture = grid.show(None, weights=[[1, 9, 1], [1, 2, 1]])
    assert picture.text == "S..\n**G\n3 moves from 0,0 to 1,2, at a cost of 4"
    assert "weights 1 to 9" in picture.svg
    assert "cost of 1.41" in title(grid.show(None, weights=np.ones((2, 2)), cost="octile"))


def test_moving_walls_are_shown_second_by_second():
    fire = grid.Moving(["..."], spread=np.array([[0, 0, 1]], bool))
    picture = grid.show(fire, depart=1)
    caption = "no route to 0,2: the last cells in reach are lost at second 2"
    assert picture.text == f"second 1\noFF\n\nsecond 2\nXFF\n{caption}"
    assert title(picture) == f"A 1x3 grid: {caption}"


def test_the_text_has_falling_walls_before_they_fall():
    picture = grid.show(["#.", "..", ".."], fall=True)
    assert picture.text.startswith("#G\n")
    assert picture.text.endswith("the walls are drawn before they fall")
    assert ">second 2<" in picture.svg


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"what": "distance"}, "what: expected one of"),
        ({"what": "bfs", "fall": True}, "stand still"),
        ({"what": "labels", "weights": [[1, 1]]}, "no weights"),
        ({"what": "labels", "moves": [(0, 1)]}, "is missing"),
        ({"weights": [[1.0, np.nan]]}, "NaN"),
    ],
)
def test_refusals(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        grid.show([".."], **keywords)
