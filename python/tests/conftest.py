import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def command(tmp_path):
    """Runs the `wallfall` command, and gives the array that it writes."""
    if not shutil.which("wallfall"):
        pytest.skip("the wallfall command is not on PATH")

    def run(*arguments):
        path = tmp_path / "output.npy"
        subprocess.run(["wallfall", *map(str, arguments), "-o", path], check=True)
        return np.load(path)

    return run


@pytest.fixture
def data():
    if "WALLFALL_DATA" not in os.environ:
        pytest.skip("WALLFALL_DATA does not name the folder of published cases")
    return Path(os.environ["WALLFALL_DATA"])
