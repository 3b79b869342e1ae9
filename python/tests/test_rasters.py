"""GeoTIFF and map coordinates, against GDAL and scikit-image."""

import json
import os
import pickle
import subprocess
import sys
import warnings
from pathlib import Path

import numpy as np
import pyogrio
import pytest
import rasterio
from rasterio.crs import CRS
from rasterio.features import rasterize
from rasterio.transform import Affine, xy
from rasterio.warp import transform as reproject
from rasterio.warp import transform_geom
from skimage.graph import MCP_Geometric

import inroad
from inroad import World

UTM = Affine(30, 0, 700000, 0, -30, 4069000)
ROTATED = Affine(24, -18, 700000, -18, -24, 4069000)
GEOMETRIC = {"step_time": "mean", "moves": "octile", "cut_corners": "always"}
ALBERS = "+proj=aea +lat_0=23 +lon_0=-96 +lat_1=29.5 +lat_2=45.5 +x_0=1000 +datum=WGS84"
DTYPES = [f"{kind}{bits}" for kind in ("uint", "int") for bits in (8, 16, 32, 64)]
# A folder of rasters from other programs, which are not part of the repository.
REAL = sorted(Path(os.environ.get("INROAD_RASTERS", "none")).glob("*.tif"))


@pytest.fixture(autouse=True)
def _scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def costs(dtype="float32", bands=1):
    return np.random.default_rng(1).uniform(1, 100, (bands, 37, 53)).astype(dtype)


def write(values, name="in.tif", **options):
    count, height, width = values.shape
    shape = {"count": count, "height": height, "width": width, "dtype": values.dtype}
    with rasterio.open(name, "w", **shape, **{"transform": UTM, "crs": 32611, **options}) as file:
        file.write(values)
    return name


def run(*args):
    command = [sys.executable, "-m", "inroad", *args]
    return subprocess.run(command, capture_output=True, text=True)


def assert_reads_as_rasterio(path, band=1):
    world = World.read(path, band=band)
    with rasterio.open(path) as file:
        stored = file.read(band, masked=True).astype(float)
        expected = (stored * file.scales[band - 1] + file.offsets[band - 1]).filled(np.inf)
        np.testing.assert_allclose(world.georeference.transform, file.transform[:6], rtol=1e-14)
    np.testing.assert_array_equal(world.costs(), np.where(expected >= 0, expected, np.inf))
    return world


def assert_same_place(one, other):
    with rasterio.open(one) as one, rasterio.open(other) as other:
        assert (one.transform, one.crs, one.shape) == (other.transform, other.crs, other.shape)


def assert_lines_lie_at(path, crs, point):
    """GDAL takes the first point of the file to the same spot on Earth as `point`."""
    geometry = json.loads(Path(path).read_text())["features"][0]["geometry"]
    x, y = geometry["coordinates"][0]
    found = reproject(CRS.from_user_input(pyogrio.read_info(path)["crs"]), "EPSG:4326", [x], [y])
    np.testing.assert_allclose(found, reproject(crs, "EPSG:4326", *zip(point)), atol=1e-8)


def test_the_command_gives_the_values_of_scikit_image_where_the_input_lies():
    values = costs()
    values[0, 5:30, 20] = -9999
    write(values, nodata=-9999, compress="deflate", predictor=3, tiled=True)
    ran = run("field", "in.tif", "--start", "@700945,4068155", "-o", "out.tif")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert_same_place("in.tif", "out.tif")
    with rasterio.open("out.tif") as out:
        found, start = out.read(1, masked=True), out.index(700945, 4068155)
    expected, _ = MCP_Geometric(values[0].astype(float)).find_costs([start])
    assert found.mask.sum() == 25
    np.testing.assert_allclose(found.filled(np.inf), expected, rtol=1e-12)


def test_the_cell_size_of_the_file_is_used_on_request():
    write(costs("float64"), transform=Affine(30, 0, 0, 0, -20, 0))
    assert World.read("in.tif").cell_size == (1, 20 / 30)
    field = World.read("in.tif", cell_size="file").field("@45,-10")
    expected, _ = MCP_Geometric(costs("float64")[0], sampling=(20, 30)).find_costs([(0, 1)])
    np.testing.assert_allclose(field, expected, rtol=1e-12)

    write(costs(), transform=Affine(0.01, 0, 10, 0, -0.01, 50), crs=4326)
    in_metres = World.read("in.tif")
    assert in_metres == World.read("in.tif", cell_size="file")
    assert in_metres != World.read("in.tif", cell_size=1)
    assert World.read("in.tif", cell_size=(700, 1100)).cell_size == (700, 1100)
    np.save("bare.npy", costs()[0])
    with pytest.raises(inroad.Error, match="no georeference"):
        World.read("bare.npy", cell_size="file")


