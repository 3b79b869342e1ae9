"""Real terrain of any size, from the elevation model that Matplotlib ships."""

from pathlib import Path

import numpy as np
import rasterio
from matplotlib import cbook
from numpy.typing import NDArray
from scipy.ndimage import zoom

Costs = NDArray[np.float32]

CELL = 30


def mirrored(costs: NDArray[np.floating], size: int) -> Costs:
    """Repeat a raster in mirror images, so that it keeps its grain and has no seams."""
    part = costs[:size, :size].astype(np.float32)
    return np.pad(part, [(0, size - length) for length in part.shape], mode="symmetric")


def elevation() -> NDArray[np.float64]:
    """Its cells of 90 m, refined to 30 m."""
    with np.load(cbook.get_sample_data("jacksboro_fault_dem.npz", asfileobj=False)) as model:
        return np.asarray(zoom(model["elevation"].astype(np.float64), 3))


def slope_costs(size: int) -> Costs:
    """The seconds to walk a metre by Tobler's function."""
    slope = np.hypot(*np.gradient(elevation(), CELL))
    return mirrored(0.6 * np.exp(3.5 * (slope + 0.05)), size)


def write_geotiff(path: Path, values: Costs) -> None:
    """Write a raster whose top left corner is at 0, 0."""
    height, width = values.shape
    where = {"crs": "EPSG:3857", "transform": rasterio.Affine.scale(CELL, -CELL)}
    with rasterio.open(
        path, "w", width=width, height=height, count=1, dtype=values.dtype, tiled=True, **where
    ) as file:
        file.write(values, 1)
