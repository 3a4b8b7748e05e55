"""What `show` gives a notebook and a terminal."""

import base64
from xml.etree import ElementTree

import numpy as np

import wallfall
from wallfall import grid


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
