"""The questions that can be put to a DataArray."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from xarray import DataArray

from .. import _keys
from .._native import Error
from .._options import budget_of
from .._world import World
from ._ground import Ground
from ._layout import Grid, Layout
from ._places import Places
from ._seams import Progress
from ._search import End, Sources, search

if TYPE_CHECKING:
    from ._tiled import TiledRaster

_LAYERS = {"elevation", "penalty"}
_QUERY_KEYS = _keys.FieldKeys.__annotations__.keys() - {
    "allocation",
    "direction",
    "flow",
    "source",
    "sparse",
}
_RULE_KEYS = _keys.RuleKeys.__annotations__.keys() | {"elevation", "no_data"}
# With these, the time of a move depends only on the cells that it crosses.
_TILED_KEYS = {
    "avoid",
    "cell_size",
    "cut_corners",
    "elevation",
    "max_slope",
    "max_time",
    "moves",
    "no_data",
    "penalty",
    "step_time",
    "walk",
}


def world(raster: DataArray, **rules: Any) -> World:
    """The world of a raster that fits in memory, for routes, matrices and networks.

    It has the raster's georeference, so it takes `"@X,Y"` for a place and can `export`.
    """
    if unknown := rules.keys() - _RULE_KEYS:
        raise TypeError(f"`world` takes no keyword `{min(unknown)}`")
    return _Problem(raster, {}, rules).world()


def field(
    raster: DataArray,
    start: Any = None,
    goal: Any = None,
    *,
    progress: Callable[[Progress], object] | None = None,
    **keys: Any,
) -> DataArray:
    """The least time from `start` to each cell, or from each cell to `goal`, and else NaN.

    If the raster has chunks, so has the result. The call then finds the values along the edges of
    the chunks on Dask, and each chunk of the result is worked out from those when it is needed.

    Args:
        raster: The cost of each cell, or with `walk` or `max_slope` and no `elevation`, its
            height. Cells without data are blocked. A georeference gives the defaults of a GeoTIFF.
        start: A cell `(x, y)`, a boolean mask, a shapely shape in the raster's coordinates, or a
            list of these; a GeoDataFrame; or a DataArray of whole numbers, whose background
            is its no-data value, or else 0.
        goal: The same, in place of `start`.
        progress: On Dask, it is called with a `Progress` after each round of tiles.
        keys: The rules of `World.from_costs`, and the keywords of `World.field`. `avoid` is a
            place as above, and `elevation` and `penalty` are arrays like the raster.
            `no_data` is a value to block beside the raster's own.

    Raises:
        Error: If a place has no cell that can be walked, or a key cannot be used with chunks.
    """
    end, place = _one_end(start, goal)
    problem = _Problem(raster, {end: place}, keys)
    return problem.layout.times("field", problem.field(end, False, progress))


def allocation(
    raster: DataArray,
    start: Any = None,
    goal: Any = None,
    *,
    progress: Callable[[Progress], object] | None = None,
    **keys: Any,
) -> DataArray:
    """The id of the nearest place of `start` or `goal` for each cell, and else -1.

    It takes what `field` does. An id is a position in a list, a value of a raster of whole numbers,
    or the index of a GeoDataFrame, or its row's position if that index is not of whole numbers from
    0 up. Of places that are equally near, it may give any.
    """
    end, place = _one_end(start, goal)
    problem = _Problem(raster, {end: place}, keys)
    labels, to_ids = problem.field(end, True, progress), problem.places[end].ids
    ids = labels.map_blocks(to_ids, dtype=np.int64) if problem.has_chunks else to_ids(labels)
    return problem.layout.labels("allocation", ids)


def corridor(
    raster: DataArray,
    start: Any,
    goal: Any,
    *,
    slack: float | None = None,
    progress: Callable[[Progress], object] | None = None,
    **keys: Any,
) -> DataArray:
    """The time of the best route from `start` to `goal` by way of each cell, and else NaN.

    It takes what `field` does, and costs two fields.

    Args:
        slack: Keeps only the cells within this share of the best route, such as 0.1. With chunks,
            that takes one more pass over them.
    """
    budget_of(0, slack or 0)
    problem = _Problem(raster, {"start": start, "goal": goal}, keys)
    values = problem.corridor(progress)
    if slack is not None:
        least = float(np.where(np.isnan(values), np.inf, values).min())
        values = _up_to(values, _tolerant(budget_of(least, slack)))
    return problem.layout.times("corridor", values)


class _Problem:
    """A raster with its places and keys, answered in memory or by tiles."""

    def __init__(self, raster: DataArray, ends: dict[str, Any], keys: dict[str, Any]) -> None:
        self.layout = layout = Layout(raster)
        self.has_chunks = raster.chunks is not None
        if unknown := keys.keys() - _RULE_KEYS - _QUERY_KEYS:
            raise TypeError(f"`inroad.xarray` takes no keyword `{min(unknown)}`")
        keys = {
            key: value for key, value in keys.items() if value is not None and value is not False
        }
        self._keys = set(keys)
        self._layers = {key: layout.numbers(key, keys.pop(key)) for key in keys.keys() & _LAYERS}
        self._layers["raster"] = layout.numbers("raster", raster, keys.pop("no_data", None))
        places = ends | {key: keys.pop(key) for key in keys.keys() & {"avoid"}}
        self.places = {key: Places(key, place, layout) for key, place in places.items()}
        self._query = {key: keys.pop(key) for key in keys.keys() & _QUERY_KEYS}
        transform = tuple(layout.transform)[:6] if layout.has_georeference else None
        self._ground = Ground(layout.shape, transform, layout.crs and layout.crs.to_string(), keys)

    def world(self) -> World:
        layers = {key: np.asarray(layer) for key, layer in self._layers.items()}
        return self._ground.world(self._ground.whole, layers)

    def field(self, end: End, labels: bool, progress: Callable[[Progress], object] | None) -> Grid:
        if self.has_chunks:
            return self._tiled().field(end, self._limit(), labels, progress)
        world = self.world()
        found = search(world, end, self._end(end, world), allocation=labels, **self._whole_query())
        return found.up_to(sys.float_info.max)

    def corridor(self, progress: Callable[[Progress], object] | None) -> Grid:
        if self.has_chunks:
            tiled, limit = self._tiled(), self._limit()
            ends: list[End] = ["start", "goal"]
            there, onward = (tiled.field(end, limit, False, progress) for end in ends)
            return _up_to(there + onward, limit)
        world = self.world()
        start, goal = (self._end(end, world).cells() for end in ("start", "goal"))
        return _up_to(world.corridor(start, goal, **self._whole_query()), sys.float_info.max)

    def _tiled(self) -> TiledRaster:
        from ._tiled import TiledRaster  # Only chunks need Dask.

        if refused := self._keys - _TILED_KEYS:
            raise Error(
                f"`{min(refused)}` cannot be worked out exactly tile by tile, and the raster has "
                "chunks: leave it out, or `compute()` the raster first"
            )
        self._ground.probe().field((0, 0), **self._query)  # It refuses a bad value at once.
        return TiledRaster(self._ground, self._layers, self.places)

    def _limit(self) -> float:
        return _tolerant(self._query.get("max_time", np.inf))

    def _sources(self, key: str) -> Sources:
        places = self.places[key]
        return places.outlines.sources(self._ground.whole, list(map(np.asarray, places.masks)))

    def _end(self, key: str, world: World) -> Sources:
        sources = self._sources(key)
        may_be_blocked = self._query.get("leave_blocked") or self._query.get("within")
        self.places[key].require([sources.labels if may_be_blocked else sources.open_labels(world)])
        return sources

    def _whole_query(self) -> dict[str, Any]:
        query = dict(self._query)
        if "penalty" in self._layers:
            query["penalty"] = np.asarray(self._layers["penalty"])
        if "avoid" in self.places and len(cells := self._sources("avoid").cells()):
            query["avoid"] = cells
        return query


def _one_end(start: Any, goal: Any) -> tuple[End, Any]:
    if (start is None) == (goal is None):
        raise TypeError("give either `start` or `goal`; a `corridor` takes both")
    return ("start", start) if goal is None else ("goal", goal)


def _tolerant(budget: float) -> float:
    """The greatest value that keeps a budget, as the library compares times."""
    return min(budget * (1 + 1e-9), sys.float_info.max)


def _up_to(values: Grid, limit: float) -> Grid:
    return np.where(values <= limit, values, np.nan)
