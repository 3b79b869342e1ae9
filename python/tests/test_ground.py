"""Heights, slopes and degrees."""

import pickle
from pathlib import Path

import numpy as np
import pytest

from inroad import Error, World

HILL = np.array([[0, 10, 30]])


def test_heights_are_an_array_or_rows_or_the_grid_itself() -> None:
    rules = {"walk": "naismith", "cell_size": 100}
    bare = World.from_costs(HILL - 50, **rules)
    assert (bare.walk, bare.max_slope) == ("naismith", None)
    assert bare.field(start=(0, 0)).tolist() == [[0, 132, 324]]
    for heights in HILL, HILL.astype(np.float32), HILL.tolist():
        world = World.from_text("S.G", elevation=heights, **rules)
        assert world.route().time == 524
    floors = World.from_costs(np.ones((2, 1, 3)), elevation=np.stack([0 * HILL, HILL]), **rules)
    assert floors.route((0, 0, 1), (2, 0, 1)).time == 524


def test_a_masked_height_blocks_its_cell() -> None:
    world = World.from_text("S.G", elevation=np.ma.masked_equal(HILL, 10), max_slope=99)
    assert world.route().status == "unreachable"


def test_heights_that_do_not_fit_leave_the_world_as_it_was() -> None:
    world = World.from_text("S.G")
    with pytest.raises(Error, match="1x3 heights"):
        world.set_rules(elevation=HILL.T, walk="tobler")
    assert world.route().time == 2
    world.set_rules(elevation=HILL, max_slope=15)
    assert world.route().status == "unreachable"


def test_a_pickle_keeps_heights_and_geodesics(tmp_path: Path) -> None:
    header = "ncols 6\nnrows 2\nxllcorner -180\nyllcorner -30\ncellsize 60\nnodata_value -1\n"
    (tmp_path / "globe.asc").write_text(header + "0 1 2 3 4 5\n9 8 -1 6 5 4")
    (tmp_path / "globe.prj").write_text("EPSG:4326")
    world = World.read(tmp_path / "globe.asc", walk="naismith", moves="sixteen")
    copy = pickle.loads(pickle.dumps(world))
    assert copy == world
    for walk in "naismith", "tobler":
        for each in world, copy:
            each.set_rules(walk=walk)
        assert np.array_equal(copy.field(start=(0, 0)), world.field(start=(0, 0)))
    assert len(copy.route((0, 0), (5, 0)).cells) == 2
