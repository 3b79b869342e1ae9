"""Axial coordinates of hexagons."""

from __future__ import annotations

from typing import Any, get_args, overload

import numpy as np
from numpy.typing import NDArray

from ._keys import Stagger
from ._native import Error
from ._types import Cell, Cells


@overload
def to_axial(cell: Cell, stagger: Stagger = "odd-r") -> tuple[int, int]: ...
@overload
def to_axial(cell: NDArray[np.integer[Any]], stagger: Stagger = "odd-r") -> Cells: ...
def to_axial(cell: Any, stagger: Stagger = "odd-r") -> Any:
    """The axial coordinates `(q, r)` of a hexagon, or of each row of an array of cells.

    In these, the six neighbours of every hexagon lie at the same offsets. A floor stays third.

    >>> to_axial((2, 3))
    (1, 3)
    """
    return _skewed(cell, stagger, -1)


@overload
def from_axial(axial: tuple[int, int], stagger: Stagger = "odd-r") -> Cell: ...
@overload
def from_axial(axial: NDArray[np.integer[Any]], stagger: Stagger = "odd-r") -> Cells: ...
def from_axial(axial: Any, stagger: Stagger = "odd-r") -> Any:
    """The cell `(x, y)` with the axial coordinates `(q, r)`, or that of each row of an array.

    >>> from_axial((1, 3))
    (2, 3)
    """
    return _skewed(axial, stagger, 1)


def _skewed(given: Any, stagger: Stagger, sign: int) -> Any:
    if stagger not in get_args(Stagger):
        choices = ", ".join(map(repr, get_args(Stagger)))
        raise Error(f"`stagger`: {stagger!r} is not one of {choices}")
    cells = np.asarray(given)
    if cells.dtype.kind not in "iu" or cells.shape[-1:] not in ((2,), (3,)):
        raise TypeError(f"a hexagon is two whole numbers and any floor, not {given!r:.200}")
    cells = cells.astype(np.int64)
    along, across = (0, 1) if stagger.endswith("r") else (1, 0)
    cells[..., along] += sign * ((cells[..., across] + stagger.startswith("even")) // 2)
    return cells if isinstance(given, np.ndarray) or cells.ndim > 1 else tuple(cells.tolist())
