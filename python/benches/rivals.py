"""The best ways we know to do the same from Python. Each has four moves, corner to corner."""

from collections import deque

import cc3d
import cv2
import numba
import numpy as np
from scipy import ndimage

cv2.setNumThreads(1)


@numba.njit
def numba_distance(walls):
    """BFS on a padded grid, with an array for a queue, and no branch on what a cell holds."""
    count, rows, columns = walls.shape
    stride = np.uint32(columns + 1)
    start, goal = stride, np.uint32(rows * stride + columns - 1)
    is_open = np.zeros((rows + 2) * stride, np.uint8)
    queue = np.empty(rows * columns + 1, np.uint32)
    answers = np.full(count, -1, np.int32)
    cells = walls.view(np.uint8)
    for index in range(count):
        if cells[index, 0, 0] or cells[index, -1, -1]:
            continue
        for row in range(rows):
            given, padded = cells[index, row], is_open[(row + 1) * stride :]
            for column in range(columns):
                padded[column] = given[column] ^ 1
        # Unsigned indices spare numba's check for negative ones.
        queue[0], is_open[start] = start, 0
        head, tail, level = np.uint64(0), np.uint64(1), 0
        while head < tail and is_open[goal]:
            end = tail
            for at in range(head, end):
                cell = queue[at]
                for after in (cell - stride, cell + stride, cell - _ONE, cell + _ONE):
                    queue[tail] = after
                    tail += is_open[after]
                    is_open[after] = 0
            head, level = end, level + 1
        if not is_open[goal]:
            answers[index] = level
    return answers


_ONE = np.uint32(1)


def numpy_distance(walls, block=4096):
    """A frontier of packed rows for many grids at once, in blocks that stay in the cache."""
    count, rows, columns = walls.shape
    word = np.dtype(np.uint16 if columns <= 16 else np.uint32)
    answers = np.full(count, -1, np.int32)
    for first in range(0, count, block):
        part = walls[first : first + block]
        free = np.zeros((len(part), rows, 8 * word.itemsize), bool)
        np.logical_not(part, out=free[..., :columns])
        unseen = np.packbits(free, bitorder="little").view(word).reshape(-1, rows).T.copy()
        frontier = np.zeros_like(unseen)
        frontier[0] = unseen[0] & 1
        grids, level = np.arange(first, first + len(part)), 0
        while len(grids):
            unseen ^= frontier
            arrived = frontier[-1] >> (columns - 1) != 0
            answers[grids[arrived]] = level
            # Finished grids are dropped now and then.
            if level % 8 == 7:
                going = frontier.any(axis=0) & (answers[grids] < 0)
                grids, unseen = grids[going], unseen.compress(going, axis=1)
                frontier = frontier.compress(going, axis=1)
            spread = frontier + frontier
            spread |= frontier >> 1
            spread[1:] |= frontier[:-1]
            spread[:-1] |= frontier[1:]
            spread &= unseen
            frontier, level = spread, level + 1
    return answers


def deque_distance(walls):
    """One grid, on a flat padded list."""
    rows, columns = walls.shape
    stride = columns + 1
    padded = np.ones((rows + 2, stride), bool)
    padded[1:-1, :-1] = walls
    closed, goal = padded.ravel().tolist(), rows * stride + columns - 1
    if closed[stride] or closed[goal]:
        return -1
    queue, closed[stride] = deque([(stride, 0)]), True
    while queue:
        cell, distance = queue.popleft()
        if cell == goal:
            return distance
        for after in (cell - stride, cell + stride, cell - 1, cell + 1):
            if not closed[after]:
                closed[after] = True
                queue.append((after, distance + 1))
    return -1


LABELLERS = {
    "OpenCV": lambda image: cv2.connectedComponents(image, connectivity=4)[1],
    "cc3d": lambda image: cc3d.connected_components(image, connectivity=4, binary_image=True),
    "SciPy": lambda image: ndimage.label(image)[0],
}


def _stacked_labels(label, walls, block_cells=1 << 18):
    """Labels blocks of grids as one tall image, with a row of walls between two grids."""
    _, rows, columns = walls.shape
    step = block_cells // (rows * columns)
    image = np.zeros((step, rows + 1, columns), bool)
    for first in range(0, len(walls), step):
        part = walls[first : first + step]
        np.logical_not(part, out=image[: len(part), :rows])
        labels = label(image[: len(part)].reshape(-1, columns).view(np.uint8))
        yield labels.reshape(len(part), -1)[:, : rows * columns]


def stacked_reachable(label, walls):
    blocks = _stacked_labels(label, walls)
    return np.concatenate([(at[:, 0] > 0) & (at[:, 0] == at[:, -1]) for at in blocks])


def stacked_regions(label, walls):
    """Labels rise from grid to grid, so a grid's highest tells how many it added."""
    highest = (np.maximum.accumulate(at.max(axis=1)) for at in _stacked_labels(label, walls))
    return np.concatenate([np.diff(counts, prepend=0) for counts in highest])
