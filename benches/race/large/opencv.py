"""Prints the median seconds that OpenCV takes on one core, once its answer has been checked.

Arguments: `labels` or `reach`, rows, columns, and 4 or 8. On stdin: a byte for each cell, 1 if it
is free; then an int32 for each cell, which is its label, or 1 if it is reached.
"""

import statistics
import sys
import time

import cv2
import numpy as np

job, rows, columns, moves = sys.argv[1], *map(int, sys.argv[2:])
data = sys.stdin.buffer.read()
image = np.frombuffer(data, np.uint8, rows * columns).reshape(rows, columns).copy()
expected = np.frombuffer(data, "<i4", offset=rows * columns).reshape(rows, columns)
cv2.setNumThreads(1)


def median_seconds(run, prepare=lambda: None):
    times = []
    for _ in range(31):
        prepare()
        began = time.perf_counter()
        run()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


if job == "labels":
    labels = np.empty((rows, columns), np.int32)
    seconds = median_seconds(lambda: cv2.connectedComponents(image, labels, moves, cv2.CV_32S))
    # It may number the regions in another order, so its labels and ours must only pair up.
    pairs = np.unique(labels.astype(np.int64) << 32 | expected)
    assert len(pairs) == labels.max() + 1 == expected.max() + 1
else:
    row, column = np.argwhere(expected)[0].tolist()
    canvas = image.copy()
    seconds = median_seconds(
        lambda: cv2.floodFill(canvas, None, (column, row), 2, flags=moves),
        prepare=lambda: np.copyto(canvas, image),
    )
    assert ((canvas == 2) == expected).all()
print(seconds)
