"""How chunks divide a raster."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Tile: TypeAlias = tuple[int, int]
"""The row and the column of a chunk."""

Indices: TypeAlias = NDArray[np.int64]


@dataclass(frozen=True)
class Window:
    """A rectangle of cells. Round the globe, its columns may go on past the raster's edges."""

    top: int
    left: int
    bottom: int
    right: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    def shifted(self, columns: int) -> Window:
        return Window(self.top, self.left + columns, self.bottom, self.right + columns)

    def overlap(self, other: Window) -> Window | None:
        top, left = max(self.top, other.top), max(self.left, other.left)
        bottom, right = min(self.bottom, other.bottom), min(self.right, other.right)
        return Window(top, left, bottom, right) if top < bottom and left < right else None

    def index(self, part: Window) -> tuple[slice, slice]:
        """Where a part of this window lies in an array of it."""
        rows = slice(part.top - self.top, part.bottom - self.top)
        return rows, slice(part.left - self.left, part.right - self.left)

    def borders(self, depth: int) -> list[Window]:
        """The strips along its four sides."""
        top, left, bottom, right = self.top, self.left, self.bottom, self.right
        return [
            Window(top, left, min(top + depth, bottom), right),
            Window(max(bottom - depth, top), left, bottom, right),
            Window(top, left, bottom, min(left + depth, right)),
            Window(top, max(right - depth, left), bottom, right),
        ]


@dataclass(frozen=True)
class Tiling:
    """The tiles of a raster, and its *seams*: the cells from which a move may leave their tile."""

    rows: tuple[int, ...]
    """Where each row of tiles begins, and then the raster's height."""
    columns: tuple[int, ...]
    reach: int
    """The most rows or columns that a move crosses."""
    wraps: bool
    """Whether the first and the last column of tiles are two neighbours."""

    def tiles(self) -> list[Tile]:
        return list(product(range(len(self.rows) - 1), range(len(self.columns) - 1)))

    def window(self, tile: Tile, margin: int = 0) -> Window:
        """The cells of a tile, and those within a margin of it."""
        row, column = tile
        top, bottom = self.rows[row] - margin, self.rows[row + 1] + margin
        left, right = self.columns[column] - margin, self.columns[column + 1] + margin
        if not self.wraps:
            left, right = max(left, 0), min(right, self.columns[-1])
        return Window(max(top, 0), left, min(bottom, self.rows[-1]), right)

    def under(self, window: Window) -> Iterator[tuple[Tile, int]]:
        """The tiles that a window covers, each with the columns by which it is shifted there."""
        width = self.columns[-1]
        for turn in range(window.left // width, (window.right - 1) // width + 1):
            part = window.shifted(-turn * width)
            rows = _parts(self.rows, part.top, part.bottom)
            for tile in product(rows, _parts(self.columns, part.left, part.right)):
                yield tile, turn * width

    def beside(self, tile: Tile) -> list[Tile]:
        """The tiles that share a side with one, and where the raster ends, some that are none."""
        (row, column), count = tile, len(self.columns) - 1
        columns = [other % count if self.wraps else other for other in (column - 1, column + 1)]
        return [(row - 1, column), (row + 1, column), *((row, other) for other in columns)]

    def seam_lines(self) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Whether each row of the raster is a seam, and each column."""
        return self._near(self.rows, False), self._near(self.columns, self.wraps)

    def _near(self, edges: tuple[int, ...], wraps: bool) -> NDArray[np.bool_]:
        is_near = np.zeros(edges[-1], bool)
        for edge in edges if wraps else edges[1:-1]:
            is_near[max(edge - self.reach, 0) : edge + self.reach] = True
        return is_near

    def seam_cells(self, window: Window) -> tuple[Indices, Indices]:
        """The rows and the columns in a window of its cells that are on a seam."""
        rows, columns = self.seam_lines()
        rows = rows[window.top : window.bottom]
        columns = columns.take(np.arange(window.left, window.right), mode="wrap")
        across = np.meshgrid(np.flatnonzero(rows), np.arange(len(columns)), indexing="ij")
        down = np.meshgrid(np.flatnonzero(~rows), np.flatnonzero(columns), indexing="ij")
        return np.append(across[0], down[0]), np.append(across[1], down[1])


def _parts(edges: tuple[int, ...], first: int, end: int) -> range:
    """The parts between some edges that hold anything from `first` up to `end`."""
    return range(bisect_right(edges, max(first, 0)) - 1, bisect_left(edges, min(end, edges[-1])))
