"""Checks and converts what a world is made from."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._native import MAX_CELLS, Error


def as_array(given: ArrayLike) -> NDArray[Any]:
    """An array that keeps the masks of the rows or floors in a list, which NumPy would drop."""
    if isinstance(given, list | tuple) and given and not np.isscalar(given[0]):
        parts = [as_array(part) for part in given]
        stack = np.ma.stack if any(map(np.ma.isMaskedArray, parts)) else np.array
        return np.asanyarray(stack(parts))
    return np.asanyarray(given)


def _grid(name: str, given: ArrayLike) -> NDArray[Any]:
    grid = as_array(given)
    if grid.ndim not in (2, 3):
        raise Error(
            f"`{name}` must have two dimensions, or three for floors, not the shape {grid.shape}"
        )
    if grid.size > MAX_CELLS:  # Before a conversion copies it.
        raise Error(f"`{name}` has the shape {grid.shape}, past the limit of 2^30 cells")
    return grid


def cost_grid(costs: ArrayLike) -> NDArray[Any]:
    """An array that Rust can read in place, which is a copy only if it has to be."""
    grid = _grid("costs", costs)
    kind, size = grid.dtype.kind, grid.dtype.itemsize
    if kind not in "biuf":
        raise TypeError(f"`costs` must hold real numbers or booleans, not {grid.dtype!r}")
    if hasattr(grid, "mask"):
        return cost_grid(np.where(grid.mask, False if kind == "b" else np.nan, np.asarray(grid)))
    if kind == "b":
        return np.asarray(grid != 0)  # A view of other bytes may hold more than 0 and 1.
    if kind == "f" and size not in (4, 8):
        return grid.astype(np.float64)
    readable = grid.dtype.isnative and grid.flags.aligned
    return grid if readable else grid.astype(f"={kind}{size}")


def id_grid(ids: ArrayLike) -> NDArray[np.uint8]:
    """An array of bytes, if each number fits in one."""
    grid = _grid("ids", ids)
    if grid.dtype.kind not in "biu":
        raise TypeError(f"`ids` must hold whole numbers or booleans, not {grid.dtype!r}")
    if np.ma.is_masked(grid):
        raise Error("`ids` has masked cells: fill them with the id of a terrain")
    narrow = np.asarray(grid).astype(np.uint8)
    if not np.array_equal(narrow, grid):
        index = tuple(np.argwhere(narrow != grid)[0].tolist())
        raise Error(f"cell {index[::-1]}: no terrain has the id {grid[index]}")
    return narrow


def map_text(text: str | Sequence[str]) -> str:
    """The rows of a map as one string."""
    if isinstance(text, str):
        return text
    if not isinstance(text, Sequence) or not all(isinstance(row, str) for row in text):
        raise TypeError(f"`text` must be a string or a list of rows, not {text!r:.200}")
    return "\n".join(row.rstrip("\r\n") for row in text)
