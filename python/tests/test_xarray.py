"""DataArrays in memory: their layouts, georeferences and places."""

import subprocess
import sys

import geopandas
import numpy as np
import pytest
import rasterio
import rioxarray
import shapely
from numpy.testing import assert_allclose, assert_array_equal
from rasters import FRAME, raster_of
from xarray import DataArray

import inroad
from inroad import Error
from inroad.xarray import allocation, corridor, field, world

COSTS = np.random.default_rng(1).uniform(1, 9, (6, 8))


def centre(x, y):
    return shapely.Point(FRAME @ (x + 0.5, y + 0.5))


def cells_of(place, raster):
    """The cells that a place stands for, in memory and by tiles alike."""
    whole, tiled = (field(each, start=place) == 0 for each in (raster, raster.chunk(3)))
    assert_array_equal(whole, tiled)
    return sorted(map(tuple, np.argwhere(whole.values)[:, ::-1].tolist()))


@pytest.mark.parametrize("keys", [{}, {"cell_size": "file"}, {"moves": "four"}])
def test_a_raster_has_the_defaults_of_its_file(keys, tmp_path):
    raster = raster_of(COSTS, FRAME @ FRAME.scale(1, 1.5))
    raster.rio.to_raster(tmp_path / "costs.tif")
    expected = inroad.World.read(tmp_path / "costs.tif", **keys).field((2, 1))
    assert_array_equal(field(raster, start=(2, 1), **keys), expected)


def test_an_array_with_no_georeference_has_the_defaults_of_other_maps():
    expected = inroad.World.from_costs(COSTS).field(goal=(2, 1))
    assert_array_equal(field(DataArray(COSTS), goal=(2, 1)), expected)


@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize(("dtype", "given", "kept"), [("int16", -1, -1), ("uint8", 255, -9999)])
def test_a_file_comes_back_with_its_place_and_no_data(masked, dtype, given, kept, tmp_path):
    costs = raster_of(np.array([[1, 3, given, 1]], dtype)).rio.write_nodata(given)
    costs.rio.to_raster(tmp_path / "costs.tif")
    with rioxarray.open_rasterio(tmp_path / "costs.tif", masked=masked) as raster:
        times = field(raster, start=(0, 0))
        assert times.dims == ("band", "y", "x")
        assert times.coords.identical(raster.coords)
    assert_array_equal(times, [[[0, 2, np.nan, np.nan]]])
    times.rio.to_raster(tmp_path / "times.tif")
    with rioxarray.open_rasterio(tmp_path / "times.tif") as saved:
        assert (saved.rio.crs, saved.rio.transform()) == ("EPSG:32611", FRAME)
        assert saved.rio.nodata == kept
        assert saved.values.tolist() == [[[0, 2, kept, kept]]]


def test_a_no_data_value_may_be_given():
    raster = raster_of(np.array([[1, 3, 3.4e38]], "float32"))
    assert_array_equal(field(raster, start=(0, 0), no_data=3.4e38), [[0, 2, np.nan]])


def test_a_scale_and_an_offset_apply():
    raster = raster_of(np.array([[100, 300]], "int16")).assign_attrs(
        scale_factor=0.01, add_offset=1
    )
    assert_allclose(field(raster, start=(0, 0)), [[0, 3]])


def test_the_order_of_dimensions_and_of_rows_does_not_matter():
    raster, start = raster_of(COSTS), centre(5, 1)
    expected = field(raster, start=start)
    assert field(raster.T, start=start).equals(expected.T)
    assert field(raster.T, start=(expected == 0).T.values).equals(expected.T)
    assert_allclose(field(raster.sortby("y"), start=start), expected.sortby("y"))
    assert_array_equal(field(raster.rename(x="lon", y="lat").T, start=start), expected.T)


def test_a_slice_lies_where_its_coordinates_say():
    part = raster_of(np.ones((6, 8)))[1::2, 2::2]
    assert field(part, start=centre(4, 1), cell_size="file")[0].values.tolist() == [60, 0, 60]


def test_a_rotated_raster_and_its_slices_lie_where_they_should(tmp_path):
    frame = FRAME @ FRAME.rotation(30)
    profile = {"width": 8, "height": 6, "count": 1, "dtype": "uint8", "crs": "EPSG:32611"}
    with rasterio.open(tmp_path / "rotated.tif", "w", transform=frame, **profile) as file:
        file.write(np.ones((1, 6, 8), "uint8"))
    start = shapely.Point(frame @ (4.5, 1.5))
    with rioxarray.open_rasterio(tmp_path / "rotated.tif") as raster:
        assert field(raster, start=start)[0, 1, 4] == 0
        assert_allclose(field(raster[0, 1::2, 2::2], start=start, cell_size="file")[0], [60, 0, 60])


def test_shapes_stand_for_their_cells():
    raster = raster_of(COSTS)
    assert cells_of(centre(7, 5), raster) == [(7, 5)]
    assert cells_of(shapely.Point(FRAME @ (3, 3)), raster) == [(3, 3)]
    assert cells_of(centre(2, 2).union(centre(4, 0)), raster) == [(2, 2), (4, 0)]
    line = shapely.LineString([centre(1, 2), centre(4, 3)]).offset_curve(1)
    assert cells_of(line, raster) == [(1, 2), (2, 2), (3, 2), (3, 3), (4, 3)]
    assert cells_of(centre(3, 2).buffer(31), raster) == [(2, 2), (3, 1), (3, 2), (3, 3), (4, 2)]
    between_centres = shapely.Point(FRAME @ (3, 1.5)).buffer(5)
    assert cells_of(between_centres, raster) == [(2, 1), (3, 1)]


