"""Cells and arrays by floor. Rust keeps the floors one below the other, a row apart."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from ._types import Cell, Cells


@dataclass(frozen=True, slots=True)
class Layout:
    """The `names` of a world's floors and the `height` of each. With none, it changes nothing."""

    names: list[str]
    height: int

    def cell(self, cell: Cell, beside: Cell | None = None) -> Cell:
        """A cell as `(x, y, floor)`, counted on its own floor or on that of the cell `beside`."""
        if not self.names:
            return cell
        floor = (beside or cell)[1] // (self.height + 1)
        return cast("Cell", (cell[0], cell[1] - floor * (self.height + 1), floor))

    def each(self, cells: Iterable[Cell]) -> tuple[Cell, ...]:
        """The same for many cells."""
        return tuple(map(self.cell, cells))

    def rows(self, cells: Cells) -> Cells:
        """The same for an array with a row for each cell."""
        if not self.names:
            return cells
        floor, y = np.divmod(cells[:, 1], self.height + 1)
        return np.column_stack([cells[:, 0], y, floor])

    def grid(self, grid: NDArray[Any]) -> NDArray[Any]:
        """An array of the whole map, with a first axis for the floor."""
        if not self.names:
            return grid
        tops = range(0, len(grid), self.height + 1)
        return np.stack([grid[top : top + self.height] for top in tops])
