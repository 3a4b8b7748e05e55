"""`grid.read`, and the warnings about arguments that may not be what was meant."""

import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
import pytest

from wallfall import grid

SMALL = [[False, False, True], [True, False, False]]


def read(folder: Path, data: bytes, **keywords: Any) -> Any:
    (folder / "grid").write_bytes(data)
    return grid.read(folder / "grid", **keywords).tolist()


def png(free: bytes, wall: bytes) -> bytes:
    """The small grid in RGBA."""

    def chunk(data: bytes) -> bytes:
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    rows = b"".join(b"\0" + b"".join(wall if cell else free for cell in row) for row in SMALL)
    header = b"IHDR" + struct.pack(">IIBBBBB", 3, 2, 8, 6, 0, 0, 0)
    chunks = [header, b"IDAT" + zlib.compress(rows), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks))


@pytest.mark.parametrize(
    ("data", "keywords"),
    [
        (b"2 3\r\n..#\r\n#..\r\n", {}),
        ("..#\n#..".encode("utf-16"), {}),
        (b"S.#\n#.E", {"start": "S", "goal": "E"}),
        (b"[[0, 0, 1], [1, 0, 0]]", {"wall": 1}),
        (b"001\n200", {"wall": [1, 2]}),
        (b"1,2,12\n12,1,2", {"wall": 12}),
        (b"0,4,5\n9,10,1", {"wall": "5..9"}),
        (b"1 1 inf\ninf 1 1", {"wall": np.inf}),
        (b"x\na|0|0|1\nb|1|0|0", {"open": 0, "skip_lines": 1, "skip_columns": 1, "separator": "|"}),
        (png(free=b"\0\0\0\0", wall=b"\0\0\0\xff"), {}),
        (png(free=b"\xff\0\0\xff", wall=b"\0\0\0\xff"), {"wall": "0..127"}),
    ],
)
def test_every_form_gives_the_walls(tmp_path: Path, data: bytes, keywords: dict[str, Any]) -> None:
    assert read(tmp_path, data, **keywords) == SMALL


def test_many_grids_have_a_first_axis(tmp_path: Path) -> None:
    assert read(tmp_path, b"..#\n#..\n\n" * 3000, batch=True) == [SMALL] * 3000
    walls = grid.generate(5, (9, 70), seed=1)
    np.save(tmp_path / "walls.npy", walls)
    assert np.array_equal(grid.read(str(tmp_path / "walls.npy")), walls)
    with pytest.raises(ValueError, match="grid 2 is 1x1"):
        read(tmp_path, b"..\n..\n\n.\n", batch=True)


def test_a_guess_is_a_warning_at_the_call(tmp_path: Path) -> None:
    with pytest.warns(UserWarning, match="line 1: .*; skip_lines=1 overrides this") as caught:
        assert read(tmp_path, b"012\n..#\n#..", wall="#")[1:] == SMALL
    assert caught[0].filename == __file__
    assert len(read(tmp_path, b"012\n..#\n#..", wall="#", strict=True)) == 3


@pytest.mark.parametrize(
    ("data", "keywords", "message"),
    [
        (b"..#\n#.", {}, "grid: line 2, column 3: expected 3 cells"),
        (b"01\n10", {}, "open= or wall="),
        (b"..\n..\n\n..", {}, "batch=True"),
        (b"..", {"start": "S"}, "no cell holds the mark"),
        (b"..", {"open": ".", "wall": "#"}, "not both"),
        (b"..", {"wall": ""}, "found none"),
        (b"..", {"separator": "ab"}, "expected a separator"),
    ],
)
def test_faults_are_named(
    tmp_path: Path, data: bytes, keywords: dict[str, Any], message: str
) -> None:
    with pytest.raises(ValueError, match=message):
        read(tmp_path, data, **keywords)


def test_a_missing_file_is_an_os_error(tmp_path: Path) -> None:
    with pytest.raises(FileNotFoundError):
        grid.read(tmp_path / "absent")


def test_the_tuple_of_np_where_earns_a_warning() -> None:
    walls, mask = np.zeros((3, 3), bool), np.eye(3, k=1, dtype=bool)
    with pytest.warns(UserWarning, match="np.argwhere"):
        grid.distance(walls, goal=np.where(mask))
    assert grid.distance(walls, goal=np.argwhere(mask)).tolist() == [1, 3]
    assert grid.distance(walls, goal=((0, 1), (1, 2))).tolist() == [1, 3]


@pytest.mark.parametrize("side", [20, 600])
@pytest.mark.parametrize("dtype", [float, np.int64, np.int32, np.uint8])
def test_costs_passed_as_walls_earn_a_warning(dtype: type, side: int) -> None:
    costs = np.full((side, side), 3, dtype)
    costs[-1, -1] = 2
    with pytest.warns(UserWarning, match="weights=") as caught:
        assert grid.distance(costs) == -1
    assert len(caught) == 1
    costs[-1, -1] = 0
    assert grid.distance(costs) == -1


def test_integers_that_are_all_alike_are_just_walls() -> None:
    assert grid.regions(np.ones((3, 3), int)) == grid.regions(np.full((3, 3), 255, np.uint8)) == 0
