"""One field in memory: that of a whole raster, or of a tile."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._world import World
from ._tiling import Indices

End: TypeAlias = Literal["start", "goal"]


@dataclass(frozen=True)
class Reached:
    """The values of some cells, and in an allocation the label of the source of each, or -1."""

    values: NDArray[np.float64]
    labels: Indices | None

    def __getitem__(self, index: Any) -> Reached:
        return Reached(self.values[index], None if self.labels is None else self.labels[index])

    def __setitem__(self, index: Any, other: Reached) -> None:
        self.values[index] = other.values
        if self.labels is not None and other.labels is not None:
            self.labels[index] = other.labels

    def up_to(self, limit: float) -> NDArray[Any]:
        """Its labels, or else its values, with no data beyond a limit. It spends their array."""
        answer, no_data = (self.values, np.nan) if self.labels is None else (self.labels, -1)
        np.putmask(answer, self.values > limit, no_data)
        return answer


@dataclass(frozen=True)
class Sources:
    """The cells of a window that belong to some places, each with the label of its place."""

    ys: Indices
    xs: Indices
    labels: Indices

    @classmethod
    def joined(cls, parts: list[Sources]) -> Sources:
        columns = zip(*((part.ys, part.xs, part.labels) for part in parts), strict=True)
        return cls(*(np.concatenate(column).astype(np.int64) for column in columns))

    def __getitem__(self, index: Any) -> Sources:
        return Sources(self.ys[index], self.xs[index], self.labels[index])

    def cells(self) -> Indices:
        return np.column_stack([self.xs, self.ys])

    def open_labels(self, world: World) -> Indices:
        """The labels of the places that have a cell which is not blocked."""
        is_open = np.array([not terrain.blocked for terrain in world.terrains])
        return np.unique(self.labels[is_open[world.terrain_ids()[self.ys, self.xs]]])


def search(
    world: World,
    end: End,
    sources: Sources,
    values: NDArray[np.float64] | None = None,
    **query: Any,
) -> Reached:
    """The field from some sources or to them, which begin with these values or else with 0."""
    # A cell that is given twice keeps its least value, and then its least label.
    order = np.lexsort([sources.labels] if values is None else [sources.labels, values])
    indices, first = np.unique((sources.ys * world.width + sources.xs)[order], return_index=True)
    kept = order[first]
    cells = sources[kept].cells()
    if values is None:
        query[end] = cells
    else:
        query["source"] = list(zip(map(tuple, cells.tolist()), values[kept].tolist(), strict=True))
    field = world.field(direction="from" if end == "start" else "to", **query)
    if (allocation := field.allocation) is None:
        return Reached(np.asarray(field), None)
    xs, ys = field.sources.T
    labels = sources.labels[kept][indices.searchsorted(ys * world.width + xs)]
    return Reached(np.asarray(field), np.append(labels, -1)[allocation])
