from typing import Any, ClassVar, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self

__all__ = [
    "MAX_DIRECT_CELLS",
    "MAX_SECONDS",
    "MOVES",
    "VERSION",
    "BoardGenerator",
    "GridGenerator",
    "Question",
    "Rules",
    "ask",
    "ask_directly",
    "best_moves",
    "check_size",
    "cores",
    "count",
    "draw_board",
    "draw_grid",
    "replay",
    "routes",
    "seconds",
    "solve",
]

_Boards = NDArray[np.uint64]
_Cells = NDArray[np.uintp]
_Grids = NDArray[np.uint8]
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

@final
class Rules:
    def __new__(cls, moves: str | None, diagonals: str | None, fall: bool) -> Self: ...
    @property
    def offsets(self) -> list[tuple[int, int]]: ...
    @property
    def falls(self) -> bool: ...

@final
class Question:
    REACHABLE: ClassVar[Question]
    DISTANCE: ClassVar[Question]
    OCTILE_LENGTH: ClassVar[Question]
    REGIONS: ClassVar[Question]
    DIAMETER: ClassVar[Question]
    DISTANCES: ClassVar[Question]
    LABELS: ClassVar[Question]
    BEST_MOVES: ClassVar[Question]
    ROUTE: ClassVar[Question]
    OCTILE_ROUTE: ClassVar[Question]
    def __int__(self, /) -> int: ...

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

def check_size(rows: int, columns: int) -> None: ...
def ask(
    question: Question,
    rules: Rules,
    shape: tuple[int, ...],
    walls: _Grids,
    starts: _Cells | _Grids | None,
    goals: _Cells | _Grids | None,
    threads: int,
    answers: NDArray[Any] | None,
) -> NDArray[Any]: ...
def ask_directly(
    question: Question,
    walls: object,
    start: object,
    goal: object,
    moves: object,
    diagonals: object,
    fall: object,
    threads: object,
) -> NDArray[Any] | None: ...
def draw_grid(
    rules: Rules, shape: tuple[int, ...], walls: _Grids, starts: _Cells | None, goals: _Cells | None
) -> tuple[str, str]: ...
