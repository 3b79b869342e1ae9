"""Where on Earth a map lies, and answers written for a GIS."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._answers import Connection, Route, Tradeoffs
from ._types import FilePath


@dataclass(frozen=True)
class Georeference:
    """Where a raster lies."""

    transform: tuple[float, ...]
    """The six numbers of rasterio's `Affine`, from the corner of a cell to map coordinates."""

    crs: str | None
    """The reference system, as `"EPSG:26911"`, a PROJ string or WKT, if it is known."""

    def centres(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The map coordinates of the centre of a cell, or of each in an array of `(x, y)`.

        >>> Georeference((30, 0, 500, 0, -30, 930), None).centres((1, 0)).tolist()
        [545.0, 915.0]
        """
        matrix = np.array(self.transform, np.float64).reshape(2, 3)
        return (np.asarray(cells, np.float64) + 0.5) @ matrix[:, :2].T + matrix[:, 2]


def export(
    world: _native.World, what: Route | Tradeoffs | Connection | ArrayLike, path: FilePath
) -> None:
    """Write an answer as GeoJSON, or an array as a GeoTIFF, where `world` lies."""
    suffix = Path(path).suffix.lower()
    if isinstance(what, Route | Tradeoffs | Connection):
        _check(what._native.shape(), world, suffix, (".geojson", ".json"))
        world.write_geojson(path, what._native)
    else:
        values = np.ma.filled(np.ma.asarray(what, np.float64), np.nan)
        _check(values.shape, world, suffix, (".tif", ".tiff"))
        world.write_geotiff(path, np.require(values, requirements=["A", "E"]))


def _check(
    shape: tuple[int, ...], world: _native.World, suffix: str, suffixes: tuple[str, ...]
) -> None:
    if suffix not in suffixes:
        raise _native.Error(f"this is written as {suffixes[0]}, not as {suffix!r}")
    if shape != world.shape():
        raise _native.Error(f"it has the shape {shape}, and the map {world.shape()}")