@pytest.mark.parametrize("dtype", [*DTYPES, "float32", "float64"])
@pytest.mark.parametrize("compress", ["none", "deflate", "lzw", "packbits", "zstd"])
def test_every_type_compression_predictor_and_layout(dtype, compress):
    tiles = {"tiled": True, "blockxsize": 16, "blockysize": 32}
    layouts = [
        {"blockysize": 5},
        {**tiles, "bigtiff": "yes", "interleave": "band"},
        {**tiles, "endianness": "big", "interleave": "pixel"},
    ]
    predictors = 1 if compress in ("none", "packbits") else 3 if "float" in dtype else 2
    for layout in layouts:
        for predictor in range(1, predictors + 1):
            options = {"compress": compress, "predictor": predictor, "nodata": 7, **layout}
            assert_reads_as_rasterio(write(costs(dtype, bands=3), **options), band=2)


@pytest.mark.parametrize(
    ("values", "options"),
    [
        (costs("uint8") % 2, {"nbits": 1, "nodata": 0}),
        (costs("uint8") % 16, {"nbits": 4, "tiled": True, "blockxsize": 16, "blockysize": 16}),
        (costs(), {"nbits": 16}),
        (costs("uint8"), {"photometric": "miniswhite"}),
        (costs("uint8"), {"photometric": "palette"}),
        (costs("uint8", bands=2) // 9, {"alpha": "yes"}),
        (costs(), {"driver": "COG", "blocksize": 16, "compress": "zstd"}),
        (costs(), {"transform": ROTATED}),
        (costs(), {"transform": Affine(2, 0, 5, 0, 3, 7)}),
        (np.where(costs() > 50, np.nan, costs()), {"nodata": np.nan}),
        (np.where(costs() > 50, np.float32(3.4e38), costs()), {"nodata": 3.4e38}),
        (costs() * (np.arange(37) > 9)[:, None], {"sparse_ok": True, "blockysize": 4}),
        (costs() * (np.arange(37) > 9)[:, None], {"sparse_ok": True, "blockysize": 4, "nodata": 0}),
    ],
)
def test_other_kinds_of_file_are_read_and_written_back(values, options):
    assert_reads_as_rasterio(write(values, **options)).save("out.tif")
    assert_same_place("in.tif", "out.tif")
    assert World.read("out.tif") == World.read("in.tif")


def test_gdal_reads_strips_that_are_compressed_and_strips_that_are_stored():
    values = np.random.default_rng(4).uniform(1, 9, (300, 400))
    values[100:250] = 7
    World.read(write(values[None])).export(values, "out.tif")
    with rasterio.open("out.tif") as out:
        np.testing.assert_array_equal(out.read(1), values)
    assert Path("out.tif").stat().st_size < 0.6 * values.nbytes


def test_a_mask_and_coordinates_of_centres():
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True), rasterio.open(write(costs()), "r+") as file:
        file.write_mask(costs()[0] > 30)
        file.update_tags(AREA_OR_POINT="Point")
    world = assert_reads_as_rasterio("in.tif")
    assert np.isinf(world.costs()).any()
    world.export(world.costs(), "out.tif")
    assert_same_place("in.tif", "out.tif")


def test_a_scale_and_the_aux_xml_file_apply_as_in_gdal():
    with rasterio.open(write(costs("uint8", bands=2), nodata=7), "r+") as file:
        file.scales, file.offsets = [0.1, 3], [2, 0.5]
    assert_reads_as_rasterio("in.tif", band=2)
    Path("in.tif.aux.xml").write_text(
        "<PAMDataset><SRS>EPSG:32612</SRS><GeoTransform>5, 2, 0, 9, 0, -3</GeoTransform>"
        '<PAMRasterBand band="2"><NoDataValue>8</NoDataValue><Scale>4</Scale></PAMRasterBand>'
        "</PAMDataset>"
    )
    for band in (1, 2):
        assert assert_reads_as_rasterio("in.tif", band).georeference.crs == "EPSG:32612"


def test_what_a_baseline_tiff_keeps_beside_it_is_read():
    write(costs(), profile="baseline", nodata=costs()[0, 0, 0])
    assert Path("in.tif.aux.xml").exists()
    assert assert_reads_as_rasterio("in.tif").georeference.crs == "EPSG:32611"


