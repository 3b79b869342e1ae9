"""Several routes in one file, and the sites that they lead to."""

import json

import pytest

from inroad import World


@pytest.fixture
def valley(root):
    return World.read(root / "examples/valley/valley.toml")


def test_a_line_to_each_site_has_its_id(valley, root, tmp_path):
    sites = valley.sites(f"@{root / 'examples/valley/reserves.csv'}")
    routes = {name: valley.route((50, 50), cells) for name, cells in sites}
    valley.export(routes, tmp_path / "lines.geojson", crs="raster")
    lines = json.loads((tmp_path / "lines.geojson").read_text())["features"]
    assert [line["properties"]["id"] for line in lines] == ["West Wood", "South Wood", "North Wood"]
    assert lines[0]["geometry"]["coordinates"][-1] == [698315, 4068385]


def test_a_batch_is_numbered_and_in_degrees(valley, tmp_path):
    valley.export(valley.routes((50, 50), [(0, 0), (9, 9)]), tmp_path / "lines.geojson")
    lines = json.loads((tmp_path / "lines.geojson").read_text())["features"]
    assert [str(line["properties"]["id"]) for line in lines] == ["0", "1"]
    assert lines[0]["geometry"]["coordinates"][0] == pytest.approx([-114.77, 36.73], abs=0.01)
