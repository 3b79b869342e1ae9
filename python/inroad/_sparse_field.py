"""A field that lists only the cells that have a value."""

from __future__ import annotations

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ._answers import AnswerWithCells
from ._field_members import FieldMembers
from ._types import Cell, Cells


class SparseField(FieldMembers, AnswerWithCells):
    """The answer of `World.field` with `sparse=True`, such as where a unit can go this turn.

    Its arrays have a row for each of its `cells`. If a limit stopped the search, it has no cells.

    >>> reach = World.from_text("S.5.").field(max_time=2, sparse=True)
    >>> reach.cells.tolist(), reach.values.tolist(), (2, 0) in reach
    ([[0, 0], [1, 0]], [0.0, 1.0], False)
    """

    @property
    def cells(self) -> Cells:
        """A row `(x, y)` for each cell that has a value, in reading order."""
        return self._native.field_cells()

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """The value of each cell."""
        values: NDArray[np.float64] = self._array("values")
        return values

    @cached_property
    def flow(self) -> NDArray[np.int8] | None:
        """With `flow=True`, the first step `(dx, dy)` of a best plan from each cell."""
        flow: NDArray[np.int8] | None = self._array("flow")
        return flow

    @cached_property
    def allocation(self) -> NDArray[np.int32] | None:
        """With `allocation=True`, each cell's nearest source as a row of `sources`."""
        allocation: NDArray[np.int32] | None = self._array("allocation")
        return allocation

    @cached_property
    def _by_cell(self) -> dict[tuple[int, ...], float]:
        return dict(zip(map(tuple, self.cells.tolist()), self.values.tolist(), strict=True))

    def get(self, cell: Cell) -> float | None:
        """The value of a cell `(x, y)`, or `None` if it has none."""
        return self._by_cell.get(tuple(cell))

    def __contains__(self, cell: Cell) -> bool:
        return self.get(cell) is not None

    def __len__(self) -> int:
        return len(self.values)

    def _summary(self) -> str:
        return f"{self.measure} of {len(self)} cells"