@pytest.mark.parametrize(
    ("values", "options", "band", "cause"),
    [
        (costs("complex64"), {}, 1, "complex"),
        (costs("uint8"), {"compress": "jpeg"}, 1, "JPEG"),
        (costs(), {"compress": "lerc"}, 1, "LERC"),
        (costs("uint16"), {"nbits": 12}, 1, "12 bits"),
        (costs(), {}, 2, "no band 2"),
        (costs(bands=3), {}, None, "3 bands"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(values, options, band, cause):
    with pytest.raises(inroad.Error, match=cause):
        World.read(write(values, **options), band=band)


@pytest.mark.parametrize("compress", ["none", "lzw", "zstd"])
def test_a_damaged_file_is_refused_or_read_and_never_crashes(compress):
    whole = Path(write(costs("uint8")[:, :4, :5], compress=compress)).read_bytes()
    changed = (whole[:at] + b"\xff" + whole[at + 1 :] for at in range(len(whole)))
    refused = 0
    for damaged in [*changed, *(whole[:end] for end in range(4, len(whole), 7))]:
        Path("bad.tif").write_bytes(damaged)
        try:
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                World.read("bad.tif")
        except inroad.Error:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize("path", REAL, ids=lambda path: path.name)
def test_real_rasters(path):
    world = assert_reads_as_rasterio(path)
    world.export(world.costs(), "out.tif")
    assert_same_place(path, "out.tif")
    if world.georeference.crs:
        cell = world.cells_of("floor")[0]
        world.export(world.route(cell, cell), "out.geojson")
        with rasterio.open(path) as file:
            assert_lines_lie_at("out.geojson", file.crs, file.xy(*cell[::-1]))


@pytest.mark.parametrize("transform", [UTM, ROTATED])
def test_a_point_is_in_the_cell_that_rasterio_says(transform):
    world = World.read(write(costs(), transform=transform))
    for column, row in np.random.default_rng(2).uniform(0, 37, (50, 2)):
        x, y = xy(transform, row, column, offset="ul")
        assert world.cells_of(f"@{x},{y}").tolist() == [[int(column), int(row)]]
    np.testing.assert_allclose(world.georeference.centres((3, 4)), xy(transform, 4, 3))


def test_a_point_off_the_raster_gives_its_extent():
    ran = run("route", write(costs()), "--start", "@4068155,700945", "--goal", "0,0")
    assert ran.returncode == 2
    assert "--start" in ran.stderr and "x comes first" in ran.stderr
    assert "x from 700000 to 701590 and y from 4067890 to 4069000" in ran.stderr


def test_an_ascii_raster_has_map_coordinates_and_its_reference_system():
    write(costs(), "in.asc", driver="AAIGrid", transform=Affine(30, 0, 700000, 0, -20, 4069000))
    assert "dy" in Path("in.asc").read_text()
    world = World.read("in.asc", cell_size="file")
    assert world.cell_size == (30, 20)
    world.export(world.route("@700045,4068950", (9, 9)), "out.geojson")
    assert_lines_lie_at("out.geojson", "EPSG:32611", (700045, 4068950))
    world.save("out.tif")
    with rasterio.open("out.tif") as out:
        assert (out.transform[:6], out.crs.to_epsg()) == (world.georeference.transform, 32611)
    World.read("out.tif").save("out.asc")
    assert World.read("out.asc").georeference.transform == world.georeference.transform


@pytest.mark.parametrize(
    "crs",
    [
        "EPSG:32611",
        ALBERS,
        "+proj=lcc +lat_0=39 +lon_0=-96 +lat_1=33 +lat_2=45 +x_0=900 +datum=NAD83 +units=us-ft",
        "+proj=tmerc +lon_0=11 +k=0.9999 +x_0=500000 +ellps=bessel +towgs84=598,74,418",
        "+proj=laea +lat_0=52 +lon_0=10 +x_0=4321000 +y_0=3210000 +ellps=GRS80",
    ],
)
def test_gdal_places_a_route(crs):
    world = World.read(write(costs(), crs=crs))
    world.export(world.route((1, 2), (9, 9)), "out.geojson")
    assert_lines_lie_at("out.geojson", crs, xy(UTM, 2, 1))


def test_a_datum_with_no_known_shift_keeps_its_coordinates_or_is_refused():
    crs = "+proj=utm +zone=33 +south +ellps=intl"
    route = ("route", write(costs(), crs=crs), "--start", "1,2", "--goal", "9,9", "-o", "a.geojson")
    assert "--crs raster" in run(*route).stderr and not Path("a.geojson").exists()
    assert run(*route, "--crs", "raster").returncode == 0
    assert_lines_lie_at("a.geojson", crs, xy(UTM, 2, 1))


@pytest.mark.parametrize("kind", ["Polygon", "MultiLineString"])
def test_a_shape_in_degrees_has_the_cells_that_gdal_burns(kind):
    world, random = World.read(write(costs(), transform=ROTATED)), np.random.default_rng(3)
    for _ in range(30):
        corners = [xy(ROTATED, *corner) for corner in random.uniform(-5, 50, (6, 2))]
        shape = {"type": kind, "coordinates": [[*corners, corners[0]]]}
        Path("a.geojson").write_text(json.dumps(transform_geom(32611, 4326, shape)))
        burnt = rasterize([shape], world.shape, transform=ROTATED, all_touched=kind != "Polygon")
        assert world.cells_of("@a.geojson").tolist() == np.argwhere(burnt)[:, ::-1].tolist()


def test_the_analyses_take_points_and_write_for_a_gis():
    write(costs())
    Path("sites.csv").write_text("name,X,Y\na,700945,4068155\nb,700015,4068985\nc,701500,4068900\n")
    world = World.read("in.tif")
    cells = [(31, 28), (0, 0), (50, 3)]
    commands = {
        "corridor --start @700945,4068155 --goal 0,0 -o out.tif": world.corridor(*cells[:2]),
        "field --start @sites.csv --allocation --allocation-output out.tif": (
            world.field(cells, allocation=True).allocation
        ),
        "field --source @700945,4068155=5 -o out.tif": world.field(cells[0]) + 5,
    }
    for command, expected in commands.items():
        assert run(*command.split(), "in.tif").returncode == 0
        assert_same_place("in.tif", "out.tif")
        with rasterio.open("out.tif") as out:
            np.testing.assert_allclose(out.read(1), expected, rtol=1e-12)
    np.testing.assert_array_equal(world.matrix("@sites.csv").values, world.matrix(cells).values)

    assert run("connect", "in.tif", "--join", "@sites.csv", "-o", "a.geojson").stderr == ""
    (feature,) = json.loads(Path("a.geojson").read_text())["features"]
    network = world.connect(cells)
    assert feature["properties"] == {"status": "optimal", "effort": 0, "time": network.time}
    lines = feature["geometry"]["coordinates"]
    assert (len(lines), sum(len(line) - 1 for line in lines)) == (3, len(network.edges))
    assert pyogrio.read_info("a.geojson")["crs"] == "EPSG:4326"


def test_a_network_pays_for_its_edges():
    world = World.from_costs([[1, 3, 5], [-1, -1, 1]], **GEOMETRIC)
    network = world.connect([(0, 0), (2, 1)])
    assert network.edges.tolist() == [[[0, 0], [1, 0]], [[1, 0], [2, 1]]]
    assert network.time == pytest.approx(2 + 2 * 2**0.5)
    assert pickle.loads(pickle.dumps(network)).edges.tolist() == network.edges.tolist()
    assert world.check(network)
    claim = json.loads(network.to_json())
    for edges, kind in [
        (claim["edges"][:1], "disconnected"),
        (claim["edges"] * 2, "not_a_tree"),
        ([[[1, 0], [2, 0]]], "not_a_tree"),
        ([[[0, 0], [2, 1]]], "not_a_neighbour"),
    ]:
        assert world.check(claim | {"edges": edges}, join=[(0, 0), (2, 1)]).kind == kind


def test_a_pickle_and_a_copy_keep_the_georeference():
    world = World.read(write(costs(), crs=ALBERS))
    for other in (pickle.loads(pickle.dumps(world)), world.copy()):
        other.export(other.field("@700945,4068155"), "out.tif")
        assert_same_place("in.tif", "out.tif")
    with pytest.raises(inroad.Error, match="shape"):
        world.export(np.zeros((2, 2)), "out.tif")


def test_a_point_is_blocked_only_if_it_is_for_the_unit(tmp_path):
    path = tmp_path / "lake.asc"
    path.write_text(
        "ncols 2\nnrows 1\nxllcorner 500\nyllcorner 900\ncellsize 30\nNODATA_value -9\n-9 1\n"
    )
    world = World.read(path, units=[inroad.Unit("boat", times={"wall": 3})])
    with pytest.raises(inroad.Error, match="no data or is blocked"):
        world.route("@515,915", "@545,915")
    assert world.route("@515,915", "@545,915", unit="boat").time == 2
    assert world.field(goal="@515,915", unit="boat").tolist() == [[0, 2]]
