"""Runs the docstrings' examples, and the scripts of docs/python.md."""

import doctest
import inspect
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import wallfall
from wallfall import grid

PAGE = (Path(__file__).parents[2] / "docs/python.md").read_text(encoding="utf-8")
# Each script is followed by what it prints.
SCRIPTS = re.findall(r"```python\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)
FUNCTIONS = [
    value
    for module in (wallfall, grid)
    for name in module.__all__
    if callable(value := getattr(module, name)) and not isinstance(value, type)
]


@pytest.mark.parametrize("item", [wallfall, grid, *FUNCTIONS], ids=lambda item: item.__name__)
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
    assert len(SCRIPTS) == PAGE.count("```python") > 0


@pytest.mark.parametrize(("script", "expected"), SCRIPTS, ids=range(len(SCRIPTS)))
def test_script(script, expected, tmp_path):
    (tmp_path / "job.py").write_text(script, encoding="utf-8")
    command = [sys.executable, "job.py"]
    assert subprocess.check_output(command, cwd=tmp_path, text=True, timeout=300) == expected
