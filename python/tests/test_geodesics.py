"""On a raster in degrees, each move is as long as pyproj's geodesic."""

import itertools

import numpy as np
import pyproj
import pytest
import shapely
from numpy.testing import assert_allclose
from rasterio.transform import Affine
from rasters import raster_of
from scipy.sparse.csgraph import dijkstra

from inroad.xarray import field

# The squares of the lengths of the moves, in cells.
SQUARES = {"four": {1}, "octile": {1, 2}, "sixteen": {1, 2, 5}}
GLOBE = Affine(20, 0, 0, 0, -20, 80)


def by_pyproj(raster, moves, start, wraps):
    """The metres from a cell over open ground, by SciPy's search of pyproj's lengths."""
    ellipsoid, (height, width) = pyproj.CRS(raster.rio.crs).get_geod(), raster.shape
    longitudes, latitudes = raster.x.values, raster.y.values
    lengths = np.zeros((height, width, height, width))
    steps = [
        (dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if dx**2 + dy**2 in SQUARES[moves]
    ]
    for y, x, (dx, dy) in itertools.product(range(height), range(width), steps):
        to_y, to_x = y + dy, (x + dx) % width if wraps else x + dx
        if 0 <= to_y < height and 0 <= to_x < width:
            ends = longitudes[x], latitudes[y], longitudes[to_x], latitudes[to_y]
            lengths[y, x, to_y, to_x] = ellipsoid.inv(*ends)[2]
    graph = lengths.reshape(raster.size, -1)
    return dijkstra(graph, indices=start[1] * width + start[0]).reshape(raster.shape)


@pytest.mark.parametrize("moves", SQUARES)
@pytest.mark.parametrize(
    ("transform", "crs"),
    [
        (Affine(1 / 3600, 0, 8, 0, -1 / 3600, 47), "EPSG:4326"),
        (Affine(0.5, 0, 175, 0, 0.25, -62), "EPSG:4326"),
        (Affine(2, 0, -100, 0, -1, 90), "EPSG:4267"),
        (Affine(1, 0, 20, 0, -1, 4), "+proj=longlat +R=1737400"),
        (GLOBE, "EPSG:4326"),
    ],
    ids=["seconds", "south up over the date line", "clarke to the pole", "moon", "globe"],
)
def test_lengths_are_geodesics(transform, crs, moves):
    raster, start = raster_of(np.ones((8, 18)), transform, crs), (1, 5)
    expected = by_pyproj(raster, moves, start, wraps=transform is GLOBE)
    for each in raster, raster.chunk(5), raster.chunk(y=3), raster.chunk(x=17):
        assert_allclose(field(each, start=start, moves=moves), expected, rtol=1e-9)


def test_a_longitude_counts_in_either_convention():
    raster = raster_of(np.ones((8, 18)), GLOBE, "EPSG:4326")
    for west in shapely.Point(-70, 10), shapely.Point(-70, 10).buffer(5):
        assert field(raster, start=west).sel(x=290, y=10) == 0


def test_a_globe_of_plain_cells_has_two_edges_also_by_tiles():
    raster = raster_of(np.ones((8, 18)), GLOBE, "EPSG:4326")
    tiled = field(raster.chunk(5), start=(0, 0), cell_size=1)
    assert_allclose(tiled, field(raster, start=(0, 0), cell_size=1))
    assert tiled[0, 17] == 17
