"""Files that are easy to misread give the right answer, or are refused with what settles them."""

import json
import os
import struct
import time
import zlib
from pathlib import Path

import numpy as np
import pytest

import inroad
from inroad import Error, World

# The JavaScript package is tested on the same table.
READINGS = json.loads(Path(__file__).with_name("readings.json").read_text(encoding="utf-8"))


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(content if isinstance(content, str) else json.dumps(content))


def answer_to(row):
    write(row["files"])
    name, options = next(iter(row["files"])), dict(row.get("options", {}))
    if row.get("starter"):
        write({"starter.toml": inroad.inspect(name)})
        options["rules"] = "starter.toml"
    ask = getattr(World.read(name, **options), row.get("question", "route"))
    return json.loads(ask(**row.get("query", {})).to_json())


@pytest.mark.parametrize("row", READINGS, ids=lambda row: row["name"])
def test_a_file_is_read_right_or_refused(row):
    if "refused" in row:
        with pytest.raises(Error, match=f"(?s){row['refused']}"):
            answer_to(row)
    else:
        answer = answer_to(row)
        assert {key: answer.get(key) for key in row["answer"]} == row["answer"]


def test_false_is_a_wall_in_a_file_as_in_an_array():
    walkable = np.array([[True, False, True], [True, True, True]])
    np.save("mask.npy", walkable)
    assert World.read("mask.npy").costs().tolist() == World.from_costs(walkable).costs().tolist()


def test_the_levels_of_a_project_are_listed():
    write(next(row for row in READINGS if "level" in row.get("options", {}))["files"])
    write({"map.txt": "SG"})
    assert (inroad.levels("a.ldtk"), inroad.levels("map.txt")) == (["Open", "Shut"], [])


def write_white_png(side):
    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", side, side, 1, 0, 0, 0, 0)
    pixels = zlib.compress((b"\0" + b"\xff" * (side // 8)) * side, 1)
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    Path("white.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)


def test_limits_and_ctrl_c_end_a_reading(press_ctrl_c_after):
    write_white_png(24_000)
    with pytest.raises(MemoryError, match=r"white\.png"):
        World.read("white.png", memory=2**24)
    with pytest.raises(TimeoutError, match=r"white\.png"):
        World.read("white.png", timeout=0.01)

    press_ctrl_c_after(0.05)
    began = time.process_time()
    with pytest.raises(KeyboardInterrupt):
        World.read("white.png")
    assert time.process_time() - began < 0.5


RASTER = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 2\n"
LINKED = {
    "level.toml": 'map_file = "cost.asc"\nreclass = "classes.csv"\nquery.start = [0, 0]',
    "cost.asc": RASTER,
    "classes.csv": "1,5\n2,6\n",
    "sites.csv": "x,y\n1.5,0.5\n",
}


@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("victim", LINKED)
def test_no_output_replaces_a_file_that_was_read(link, victim):
    write(LINKED)
    world = World.read("level.toml")
    route, field = world.route(goal="@sites.csv"), world.field()
    writers = [
        (".svg", world.draw),
        (".png", route.draw),
        (".html", field.draw),
        (".tif", lambda path: world.copy().export(field, path)),
        (".geojson", lambda path: world.export(route, path)),
        (".htm", World.from_floors([world, world]).draw),
    ]
    for suffix, writer in writers:
        link(victim, f"other{suffix}")
        with pytest.raises(Error, match="would replace the input"):
            writer(f"other{suffix}")
    assert Path(victim).read_text() == LINKED[victim]


def test_a_world_is_saved_over_its_map_but_over_no_other_input():
    write({"level.toml": 'map_file = "map.txt"', "map.txt": "S+G", "rules.toml": "moves = 'eight'"})
    for world in (
        World.read("map.txt", rules="rules.toml"),
        World.from_text("S", rules="rules.toml"),
    ):
        with pytest.raises(Error, match="would replace the input"):
            world.save("rules.toml")
    world = World.read("level.toml")
    world.apply(world.route())
    world.save("map.txt")
    world.save("level.toml")
    assert str(World.read("map.txt")) == str(World.read("level.toml")) == "S.G"


def test_the_root_confines_each_file_that_is_read():
    write(LINKED | {f"in/{name}": text for name, text in LINKED.items()})
    write({"in/up.toml": 'map_file = "../cost.asc"'})
    os.symlink("../cost.asc", "in/link.asc")
    world = World.read("in/level.toml", root="in")
    assert world.route(goal="@in/sites.csv").status == "optimal"
    for read in (
        lambda: World.read("in/up.toml", root="in"),
        lambda: World.read("in/link.asc", root="in"),
        lambda: World.read("in/cost.asc", reclass="classes.csv", root="in"),
        lambda: inroad.inspect("cost.asc", root="in"),
        lambda: inroad.read_scen("absent.scen", root="in"),
        lambda: world.route(goal="@sites.csv"),
    ):
        with pytest.raises(PermissionError, match="outside the root"):
            read()


def test_an_option_of_another_contest_is_refused():
    write({"input.txt": "1 1\n.\n"})
    with pytest.raises(Error, match="is for boj16137"):
        inroad.read_judge("abc213e", "input.txt", crossings_are_cliffs=True)
