"""Walls that move."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Literal, NamedTuple

from numpy.typing import ArrayLike

from .._arguments import choice, describe, integer
from ._arguments import as_layer, as_rules, as_walls


class Motion(NamedTuple):
    """What the native half needs to know of a `Moving`, besides its arrays."""

    drifts: list[tuple[int, int]]
    wrap: str | None
    spreads: bool
    has_safe_cells: bool
    frames: tuple[int, str] | None
    timing: str


class Moving:
    """Walls that move, to stand in for `walls`. It keeps views of its arrays, and not copies.

    walls
        The fixed walls, (..., H, W). With `frames`, the walls at seconds 0 to T-1, (..., T, H, W).
    drift
        For each (rows down, columns right), a mask of walls that move so far each second, over all
        other walls, and leave at the edge.
    wrap
        `"grid"` brings drifting walls back in at the other side. `"inside"` does so within a
        border one cell thick.
    spread
        A mask of walls that spread to their four neighbours each second, as fire does, but not to
        fixed walls.
    safe
        A mask of cells to which nothing spreads.
    frames
        `"hold"` keeps the last frame for ever, and `"repeat"` starts them again.
    timing
        With `"together"`, a move lands on a cell that is free at the next second. With
        `"player-first"`, it lands on one that is free now and, unless that is a goal, then too.

    Masks broadcast as starts do. The default moves are `"4 stay"`. `distance`, `reachable`,
    `route`, `check`, `distances`, `reach` and `show` have answers, counted from second `depart`.

    >>> floor, cars = np.zeros((3, 3), bool), [[0, 0, 0], [1, 0, 1], [0, 0, 0]]
    >>> road = grid.Moving(floor, drift={(0, 1): cars}, wrap="grid")
    >>> grid.distance(road, (0, 0), (2, 0), depart=[0, 1, 2])
    array([3, 2, 4], dtype=int32)
    """

    def __init__(
        self,
        walls: ArrayLike,
        *,
        drift: Mapping[tuple[int, int], ArrayLike] | None = None,
        wrap: Literal["grid", "inside"] | None = None,
        spread: ArrayLike | None = None,
        safe: ArrayLike | None = None,
        frames: Literal["hold", "repeat"] | None = None,
        timing: Literal["together", "player-first"] = "together",
    ) -> None:
        then = choice("frames", frames, ("hold", "repeat"))
        if not isinstance(drift, Mapping | None):
            raise TypeError(f"drift: expected {{(down, right): mask}}, found {describe(drift)}")
        if safe is not None and spread is None:
            raise ValueError("safe: only a spread can be kept from a cell, and there is none")

        cells = as_walls(walls, has_frames=then is not None)
        if then and cells.item_shape[0] == 0:
            raise ValueError("walls: expected at least one frame, found none")
        masks = [(f"drift[{vector}]", mask) for vector, mask in (drift or {}).items()]
        masks += [
            (name, mask) for name, mask in (("spread", spread), ("safe", safe)) if mask is not None
        ]
        size = cells.item_shape[-2:]
        self._walls = cells.array
        self._layers = [(name, as_layer(name, mask, size).array) for name, mask in masks]
        self._motion = Motion(
            drifts=[_vector(key) for key in drift or {}],
            wrap=choice("wrap", wrap, ("grid", "inside")),
            spreads=spread is not None,
            has_safe_cells=safe is not None,
            frames=(integer("frames", cells.item_shape[0], 1, 2**32 - 1), then) if then else None,
            timing=choice("timing", timing, ("together", "player-first")) or "together",
        )
        # What does not go together is refused now, and not at the first question.
        as_rules(None, None, False, motion=self._motion)

    def __repr__(self) -> str:
        parts = ", ".join(
            f"{name}={value!r}" for name, value in self._motion._asdict().items() if value
        )
        return f"<Moving walls of shape {self._walls.shape}: {parts}>"


def _vector(key: object) -> tuple[int, int]:
    if not isinstance(key, tuple) or len(key) != 2:
        raise TypeError(f"drift: expected keys (rows down, columns right), found {key!r}")
    limit = 2**31 - 1
    return integer("drift", key[0], -limit, limit), integer("drift", key[1], -limit, limit)
