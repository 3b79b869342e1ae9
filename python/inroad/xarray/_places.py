"""Places as an analyst has them: cells, masks, shapes and tables of shapes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from numbers import Integral, Real
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from rasterio.features import rasterize
from rasterio.transform import Affine
from xarray import DataArray

from .._native import Error
from ._layout import Grid, Layout
from ._search import Sources
from ._tiling import Indices, Window

# Keeps a point that is on the side of a cell there, in spite of rounding.
_NUDGE = 1e-9


@dataclass(frozen=True)
class Outlines:
    """The cells and the shapes of some places, in columns and rows. A tile gets its own few."""

    points: Sources
    shapes: NDArray[np.object_]
    shape_labels: Indices
    mask_labels: tuple[int | None, ...]
    """That of each mask, or `None` for a raster of labels, which has -1 for none."""

    def near(self, window: Window) -> Outlines:
        """Those that may have a cell in a window."""
        ys, xs = self.points.ys, self.points.xs
        inside = (
            (window.top <= ys) & (ys < window.bottom) & (window.left <= xs) & (xs < window.right)
        )
        left, top, right, bottom = shapely.bounds(self.shapes).T
        meets = (top < window.bottom) & (bottom >= window.top)
        meets &= (left < window.right) & (right >= window.left)
        shapes, labels = self.shapes[meets], self.shape_labels[meets]
        return replace(self, points=self.points[inside], shapes=shapes, shape_labels=labels)

    def sources(self, window: Window, masks: Sequence[NDArray[Any]]) -> Sources:
        """The cells in a window, given the parts of the masks that lie there."""
        near = self.near(window)
        points = near.points
        parts = [Sources(points.ys - window.top, points.xs - window.left, points.labels)]
        for shape, label in zip(near.shapes, near.shape_labels, strict=True):
            ys, xs = _cells_of(shape, window)
            parts.append(Sources(ys, xs, np.full(len(ys), label)))
        for mask, label in zip(masks, self.mask_labels, strict=True):
            ys, xs = np.nonzero(mask >= 0 if label is None else mask)
            parts.append(
                Sources(ys, xs, mask[ys, xs] if label is None else np.full(len(ys), label))
            )
        return Sources.joined(parts)


class Places:
    """The places of one keyword. Each is labelled by its position, but in a raster of labels."""

    def __init__(self, key: str, given: Any, layout: Layout) -> None:
        self._key, self._layout = key, layout
        self._ids: Indices | None = None
        self._items: list[Any] = []
        masks: list[tuple[Grid, int | None]] = []
        if isinstance(given, DataArray) and given.dtype.kind in "iu":
            masks.append((self._raster_of_labels(given), None))
        else:
            self._items = self._rows(given) if hasattr(given, "to_crs") else _listed(given)
        cells, shapes = [], {}
        for label, item in enumerate(self._items):
            if isinstance(item, shapely.Geometry):
                shapes[label] = item
            elif _is_mask(item):
                masks.append((layout.grid(key, item), label))
            elif _is_pair(item, Integral):
                cells.append((*item, label))
            else:
                raise TypeError(f"`{key}`: {_advice(item)}")
        self.masks = [mask for mask, _ in masks]
        self.outlines = self._outlines(cells, shapes, tuple(label for _, label in masks))

    def ids(self, labels: Grid) -> Grid:
        """The ids of an array of labels. One of -1 stays so."""
        return labels if self._ids is None else np.append(self._ids, -1)[labels]

    def require(self, found: Iterable[Indices]) -> None:
        """Refuse the first place whose label is not among some."""
        labels = np.concatenate([np.empty(0, np.int64), *found])
        if len(missing := np.setdiff1d(np.arange(len(self._items)), labels)):
            item, (height, width) = self._items[missing[0]], self._layout.shape
            name = "the mask" if _is_mask(item) else f"{item!s:.80}"
            corners = [self._layout.transform @ corner for corner in ((0, 0), (width, height))]
            extent = " to ".join(f"({x:.10g}, {y:.10g})" for x, y in corners)
            raise Error(
                f"`{self._key}`: {name}, at position {missing[0]}, has no cell that can be walked: "
                f"it lies on cells without data, or off the raster, which has {width}x{height} "
                f"cells from {extent}"
            )
        if not len(labels):
            raise Error(f"`{self._key}` has no cell that can be walked")

    def _raster_of_labels(self, given: DataArray) -> Grid:
        """Its background is its cells without data, or if it has none, those of 0."""
        labels, no_data = self._layout.grid(self._key, given), given.rio.nodata
        has_data = labels != (np.nan if no_data is None else no_data)
        kinds = ~has_data, *(has_data & test for test in (labels == 0, labels > 0, labels < 0))
        missing, zero, positive, negative = np.asarray(np.stack([kind.any() for kind in kinds]))
        if negative:
            raise Error(f"`{self._key}` has negative ids: mark no data with `rio.write_nodata`")
        if missing and zero and positive:
            raise Error(
                f"`{self._key}` has cells without data, zeros and other numbers, so its zeros may "
                "be places or not: add 1 to its ids, or give the zeros the no-data value"
            )
        return np.where(has_data if missing else labels > 0, labels.astype(np.int64), -1)

    def _rows(self, table: Any) -> list[Any]:
        """The shapes of a GeoDataFrame or a GeoSeries, in the raster's system."""
        if table.crs is not None:
            if self._layout.crs is None:
                raise Error(
                    f"`{self._key}` has a reference system, and `raster` has none: "
                    "give it one with `rio.write_crs`"
                )
            table = table.geometry.to_crs(self._layout.crs)
        if table.index.dtype.kind in "iu" and (table.index >= 0).all():
            self._ids = table.index.to_numpy(np.int64)
        return [shapely.Point() if shape is None else shape for shape in table.geometry]

    def _outlines(
        self, cells: list[Any], shapes: dict[int, Any], mask_labels: tuple[int | None, ...]
    ) -> Outlines:
        parts, labels = self._in_cells(shapes)
        is_point = shapely.get_dimensions(parts) == 0
        positions = shapely.get_coordinates(parts[is_point]) + _NUDGE
        points = np.vstack(
            [np.reshape(cells, (-1, 3)), np.column_stack([positions, labels[is_point]])]
        )
        is_inside = ((points[:, :2] >= 0) & (points[:, :2] < self._layout.shape[::-1])).all(axis=1)
        xs, ys, point_labels = points[is_inside].astype(np.int64).T
        others = [part.boundary if self._is_thin(part) else part for part in parts[~is_point]]
        return Outlines(
            Sources(ys, xs, point_labels), np.array(others, object), labels[~is_point], mask_labels
        )

    def _is_thin(self, shape: Any) -> bool:
        """Whether it is a polygon that holds the centre of no cell."""
        # Any circle that is wider than the diagonal of a cell holds one.
        if not isinstance(shape, shapely.Polygon) or not shape.buffer(-0.75).is_empty:
            return False
        return not len(_cells_of(shape, Window(0, 0, *self._layout.shape))[0])

    def _in_cells(self, shapes: dict[int, Any]) -> tuple[NDArray[np.object_], Indices]:
        """The points, lines and polygons of some shapes in columns and rows, and their labels."""
        parts, labels = np.array([*shapes.values()], object), np.array([*shapes], np.int64)
        while (shapely.get_type_id(parts) >= shapely.GeometryType.MULTIPOINT).any():
            parts, owners = shapely.get_parts(parts, return_index=True)
            labels = labels[owners]
        is_placed = np.isfinite(shapely.bounds(parts)).all(axis=1)
        parts, labels = parts[is_placed], labels[is_placed]
        crs, transform = self._layout.crs, self._layout.transform
        turns = (0, -360, 360) if crs and crs.is_geographic else (0,)
        inverses = [~transform @ Affine.translation(turn, 0) for turn in turns]
        copies = [shapely.transform(parts, partial(_mapped, inverse)) for inverse in inverses]
        return np.concatenate(copies), np.tile(labels, len(turns))


