"""Between DataArrays and plain arrays that are indexed `[y, x]`."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any, TypeAlias

import numpy as np
import rioxarray  # noqa: F401 (It adds the accessor `rio`.)
from rasterio.crs import CRS
from rasterio.transform import Affine
from xarray import DataArray

from .._native import Error

Grid: TypeAlias = Any
"""An array of NumPy or of Dask, with a value for each cell."""

_X_NAMES = {"x", "lon", "long", "longitude", "easting", "column", "col"}
_Y_NAMES = {"y", "lat", "latitude", "northing", "row"}
# The share of a cell by which a coordinate may be off, as those of 32 bits are.
_SLACK = 0.02
# What the command writes for a cell without a value.
_NO_DATA = -9999.0


class Layout:
    """The dimensions of a raster, and where it lies."""

    def __init__(self, raster: DataArray) -> None:
        if not isinstance(raster, DataArray):
            raise TypeError(f"`raster` must be an xarray.DataArray, not {type(raster).__name__}")
        if raster.ndim < 2 or raster.size == 0:
            raise Error(f"`raster` must have rows and columns, not the sizes {dict(raster.sizes)}")
        self._raster = raster
        self._y, self._x = _spatial_dimensions(raster)
        self.shape = raster.sizes[self._y], raster.sizes[self._x]
        self.crs = raster.rio.crs or (CRS.from_epsg(4326) if self._has_longitudes() else None)
        self.transform = self._transform()

    @property
    def has_georeference(self) -> bool:
        return self.crs is not None or self.transform != Affine.identity()

    def _has_longitudes(self) -> bool:
        """Whether it says so as a NetCDF file does, which seldom names a reference system."""
        if self._x not in self._raster.coords:
            return False
        units = str(self._raster[self._x].attrs.get("units", ""))
        return str(self._x).lower().startswith("lon") or units.startswith("degree")

    def _transform(self) -> Affine:
        """The transform that is stored, unless slicing or coarsening has left it behind."""
        mapping = self._raster.coords.get(self._raster.rio.grid_mapping)
        text = None if mapping is None else mapping.attrs.get("GeoTransform")
        stored = Affine.from_gdal(*map(float, text.split())) if text else None
        if self._x not in self._raster.coords or self._y not in self._raster.coords:
            return self._rotated(stored) if stored else Affine.identity()
        if stored and (stored.b or stored.d):
            raise Error("`raster` has a rotated transform, and coordinates that are not rotated")
        across = self._axis(self._x, stored and (stored.a, stored.c))
        down = self._axis(self._y, stored and (stored.e, stored.f))
        # Cells are taken to be square if one row or column is all that there is to go by.
        width = across[0] or abs(down[0]) or 1.0
        height = down[0] or -abs(width)
        left = across[1] if across[0] else across[1] - width / 2
        top = down[1] if down[0] else down[1] - height / 2
        return Affine(width, 0, left, 0, height, top)

    def _rotated(self, stored: Affine) -> Affine:
        """A rotated raster has the coordinates of each cell, as `xc` and `yc`."""
        coords, (height, width) = self._raster.coords, self.shape
        if "xc" not in coords or "yc" not in coords:
            return stored
        xs, ys = (coords[name].transpose(self._y, self._x).to_numpy() for name in ("xc", "yc"))
        columns, rows = ~stored @ (xs[[0, -1], [0, -1]], ys[[0, -1], [0, -1]])
        steps = (
            round(float(last - first) / (count - 1)) if count > 1 else 1
            for (first, last), count in ((columns, width), (rows, height))
        )
        first = Affine.translation(columns[0], rows[0])
        return stored @ first @ Affine.scale(*steps) @ Affine.translation(-0.5, -0.5)

    def _axis(self, name: Hashable, stored: tuple[float, float] | None) -> tuple[float, float]:
        """The step along a dimension and its first edge, or else 0 and its only centre."""
        if self._raster[name].dtype.kind not in "iuf":
            raise Error(f"the coordinates `{name}` of `raster` must be numbers")
        centres = self._raster[name].to_numpy().astype(np.float64)
        step = float(centres[-1] - centres[0]) / max(len(centres) - 1, 1)
        candidates = [stored, (stored[0], centres[0] - stored[0] / 2)] if stored else []
        for size, edge in [*candidates, (step, centres[0] - step / 2)]:
            regular = edge + size * (np.arange(len(centres)) + 0.5)
            is_possible = size != 0 or len(centres) == 1
            if is_possible and np.abs(centres - regular).max() <= _SLACK * abs(size):
                return size, float(edge)
        raise Error(
            f"the coordinates `{name}` of `raster` are not evenly spaced: "
            "sort them with `sortby`, or resample it with `interp` or `rio.reproject`"
        )

    def grid(self, key: str, given: Any) -> Grid:
        """The cells of an array that must lie as the raster does."""
        if not isinstance(given, DataArray):
            given = self._label(key, given)
        y, x = _spatial_dimensions(given) if given.ndim >= 2 else (None, None)
        if (given.sizes.get(y), given.sizes.get(x)) != self.shape or not self._is_aligned(given):
            raise Error(
                f"`{key}` does not have the cells of `raster`: use `rio.reproject_match(raster)`"
            )
        others = {name: size for name, size in given.sizes.items() if name not in (y, x)}
        for name, size in others.items():
            if size != 1:
                raise Error(f"`{key}` has {size} layers along `{name}`: pick one with `isel`")
        return given.isel(dict.fromkeys(others, 0)).transpose(y, x).data

    def _label(self, key: str, given: Any) -> DataArray:
        """A plain array, which has the raster's dimensions or its two spatial ones."""
        if np.ma.isMaskedArray(given) and given.dtype.kind == "b":
            given = given.filled(False)
        array, raster = DataArray(given), self._raster
        names = [name for name in raster.dims if array.ndim != 2 or name in (self._y, self._x)]
        if array.shape != (shape := tuple(raster.sizes[name] for name in names)):
            raise Error(f"`{key}` has the shape {array.shape}, and `raster` has {shape}")
        spatial = {self._y: "y", self._x: "x"}
        return DataArray(array.data, dims=[spatial.get(name, name) for name in names])

    def _is_aligned(self, given: DataArray) -> bool:
        if self.crs and given.rio.crs and given.rio.crs != self.crs:
            return False
        steps = abs(self.transform.e), abs(self.transform.a)
        axes = zip(_spatial_dimensions(given), (self._y, self._x), steps, strict=True)
        return all(
            np.allclose(given[name], self._raster[own], rtol=0, atol=_SLACK * step)
            for name, own, step in axes
            if name in given.coords and own in self._raster.coords
        )

    def numbers(self, key: str, given: Any, no_data: float | None = None) -> Grid:
        """The floats that the cells of an array stand for, and NaN where it has no data."""
        stored = self.grid(key, given)
        if stored.dtype.kind not in "biuf":
            raise TypeError(f"`{key}` must hold real numbers or booleans, not {stored.dtype!r}")
        is_narrow = np.can_cast(stored.dtype, np.float32)
        values = stored.astype(np.float32 if is_narrow else np.float64, copy=False)
        if stored.dtype.kind == "b":
            return np.where(stored, values, np.nan)
        if not isinstance(given, DataArray):
            return values
        for mark in given.rio.nodata, no_data:
            if mark is not None and not np.isnan(mark):
                values = np.where(stored == float(mark), np.nan, values)
        scale, offset = given.attrs.get("scale_factor", 1), given.attrs.get("add_offset", 0)
        return values if (scale, offset) == (1, 0) else values.astype(np.float64) * scale + offset

    def times(self, name: str, values: Grid) -> DataArray:
        """The raster of a field, which has NaN for no data. Its file gets a number for that."""
        own = self._raster.rio.encoded_nodata or self._raster.rio.nodata
        # A value such as 0 or 255 could also be a time.
        no_data = own if own is not None and own < 0 else _NO_DATA
        result: DataArray = self._like(name, values).rio.write_nodata(
            no_data, encoded=True, inplace=True
        )
        return result

    def labels(self, name: str, labels: Grid) -> DataArray:
        """The raster of an allocation, which has -1 for no data."""
        result: DataArray = self._like(name, labels).rio.write_nodata(-1, inplace=True)
        return result

    def _like(self, name: str, grid: Grid) -> DataArray:
        raster = self._raster
        others = [other for other in raster.dims if other not in (self._y, self._x)]
        plain = DataArray(grid, dims=(self._y, self._x), name=name).expand_dims(others)
        result = plain.transpose(*raster.dims).assign_coords(raster.coords)
        if (mapping := raster.rio.grid_mapping) in raster.coords:
            result.encoding["grid_mapping"] = mapping
        if self.crs and not result.rio.crs:
            result.rio.write_crs(self.crs, inplace=True)
        return result.rio.set_spatial_dims(self._x, self._y, inplace=True)  # type: ignore[no-any-return]


def _spatial_dimensions(array: DataArray) -> tuple[Hashable, Hashable]:
    """The dimensions of its rows and of its columns: by their names, or else the last two."""

    def find(names: set[str], axis: str) -> Hashable | None:
        for name in array.dims:
            if str(name).lower() in names or array[name].attrs.get("axis") == axis:
                return name
        return None

    y, x = find(_Y_NAMES, "Y"), find(_X_NAMES, "X")
    return (array.dims[-2], array.dims[-1]) if y is None or x is None else (y, x)
