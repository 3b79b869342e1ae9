"""The types of values that Python writes in a way of its own."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cell: TypeAlias = tuple[int, int]
"""Column, then row, from 0 at the top left. In a world with floors, the floor comes third."""


@dataclass(frozen=True)
class OnFloor:
    """The part of a `place` that is on one `floor`, which is given by its name or position."""

    floor: str | int
    place: Place


Place: TypeAlias = (
    str | Sequence[int | str] | NDArray[np.integer[Any] | np.bool_] | OnFloor | Iterable["Place"]
)
"""A cell, a symbol, a terrain's or place's name, `"outside"`, a boolean mask, or a list of them.

On a georeferenced raster, also `"@X,Y"` in map coordinates, and `"@FILE"` for a file of points.
"""

ValuedPlaces: TypeAlias = (
    Mapping[Any, float] | Sequence[tuple[Place, float]] | NDArray[np.floating[Any]]
)
"""Places with a number each, or a number for each cell, of which the finite ones count."""

Cells: TypeAlias = NDArray[np.int64]
FilePath: TypeAlias = str | os.PathLike[str]
Breaking: TypeAlias = tuple[int, int] | tuple[int, int, int | None]
Bridging: TypeAlias = int | tuple[int, int | None]


class HasJson(Protocol):
    """An answer."""

    def to_json(self) -> str:
        """The line that the command prints with `--json`."""


PlanLike: TypeAlias = HasJson | str | Mapping[str, Any]
"""An answer that holds a plan, or its JSON, as text or parsed."""


class Rule:
    """A terrain, tool, link or unit. Its values are checked when a world is made with it."""

    _lists: ClassVar[tuple[str, ...]] = ()

    def __post_init__(self) -> None:
        for key in self._lists:
            if (names := getattr(self, key)) is not None:
                object.__setattr__(self, key, (names,) if isinstance(names, str) else tuple(names))
