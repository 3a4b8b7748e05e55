"""Real NumPy, Python's csv and json, and oj against the command. Run by .ci/run."""

import csv
import io
import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

HASTY = [sys.executable, str(Path(__file__).resolve().parent.parent / "examples" / "hasty.py")]
WALLS = np.bitwise_and(*np.random.default_rng(1).integers(0, 2**64, (2, 3000), dtype=np.uint64))
CELLS = np.unpackbits(WALLS.astype("<u8").view(np.uint8), bitorder="little").reshape(-1, 8, 8)


def run(*command, stdin=b"", code=0):
    done = subprocess.run(command, input=stdin, capture_output=True)
    assert done.returncode == code, (command, done.returncode, done.stdout, done.stderr)
    return done


def saved(array):
    file = io.BytesIO()
    np.save(file, array)
    return file.getvalue()


def wallfall(arguments, array=WALLS):
    return run("wallfall", *arguments.split(), stdin=saved(array)).stdout


class Interop(unittest.TestCase):
    def test_numpy_files_are_read_and_ours_are_loaded(self):
        for array in [WALLS, WALLS.astype(">u8"), CELLS, CELLS.astype(bool), CELLS * 7, WALLS[:0]]:
            loaded = np.load(io.BytesIO(wallfall("convert --to npy", array)))
            np.testing.assert_array_equal(loaded, WALLS[: len(array)], strict=True)

    def test_every_dtype_shape_and_order_is_read(self):
        arrays = [WALLS.view(np.int64), CELLS[0], CELLS[0].T.copy().T]
        for dtype in [bool, np.int16, ">i4", np.int64, np.float16, np.float32, ">f8"]:
            for cells in [CELLS.astype(dtype), CELLS.astype(dtype).reshape(-1, 64)]:
                arrays += [cells, np.asfortranarray(cells)]
        for array in arrays:
            loaded = np.frombuffer(wallfall("convert --to bin", array), "<u8")
            np.testing.assert_array_equal(loaded, WALLS[: 1 if array.size == 64 else None])

    def test_other_numpy_files_are_refused(self):
        for array, cause in [(WALLS.astype(float), b"rounded"), (CELLS.astype(complex), b"<c16")]:
            self.assertIn(cause, run("wallfall", stdin=saved(array), code=2).stderr)

    def test_labels_agree_in_every_output(self):
        seconds = np.load(io.BytesIO(wallfall("--print npy")))
        bits = np.unpackbits(np.frombuffer(wallfall("--print bits"), np.uint8), bitorder="little")
        rows = list(csv.DictReader(io.StringIO(wallfall("--print csv").decode())))
        objects = [json.loads(line) for line in wallfall("--print jsonl").splitlines()]
        self.assertEqual(seconds.dtype, np.int8)
        for walls, time, bit, row, record in zip(WALLS, seconds, bits, rows, objects, strict=True):
            route = row["route"].split()
            self.assertEqual((int(row["board"], 16), int(row["seconds"])), (walls, time))
            self.assertEqual((len(route), int(row["escapable"])), (max(time, 0), bit))
            expected = [row["board"], bool(bit), len(route) or None, route or None]
            self.assertEqual(record, dict(zip(row, expected, strict=True)))

    def test_json_boards_are_json(self):
        boards = [json.loads(line) for line in wallfall("convert --to json").splitlines()]
        np.testing.assert_array_equal([[[c == "#" for c in r] for r in b] for b in boards], CELLS)

    def test_oj_runs_a_suite_and_saved_failures(self):
        with tempfile.TemporaryDirectory() as suite, tempfile.TemporaryDirectory() as failures:
            run("wallfall", "suite", suite)
            report = run("wallfall", "stress", "--save", failures, "--", *HASTY, code=1).stdout
            self.assertIn(b"behaves like a solver that never moves downward", report)
            for folder in [suite, failures]:
                self.assertIn(
                    b"test success", run("oj", "test", "-d", folder, "-c", "wallfall").stdout
                )
                self.assertIn(
                    b"WA", run("oj", "test", "-d", folder, "-c", " ".join(HASTY), code=1).stdout
                )

    def test_oj_accepts_any_best_route_by_a_suites_checker(self):
        with tempfile.TemporaryDirectory() as folder:
            sample, suite = Path(folder, "sample.in"), Path(folder, "test")
            sample.write_text("2 3\n..#\n...\n")
            run("wallfall", "suite", suite, "--like", sample, "--print", "moves")
            oj = "oj", "test", "-d", suite, "--judge-command", suite / "check", "-c"
            other_ties = "wallfall grid --print moves --moves '0,1 4'"
            self.assertIn(b"test success", run(*oj, other_ties).stdout)
            self.assertIn(b"WA", run(*oj, "echo RD", code=1).stdout)


if __name__ == "__main__":
    unittest.main()
