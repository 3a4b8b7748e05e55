"""The dullest searches that could be right. They share nothing with the package."""

import heapq
import math
from collections import deque

import numpy as np

# In the order of wallfall.MOVES.
STEPS = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (0, 0)]
FOUR = [(-1, 0), (1, 0), (0, -1), (0, 1)]
EIGHT = [*FOUR, (-1, -1), (-1, 1), (1, -1), (1, 1)]
KNIGHT = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
START, GOAL = (7, 0), (0, 7)


def cells_of(board):
    return [[int(board) >> (8 * row + column) & 1 for column in range(8)] for row in range(8)]


def is_free(walls, cell, fallen=0):
    row, column = cell
    on_grid = 0 <= row < len(walls) and 0 <= column < len(walls[0])
    return on_grid and (row < fallen or not walls[row - fallen][column])


def plus(cell, step):
    return cell[0] + step[0], cell[1] + step[1]


def falling_seconds(walls, start=START, goal=GOAL, moves=STEPS, second=0):
    """When the goal is first entered by a player who is on `start` at `second`, or -1."""
    here = {start} if is_free(walls, start, second) else set()
    if goal in here:
        return second
    for now in range(second, len(walls) + len(walls) * len(walls[0]) + 1):
        here = {plus(cell, step) for cell in here for step in moves}
        here = {cell for cell in here if is_free(walls, cell, now)}
        if goal in here:
            return now + 1
        here = {cell for cell in here if is_free(walls, cell, now + 1)}
    return -1


def best_first_moves(walls):
    seconds = falling_seconds(walls)
    landings = [plus(START, step) for step in STEPS]
    return sum(
        1 << index
        for index, cell in enumerate(landings)
        if seconds > 0
        and is_free(walls, cell)
        and falling_seconds(walls, cell, second=1) == seconds
    )


def replay(walls, route):
    """(seconds, first illegal move), each -1 if there is none."""
    route = route[: route.index(-1)] if -1 in route else route
    cell = START
    for second, move in enumerate(route):
        if not 0 <= move < 9 or cell == GOAL or not is_free(walls, START):
            return -1, second
        cell = plus(cell, STEPS[move])
        if not (is_free(walls, cell, second) and is_free(walls, cell, second + 1)):
            return -1, second
    return (len(route) if cell == GOAL else -1), -1


def neighbours(walls, cell, moves, diagonals):
    for down, right in moves:
        beside = is_free(walls, plus(cell, (down, 0))) + is_free(walls, plus(cell, (0, right)))
        needed = {"always": 0, "one-free": 1, "both-free": 2}[diagonals]
        passes = beside >= needed or (abs(down), abs(right)) != (1, 1)
        if passes and is_free(walls, plus(cell, (down, right))):
            yield plus(cell, (down, right))


def distances(walls, starts, moves=FOUR, diagonals="always"):
    found = np.full(np.shape(walls), -1)
    queue = deque(cell for cell in starts if is_free(walls, cell))
    for cell in queue:
        found[cell] = 0
    while queue:
        cell = queue.popleft()
        for after in neighbours(walls, cell, moves, diagonals):
            if found[after] < 0:
                found[after] = found[cell] + 1
                queue.append(after)
    return found


def distance(walls, starts, goals, moves=FOUR, diagonals="always"):
    found = distances(walls, starts, moves, diagonals)
    return min((int(found[cell]) for cell in goals if found[cell] >= 0), default=-1)


def octile_length(walls, start, goal, diagonals):
    heap, done = [(0.0, start)] if is_free(walls, start) else [], set()
    while heap:
        length, cell = heapq.heappop(heap)
        if cell == goal:
            return length
        if cell not in done:
            done.add(cell)
            for after in neighbours(walls, cell, EIGHT, diagonals):
                heapq.heappush(heap, (length + math.dist(cell, after), after))
    return -1.0


def least_totals(walls, weights, starts, moves=FOUR, diagonals="always", octile=False):
    """Dijkstra's algorithm, in the arithmetic of the weights. -1 where there is no route."""
    walls = walls | np.isinf(weights)
    number = int if weights.dtype.kind in "biu" and not octile else float
    number = np.float32 if weights.dtype == np.float32 else number
    heap, found = sorted((number(0), cell) for cell in starts if is_free(walls, cell)), {}
    while heap:
        total, cell = heapq.heappop(heap)
        if cell not in found:
            found[cell] = total
            for after in neighbours(walls, cell, moves, diagonals):
                factor = number(math.dist(cell, after) if octile else 1)
                heapq.heappush(heap, (total + number(weights[after]) * factor, after))
    return np.reshape([found.get(cell, -1) for cell in np.ndindex(walls.shape)], walls.shape)


def cells_in(mask):
    return frozenset(map(tuple, np.argwhere(mask).tolist()))


class World:
    """One grid of moving walls, played a second at a time until it is as it has been before."""

    def __init__(
        self, walls, drift=None, wrap=None, spread=None, safe=None, frames=None, timing="together"
    ):
        self.size, self.wrap, self.timing = walls.shape[-2:], wrap, timing
        self.cells = frozenset(np.ndindex(self.size))
        pictures = [cells_in(picture) for picture in (walls if frames else [walls])]
        flammable = self.cells - pictures[0] - cells_in([] if safe is None else safe)
        drifting = tuple((step, cells_in(mask)) for step, mask in (drift or {}).items())
        state, met, self.free = (0, drifting, cells_in([] if spread is None else spread)), {}, []
        while state not in met:
            met[state] = len(met)
            frame, drifting, fire = state
            self.free.append(self.cells.difference(pictures[frame], fire, *dict(drifting).values()))
            after_last = 0 if frames == "repeat" else frame
            state = (
                frame + 1 if frame + 1 < len(pictures) else after_last,
                tuple((step, self.drifted(cells, step)) for step, cells in drifting),
                fire | {plus(cell, step) for cell in fire for step in FOUR} & flammable,
            )
        self.again = met[state]

    def drifted(self, cells, step):
        moved = [plus(cell, step) for cell in cells]
        if self.wrap:
            edge = int(self.wrap == "inside")
            rows, columns = (side - 2 * edge for side in self.size)
            moved = [((r - edge) % rows + edge, (c - edge) % columns + edge) for r, c in moved]
        return self.cells.intersection(moved)

    def phase(self, second):
        period = len(self.free) - self.again
        return second if second < self.again else self.again + (second - self.again) % period

    def landings(self, cell, second, moves):
        """Where a player who stands on `cell` at `second` can land."""
        if cell not in self.free[self.phase(second)]:
            return set()
        free = self.free[self.phase(second + (self.timing == "together"))]
        return {plus(cell, step) for step in moves} & free

    def arrivals(self, start, depart, moves):
        """A queue over (second, row, column). -1 where the player never lands."""
        found, met = np.full(self.size, -1), set()
        queue = deque([(depart, start)] if start in self.free[self.phase(depart)] else [])
        while queue:
            second, cell = queue.popleft()
            if found[cell] < 0:
                found[cell] = second - depart
            if (self.phase(second), cell) not in met:
                met.add((self.phase(second), cell))
                queue.extend((second + 1, after) for after in self.landings(cell, second, moves))
        return found