def _mapped(transform: Affine, points: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.column_stack(transform @ (points[:, 0], points[:, 1]))


def _advice(item: Any) -> str:
    """What to say of something that is no place."""
    if _is_pair(item, Real):
        return f"a cell is a column and a row, not {item!r}; give coordinates as a shapely.Point"
    if isinstance(item, DataArray):
        return (
            f"a mask holds booleans, not {item.dtype}; compare it, as in `mask > 0`, "
            "or give one raster of whole numbers alone"
        )
    return (
        "it must be a cell, a mask, a shapely shape, a list of these or a GeoDataFrame, "
        f"not {item!r:.200}"
    )


def _listed(given: Any) -> list[Any]:
    is_list = isinstance(given, list | tuple | np.ndarray) and np.iterable(given)
    return list(given) if is_list and not (_is_mask(given) or _is_pair(given, Real)) else [given]


def _is_mask(item: Any) -> bool:
    return getattr(item, "ndim", 0) >= 2 and getattr(item, "dtype", None) == np.bool_


def _is_pair(item: Any, kind: type) -> bool:
    if not (isinstance(item, list | tuple | np.ndarray) and np.iterable(item) and len(item) == 2):
        return False
    return all(isinstance(number, kind) and not isinstance(number, bool) for number in item)


def _cells_of(shape: Any, window: Window) -> tuple[Indices, Indices]:
    """The cells of a window that a line touches, or whose centres are in a polygon."""
    left, top, right, bottom = (int(np.floor(bound)) for bound in shape.bounds)
    box = window.overlap(Window(top, left, bottom + 1, right + 1))
    if box is None:
        return np.empty(0, np.int64), np.empty(0, np.int64)
    is_line = not isinstance(shape, shapely.Polygon)
    transform = Affine.translation(box.left, box.top)
    burnt = rasterize([shape], box.shape, transform=transform, all_touched=is_line, dtype="uint8")
    ys, xs = np.nonzero(burnt)
    return ys + box.top - window.top, xs + box.left - window.left
