"""The least costs between some points."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _members, _native
from ._answers import Answer
from ._keys import Measure
from ._types import Cells


class Matrix(_members.Matrix, Answer):
    """The answer of `World.matrix`. `np.asarray` of it gives its `values`."""

    @property
    def points(self) -> Cells:
        """A row `(x, y)` for each point, in the order of the rows and columns."""
        points: Cells = self._array("points").copy()
        return points

    @property
    def measure(self) -> Measure:
        """What the values measure."""
        measure: Measure = _native.call("measure", answer=self._native)
        return measure

    @cached_property
    def values(self) -> NDArray[np.float64]:
        """At `[i, j]`, the measure of the best plan from point `i` to point `j`, or `inf`.

        If a limit stopped the search, every value is `nan`.
        """
        values: NDArray[np.float64] = self._array("values")
        return values

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.values, dtype) if copy else np.asarray(self.values, dtype)

    def _summary(self) -> str:
        return f"{self.measure} between {len(self.points)} points"
