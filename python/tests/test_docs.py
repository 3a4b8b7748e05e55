"""Runs the docstrings' examples, and the scripts in the docs."""

import doctest
import importlib.util
import inspect
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import wallfall
from wallfall import grid

DOCS = Path(__file__).parents[2] / "docs"
PAGES = ["python.md", "moving-walls.md", "weights.md", "../python/README.md"]
TEXT = "".join((DOCS / page).read_text(encoding="utf-8") for page in PAGES)
# Each script is followed by what it prints.
SCRIPTS = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", TEXT, re.DOTALL)
FUNCTIONS = [
    value
    for module in (wallfall, grid)
    for name in module.__all__
    if callable(value := getattr(module, name)) and not isinstance(value, type)
]


@pytest.mark.parametrize(
    "item", [wallfall, grid, grid.Moving, *FUNCTIONS], ids=lambda item: item.__name__
)
def test_docstring(item):
    names = {"np": np, "wallfall": wallfall, "grid": grid}
    test = doctest.DocTestParser().get_doctest(item.__doc__, names, item.__name__, None, None)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted > 0
    assert failed == 0


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_signature_is_short(function):
    assert "numpy." not in str(inspect.signature(function))


def test_every_script_shows_its_output():
    assert len(SCRIPTS) == TEXT.count("```python") > 0


@pytest.mark.parametrize(("script", "expected"), SCRIPTS, ids=range(len(SCRIPTS)))
def test_script(script, expected, tmp_path):
    # These are too large to install for one example each.
    for framework in "jax", "torch":
        if f"import {framework}" in script and not importlib.util.find_spec(framework):
            pytest.skip(f"{framework} is not installed")
    (tmp_path / "job.py").write_text(script, encoding="utf-8")
    command = [sys.executable, "job.py"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True, timeout=300) == expected


def test_the_description_has_no_relative_links():
    assert 'readme = "python/README.md"' in (DOCS.parent / "pyproject.toml").read_text("utf-8")
    assert not re.search(r"\]\((?!https://)", (DOCS / "../python/README.md").read_text("utf-8"))
