"""A field by tiles is the field of the whole raster."""

import dask
import dask.array as da
import numpy as np
import pytest
from distributed import Client, LocalCluster
from numpy.testing import assert_allclose, assert_array_equal
from rasterio.env import get_gdal_config
from rasterio.transform import Affine
from rasters import FRAME, raster_of

from inroad import Error, Link
from inroad.xarray import allocation, corridor, field


@pytest.fixture(autouse=True)
def _on_one_thread():
    with dask.config.set(scheduler="synchronous"):
        yield


def winding_maze(random, side):
    """A depth-first maze of real costs, whose one way to a cell crosses each seam many times."""
    costs, trail = np.full((side, side), np.nan), [(0, 0)]
    costs[0, 0] = 1
    while trail:
        y, x = trail[-1]
        steps = [
            (y + dy, x + dx) for dy, dx in random.permutation([(0, 2), (2, 0), (0, -2), (-2, 0)])
        ]
        onward = [
            cell for cell in steps if min(cell) >= 0 and max(cell) < side and np.isnan(costs[cell])
        ]
        if onward:
            to_y, to_x = onward[0]
            costs[to_y, to_x], costs[(y + to_y) // 2, (x + to_x) // 2] = random.uniform(1, 9, 2)
            trail.append(onward[0])
        else:
            trail.pop()
    return raster_of(costs)


def assert_same(tiled, whole):
    assert tiled.chunks
    assert_allclose(tiled, whole, rtol=1e-11)


def test_a_winding_maze_has_the_same_field_by_tiles():
    maze, reports = winding_maze(np.random.default_rng(1), 63), []
    tiled = field(maze.chunk(16), start=(0, 0), progress=reports.append)
    assert tiled.chunks == maze.chunk(16).chunks
    assert_array_equal(tiled, field(maze, start=(0, 0)))
    assert_array_equal(tiled.notnull(), maze.notnull())
    assert reports[-1].searches > 3 * reports[-1].tiles
    assert [report.settled for report in reports] == sorted(report.settled for report in reports)
    assert str(reports[-1]).startswith("16 of 16 tiles reached")
    assert [report.waiting == 0 for report in reports[-2:]] == [False, True]


def random_job(random):
    """A raster, the same in uneven chunks, three of its open cells, and keys that tiles take."""
    height, width = random.integers([3, 5], 14).tolist()
    costs = random.uniform(0.5, 9, (height, width))
    costs = np.floor(costs) if random.random() < 0.3 else costs
    costs[random.random(costs.shape) < random.choice([0, 0.15, 0.35])] = np.nan
    cells = [divmod(int(index), height) for index in random.choice(costs.size, 3, replace=False)]
    costs[tuple(np.transpose(cells)[::-1])] = 1
    frames = [
        (FRAME, "EPSG:32611"),
        (FRAME @ Affine.scale(1, 1.7), None),
        # Some of its tiles would pass for degrees.
        (Affine(0.5, 0, 358, 0, -0.5, 93), None),
        (Affine(0.01, 0, 8, 0, -0.01, 60), "EPSG:4326"),
        (Affine(360 / width, 0, -180, 0, -180 / height, 90), "EPSG:4326"),
    ]
    transform, crs = frames[random.integers(len(frames))]
    raster = raster_of(costs, transform, crs)
    choices = {
        "moves": ["four", "octile", "sixteen", "sixteen", *["eight"] * (transform is FRAME)],
        "cut_corners": ["never", "one", "always"],
        "step_time": ["entered", "mean"],
        "avoid": [None, None, random.random(costs.shape) < 0.15],
        "penalty": [None, None, random.uniform(0, 5, costs.shape)],
    }
    if random.random() < 0.5:
        heights = np.where(np.isnan(costs), 0, random.normal(0, 0.2, costs.shape))
        choices["walk"], choices["max_slope"] = [None, "naismith", "tobler"], [None, 0.01, 0.3]
        choices["elevation"] = [None, raster.copy(data=heights)]
    keys = {key: values[random.integers(len(values))] for key, values in choices.items()}

    def sizes(length):
        edges = random.choice(np.arange(1, length), random.integers(3), replace=False)
        return tuple(np.diff([0, *sorted(edges), length]).tolist())

    return raster, raster.chunk(y=sizes(height), x=sizes(width)), cells, keys


@pytest.mark.filterwarnings("ignore:.*goal")
@pytest.mark.parametrize("seed", range(40))
def test_random_rasters_have_the_same_answers_by_tiles(seed):
    random = np.random.default_rng(seed)
    raster, chunked, cells, keys = random_job(random)
    end = str(random.choice(["start", "goal"]))
    whole = field(raster, **{end: cells}, **keys)
    if random.random() < 0.3:
        keys["max_time"] = float(whole.fillna(0).max()) / 2
        whole = field(raster, **{end: cells}, **keys)
    assert_same(field(chunked, **{end: cells}, **keys), whole)
    assert_same(corridor(chunked, *cells[:2], **keys), corridor(raster, *cells[:2], **keys))

    # Where sources tie, any of them is right.
    nearest = allocation(chunked, **{end: cells}, **keys).values
    assert_array_equal(nearest >= 0, whole.notnull())
    if keys["avoid"] is None:
        for label, cell in enumerate(cells):
            alone = field(raster, **{end: cell}, **keys).values
            assert_allclose(alone[nearest == label], whole.values[nearest == label], rtol=1e-11)


def test_a_budget_leaves_far_tiles_alone():
    raster, reports = raster_of(np.ones((40, 40))), []
    tiled = field(raster.chunk(10), start=(5, 5), max_time=6, progress=reports.append)
    assert_same(tiled, field(raster, start=(5, 5), max_time=6))
    assert (reports[-1].reached, reports[-1].tiles) == (3, 16)


def test_a_search_reads_only_its_own_chunk():
    reads, reports = [], []

    def read(block):
        reads.append(block.shape)
        return block

    chunks = da.ones((30, 30), chunks=10).map_blocks(read, meta=np.empty((0, 0)))
    tiled = field(raster_of(chunks), start=(0, 0), progress=reports.append)
    assert reads == [(10, 10)] * (9 + reports[-1].searches)
    reads.clear()
    assert float(tiled[29, 29]) == pytest.approx(29 * 2**0.5)
    assert reads == [(10, 10)]


def test_it_runs_on_a_cluster_of_processes():
    maze, ends = winding_maze(np.random.default_rng(2), 21), ((0, 0), (20, 20))
    settings = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with LocalCluster(**settings) as cluster, Client(cluster):
        tiled = corridor(maze.chunk(8), *ends, slack=0.2)
        assert_same(tiled, corridor(maze, *ends, slack=0.2))


@pytest.mark.parametrize(
    "keys",
    [
        {"breaking": (1, 1)},
        {"links": [Link("ferry", (0, 0), (5, 5))]},
        {"turn_time": 1},
        {"body": (2, 2)},
        {"leave_blocked": True},
        {"moves": "hex"},
        {"timeout": 5},
    ],
)
def test_a_key_that_tiles_cannot_keep_is_refused_by_name(keys):
    with pytest.raises(Error, match=f"`{next(iter(keys))}` cannot .* chunks"):
        field(raster_of(np.ones((6, 6))).chunk(3), start=(0, 0), **keys)


def test_coordinates_that_may_be_degrees_are_refused_also_by_tiles():
    raster = raster_of(np.ones((6, 6)), Affine(0.1, 0, 8, 0, -0.1, 47), None)
    for each in raster, raster.chunk(3):
        with pytest.raises(Error, match="may be degrees"):
            field(each, start=(0, 0))
        assert field(each, start=(0, 0), cell_size=2)[0, 5] == 10
    named = raster.rename(x="lon", y="lat")
    assert_same(
        field(named.chunk(3), start=(0, 0)), field(raster.rio.write_crs(4326), start=(0, 0))
    )


def test_a_bad_cell_is_named_with_its_tile():
    costs = np.ones((6, 6))
    costs[5, 5] = 1e38
    with pytest.raises(Error, match=r"the tile whose first cell is \(2, 2\).*cell \(3, 3\)"):
        field(raster_of(costs).chunk(3), start=(0, 0))


def test_a_tile_trims_the_cache_of_gdal_and_leaves_its_limit(monkeypatch):
    limits, own_limit = [], get_gdal_config("GDAL_CACHEMAX")
    monkeypatch.setattr(
        "inroad.xarray._block_cache.set_gdal_config", lambda _, limit: limits.append(limit)
    )
    field(raster_of(np.ones((4, 4))).chunk(2), start=(0, 0))
    assert set(limits[::2]) == {min(own_limit, 64 << 20)}
    assert set(limits[1::2]) == {own_limit}