def test_cells_and_masks_are_places():
    raster, mask = raster_of(COSTS), COSTS[4, 1] == COSTS
    for place in (1, 4), [1, 4], [(1, 4)], np.array([[1, 4]]), mask, raster == COSTS[4, 1]:
        assert cells_of(place, raster) == [(1, 4)]
    assert cells_of([mask, (0, 0), centre(7, 0)], raster) == [(0, 0), (1, 4), (7, 0)]


@pytest.mark.parametrize("chunks", [None, 2])
def test_an_allocation_has_the_ids_of_its_places(chunks):
    raster = raster_of(np.array([[1, 1, 1, 1, np.nan, 1]]))
    raster = raster.chunk(chunks) if chunks else raster
    sites = geopandas.GeoDataFrame(geometry=[centre(3, 0), centre(0, 0)], crs=32611, index=[70, 8])
    zones = raster_of(np.array([[8, 0, 0, 70, 0, 0]]))
    for place in sites, sites.to_crs(4326).geometry, zones, zones.rio.write_nodata(0):
        assert allocation(raster, place).values.tolist() == [[8, 8, 70, 70, -1, -1]]
    for place in [(3, 0), (0, 0)], sites.set_axis(["mill", "farm"]):
        nearest = allocation(raster, goal=place)
        assert (nearest.values.tolist(), nearest.rio.nodata) == ([[1, 1, 0, 0, -1, -1]], -1)


def test_a_corridor_is_that_of_the_world():
    raster = raster_of(COSTS)
    expected = world(raster).corridor((0, 0), (7, 5))
    assert_array_equal(corridor(raster, (0, 0), centre(7, 5)), expected)
    narrow = corridor(raster, (0, 0), (7, 5), slack=0.1)
    assert_array_equal(narrow.notnull(), expected <= 1.1 * expected.min())


def test_the_world_of_a_raster_lies_where_it_does():
    made = world(raster_of(COSTS))
    assert made.georeference == inroad.Georeference(tuple(FRAME)[:6], "EPSG:32611")
    assert made.route((0, 0), f"@{centre(3, 2).x},{centre(3, 2).y}").end == (3, 2)


@pytest.mark.parametrize("chunks", [None, 3])
@pytest.mark.parametrize(
    ("keys", "kind", "words"),
    [
        ({"start": [(1, 1), (8, 0)]}, Error, r"\(8, 0\), at position 1, has no cell"),
        ({"start": [(1, 1), centre(0, 0)]}, Error, "POINT .* cells without data"),
        ({"goal": shapely.Point(-117, 36)}, Error, r"8x6 cells from \(500000, 4000000\)"),
        ({"start": []}, Error, "`start` has no cell"),
        ({"start": (500015.0, 3999985.0)}, TypeError, "shapely.Point"),
        ({"start": "S"}, TypeError, "must be a cell, a mask"),
        ({"start": raster_of(COSTS)}, TypeError, "a mask holds booleans"),
        ({"start": np.ones((8, 6), bool)}, Error, r"the shape \(8, 6\)"),
        (
            {"start": raster_of(COSTS > 0, FRAME @ FRAME.translation(1, 0))},
            Error,
            "reproject_match",
        ),
        ({"start": raster_of(np.arange(48).reshape(6, 8)).rio.write_nodata(5)}, Error, "its zeros"),
        ({}, TypeError, "either `start` or `goal`"),
        ({"start": (1, 1), "mooves": "four"}, TypeError, "`mooves`"),
        ({"start": (1, 1), "moves": "five"}, Error, "five"),
        ({"start": (1, 1), "max_time": -1}, Error, "max_time"),
    ],
)
def test_bad_places_and_keys_are_refused(chunks, keys, kind, words):
    raster = raster_of(np.where(COSTS[0, 0] == COSTS, np.nan, COSTS))
    with pytest.raises(kind, match=words):
        field(raster.chunk(chunks) if chunks else raster, **keys)


@pytest.mark.parametrize(
    ("raster", "kind", "words"),
    [
        (COSTS, TypeError, "must be an xarray.DataArray"),
        (DataArray([1, 2]), Error, "rows and columns"),
        (raster_of(COSTS).expand_dims(band=3), Error, "3 layers along `band`"),
        (raster_of(COSTS).isel(x=[0, 1, 5]), Error, "`x` of `raster` are not evenly spaced"),
        (raster_of(COSTS).astype(complex), TypeError, "real numbers"),
        (raster_of(COSTS * 1e38), Error, "`no_data`"),
    ],
)
def test_bad_rasters_are_refused(raster, kind, words):
    with pytest.raises(kind, match=words):
        field(raster, start=(0, 0))


def test_the_package_itself_imports_none_of_this():
    code = "import inroad, sys; assert not {'xarray', 'dask', 'shapely'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-c", code], check=True)
