"""The values of a field on the seams of its tiles, and which tiles must be searched again.

**Why it is exact.** A tile is searched together with a margin of at least one move, from its own
sources and from the values so far on the seams. So each value is that of some walk. A tile waits
for another search whenever a neighbour lowers one of its cells. When none waits, follow a best walk
from its source: the last search of each tile on the way began with the true value at which the walk
enters it, and so gave the true value to the cell of the next tile that the walk steps to.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np

from ._search import Reached
from ._tiling import Indices, Tile, Tiling, Window

# Two searches may add up one walk with other roundings, and would wake each other for that.
_ROUNDING = 1e-13


@dataclass(frozen=True)
class Progress:
    """How far a field on Dask has come. Its text is one line, so `print` can report it."""

    tiles: int
    """How many tiles the raster has."""
    reached: int
    """How many of them have been searched."""
    waiting: int
    """How many wait for a search, be it their first or not. It ends at 0."""
    searches: int
    """How many searches of a tile there have been."""
    settled: float
    """All values below this one are final."""

    def __str__(self) -> str:
        state = f"{self.waiting} waiting, final up to {self.settled:g}" if self.waiting else "done"
        return f"{self.reached} of {self.tiles} tiles reached in {self.searches} searches; {state}"


class Seams:
    """It holds each row that is a seam, and after those each such column."""

    def __init__(self, tiling: Tiling, sourced: Iterable[Tile], limit: float, labels: bool) -> None:
        self._tiling, self._limit = tiling, limit
        self._rows, self._columns = map(np.flatnonzero, tiling.seam_lines())
        size = len(self._rows) * tiling.columns[-1] + len(self._columns) * tiling.rows[-1]
        self._known = Reached(np.full(size, np.inf), np.full(size, -1) if labels else None)
        # The least value that has fallen in each tile since its last search.
        self._waiting = dict.fromkeys(sourced, 0.0)
        self._searches = 0
        self.reached: set[Tile] = set()

    def due(self) -> list[Tile]:
        """The tiles to search next. One beside a lower one would most likely be searched twice."""
        waiting = self._waiting
        return [
            tile
            for tile, value in waiting.items()
            if all(waiting.get(other, np.inf) >= value for other in self._tiling.beside(tile))
        ]

    def within(self, window: Window) -> Reached:
        """What is known of the seam cells of a window."""
        return self._known[self._slots(*self._cells(window))]

    def record(self, found: Mapping[Tile, Reached], margin: int) -> None:
        """Take in what the searches of some tiles have found on the seams of their windows."""
        self._searches += len(found)
        self.reached.update(found)
        beyond = []
        for tile, reached in found.items():
            del self._waiting[tile]
            ys, xs = self._cells(self._tiling.window(tile, margin))
            own = self._tiling.window(tile)
            is_own = (own.top <= ys) & (ys < own.bottom) & (own.left <= xs) & (xs < own.right)
            self._lower(ys[is_own], xs[is_own], reached[is_own])
            beyond.append((ys[~is_own], xs[~is_own], reached[~is_own]))
        # These come second, so that a tile is not woken for what it has just found itself.
        for ys, xs, reached in beyond:
            fell = self._lower(ys, xs, reached)
            self._wake(ys[fell], xs[fell], reached[fell])

    def progress(self) -> Progress:
        settled = min(self._waiting.values(), default=np.inf)
        counts = len(self._tiling.tiles()), len(self.reached), len(self._waiting), self._searches
        return Progress(*counts, settled)

    def _cells(self, window: Window) -> tuple[Indices, Indices]:
        ys, xs = self._tiling.seam_cells(window)
        return ys + window.top, xs + window.left

    def _slots(self, ys: Indices, xs: Indices) -> Indices:
        height, width = self._tiling.rows[-1], self._tiling.columns[-1]
        across = self._rows.searchsorted(ys) * width + xs % width
        down = len(self._rows) * width + self._columns.searchsorted(xs % width) * height + ys
        return np.where(np.isin(ys, self._rows), across, down)

    def _lower(self, ys: Indices, xs: Indices, offered: Reached) -> Indices:
        """Keep the values that are lower than those known, and return their positions."""
        slots, values = self._slots(ys, xs), offered.values
        is_lower = values < self._known.values[slots] * (1 - _ROUNDING)
        lower = np.flatnonzero(is_lower & (values <= self._limit))
        # Round a small globe, a window may hold a cell twice.
        lower = lower[np.argsort(values[lower])]
        lower = lower[np.unique(slots[lower], return_index=True)[1]]
        self._known[slots[lower]] = offered[lower]
        return lower

    def _wake(self, ys: Indices, xs: Indices, fallen: Reached) -> None:
        rows, columns = self._tiling.rows, self._tiling.columns
        row = np.searchsorted(rows, ys, "right") - 1
        column = np.searchsorted(columns, xs % columns[-1], "right") - 1
        owners = row * len(columns) + column
        for owner in np.unique(owners).tolist():
            tile, least = divmod(owner, len(columns)), fallen.values[owners == owner].min()
            self._waiting[tile] = min(self._waiting.get(tile, np.inf), float(least))
