"""Fields have the values that GRASS gives. These tests run where it is installed."""

import shutil
import subprocess

import numpy as np
import pytest
import rioxarray
import shapely
from numpy.testing import assert_allclose
from rasters import FRAME, raster_of

import inroad
from inroad.xarray import field

pytestmark = pytest.mark.skipif(not shutil.which("grass"), reason="GRASS is not installed")

WALK = "r.walk elevation=dem friction"
# The command of GRASS, and the raster and the keys that stand for it.
JOBS = {
    "cost": ("r.cost input=costs", "costs", {}),
    "knights": ("r.cost -k input=costs", "costs", {"moves": "sixteen"}),
    "walk": (f"{WALK}=zero", "dem", {"walk": "naismith"}),
    "walk_knights": (f"{WALK}=zero -k", "dem", {"walk": "naismith", "moves": "sixteen"}),
    "friction": (f"{WALK}=rough", "costs", {"walk": "naismith", "elevation": "dem"}),
    "friction_knights": (
        f"{WALK}=rough -k",
        "costs",
        {"walk": "naismith", "elevation": "dem", "moves": "sixteen"},
    ),
}
START = (7, 11)


@pytest.fixture(scope="module", params=[1, 1.5], ids=["square", "oblong"])
def folder(request, tmp_path_factory):
    """It has the two rasters, each with holes, and what GRASS makes of them."""
    folder, random = tmp_path_factory.mktemp("grass"), np.random.default_rng(1)
    frame = FRAME @ FRAME.scale(1, request.param)
    hills = random.normal(0, 1.5, (30, 40)).cumsum(axis=0).cumsum(axis=1)
    for name, values in ("costs", random.uniform(0.1, 3, hills.shape)), ("dem", hills):
        values[random.random(values.shape) < 0.05] = np.nan
        raster_of(values, frame).rio.write_nodata(np.nan).rio.to_raster(folder / f"{name}.tif")
    start = shapely.Point(frame @ np.add(START, 0.5))
    script = [f"r.in.gdal input={name}.tif output={name}" for name in ("costs", "dem")]
    # A knight's move of `r.walk` jumps over a cell with no height, unless that has no friction.
    script += ["r.mapcalc 'zero = 0.0 * dem'", "r.mapcalc 'rough = costs + zero'"]
    for name, (command, _, _) in JOBS.items():
        script.append(f"{command} output={name} start_coordinates={start.x},{start.y}")
        script.append(f"r.out.gdal -c input={name} output={name}.tif")
    grass = ["grass", "-c", "dem.tif", "project", "--exec", "bash", "-ec", "\n".join(script)]
    subprocess.run(grass, cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("job", JOBS)
def test_a_field_has_the_values_of_grass(folder, job):
    def load(name):
        with rioxarray.open_rasterio(folder / f"{name}.tif", masked=True) as raster:
            return raster[0].load()

    _, name, keys = JOBS[job]
    expected, of_file = load(job), dict(keys)
    assert expected.notnull().mean() > 0.8
    if "elevation" in keys:
        of_file["elevation_file"] = folder / f"{of_file.pop('elevation')}.tif"
        keys = keys | {"elevation": load(keys["elevation"])}

    from_file = inroad.World.read(folder / f"{name}.tif", **of_file).field(START)
    assert_allclose(from_file, expected.fillna(np.inf), rtol=1e-12)
    for raster in load(name), load(name).chunk(16):
        assert_allclose(field(raster, start=START, **keys), expected, rtol=1e-11)
