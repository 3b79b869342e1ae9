"""Rasters for the tests of `inroad.xarray`."""

import numpy as np
import rioxarray  # noqa: F401
from rasterio.transform import Affine
from xarray import DataArray

FRAME = Affine(30, 0, 500_000, 0, -30, 4_000_000)


def raster_of(values, transform=FRAME, crs="EPSG:32611"):
    height, width = values.shape
    coords = {
        "y": transform.f + transform.e * (np.arange(height) + 0.5),
        "x": transform.c + transform.a * (np.arange(width) + 0.5),
    }
    raster = DataArray(values, coords).rio.write_transform(transform)
    return raster.rio.write_crs(crs) if crs else raster
