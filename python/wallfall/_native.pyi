from typing import Any, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

from .grid._batch import Block
from .grid._moving import Motion

__all__ = [
    "MAX_DIRECT_CELLS",
    "MAX_SECONDS",
    "MOVES",
    "VERSION",
    "BoardGenerator",
    "CellError",
    "GridGenerator",
    "Rules",
    "ask",
    "ask_directly",
    "best_moves",
    "check_routes",
    "check_size",
    "cores",
    "count",
    "describe",
    "draw_board",
    "draw_grid",
    "read_grids",
    "replay",
    "routes",
    "seconds",
    "solve",
]

_Boards = NDArray[np.uint64]
_Cells = NDArray[np.uintp]
_Conditions = tuple[str | None, int | None, int | None, bool]

MAX_DIRECT_CELLS: int
MAX_SECONDS: int
MOVES: tuple[str, ...]
VERSION: str

def cores() -> int: ...
def solve(boards: _Boards, answers: NDArray[np.bool_]) -> None: ...
def seconds(boards: _Boards, answers: NDArray[np.int8]) -> None: ...
def best_moves(boards: _Boards, answers: NDArray[np.uint16]) -> None: ...
def routes(boards: _Boards, answers: NDArray[np.int8]) -> None: ...
def replay(
    boards: _Boards,
    moves: NDArray[np.int8],
    seconds: NDArray[np.int32],
    first_illegal: NDArray[np.int32],
) -> None: ...
def count(conditions: _Conditions) -> int: ...
def draw_board(walls: int) -> tuple[str, str]: ...

@final
class BoardGenerator:
    def __new__(
        cls, seed: int, conditions: _Conditions, density: str | None, balanced: bool, unique: bool
    ) -> Self: ...
    def ensure(self, first: int, count: int) -> None: ...
    def fill(self, first: int, boards: _Boards, threads: int) -> None: ...

class CellError(ValueError): ...

@final
class Rules:
    def __new__(
        cls,
        moves: str | None,
        diagonals: str | None,
        fall: bool,
        cost: str | None,
        moving: Motion | None,
    ) -> Self: ...
    @property
    def offsets(self) -> list[tuple[int, int]]: ...

@final
class GridGenerator:
    def __new__(
        cls,
        shape: tuple[int, ...],
        seed: int,
        rules: Rules,
        starts: _Cells | None,
        goals: _Cells | None,
        density: str | None,
        maze: bool,
        verdict: str | None,
        balanced: bool,
        min_distance: int | None,
        max_tries: int | None,
    ) -> Self: ...
    def fill(self, first: int, walls: NDArray[np.bool_], threads: int) -> None: ...

def read_grids(
    data: bytes,
    *,
    open: list[str],
    wall: list[str],
    marks: list[str],
    batch: bool,
    skip_lines: int,
    skip_columns: int | None,
    separator: str | None,
    strict: bool,
) -> tuple[NDArray[np.bool_], list[int], list[str]]: ...
def check_size(rows: int, columns: int) -> None: ...
def describe(
    name: str, rules: Rules, weights: NDArray[Any] | None
) -> tuple[np.dtype[Any] | None, bool]: ...
def ask(
    name: str, rules: Rules, block: Block, threads: int, answers: NDArray[Any] | None
) -> NDArray[Any]: ...
def check_routes(
    rules: Rules,
    block: Block,
    routes: NDArray[np.int32],
    threads: int,
    totals: NDArray[np.float64],
    first_illegal: NDArray[np.int32],
) -> None: ...
def ask_directly(
    name: str,
    walls: object,
    start: object,
    goal: object,
    moves: object,
    diagonals: object,
    fall: object,
    cost: object,
    threads: object,
) -> NDArray[Any] | None: ...
def draw_grid(what: str, rules: Rules, block: Block) -> tuple[str, str]: ...
