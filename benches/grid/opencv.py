"""Times OpenCV's floodFill on the published maps, beside the figures piped in from the benchmark:

    cargo bench --bench grid -- static | python3 benches/grid/opencv.py

It starts where the benchmark does. Restoring the image between runs is not counted.
"""

import os
import sys
import time
from pathlib import Path

import cv2
import numpy as np

FREE = ord(".")


def flood_microseconds(image, moves):
    _, labels, stats, _ = cv2.connectedComponentsWithStats(image, connectivity=moves)
    largest = 1 + stats[1:, cv2.CC_STAT_AREA].argmax()
    row, column = np.argwhere(labels == largest)[0].tolist()
    canvas, best = image.copy(), float("inf")
    for _ in range(100):
        canvas[:] = image
        began = time.perf_counter()
        filled, *_ = cv2.floodFill(canvas, None, (column, row), 2, flags=moves)
        best = min(best, time.perf_counter() - began)
        assert filled == stats[largest, cv2.CC_STAT_AREA]
    return best * 1e6


report = sys.stdin.read()
print(report)
print(f"| reach | moves | OpenCV {cv2.__version__} floodFill |\n|---|--:|--:|")
for line in report.split("\n\n")[0].strip().splitlines()[2:]:
    name, moves, ours = (field.strip() for field in line.split("|")[1:4])
    path = Path(os.environ["WALLFALL_DATA"], "maps", f"{name}.map")
    if path.exists():
        rows = path.read_bytes().splitlines()[4:]
        image = (np.array([list(row) for row in rows]) == FREE).astype(np.uint8)
        print(f"| {name} | {moves} | {flood_microseconds(image, int(moves)) / float(ours):.1f}x |")
