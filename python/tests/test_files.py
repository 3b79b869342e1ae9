import json
import pickle
import subprocess
import sysconfig
import warnings
from pathlib import Path

import numpy as np
import pytest

import inroad
from inroad import Tool, World


def test_the_command_gives_the_same_json(root):
    path, command = root / "examples/heist.toml", Path(sysconfig.get_path("scripts"), "inroad")
    printed = subprocess.check_output([command, "route", path, "--json"], text=True)
    assert json.loads(printed) == json.loads(World.read(path).route().to_json())
    assert subprocess.run([command, "route", "no-such-file"], capture_output=True).returncode == 2


def test_options_reach_the_reader(tmp_path):
    path = tmp_path / "costs.dat"
    path.write_text("9|9|9\n1,5|0|2\n")
    world = World.read(
        path,
        format="csv",
        delimiter="|",
        decimal=",",
        skip_rows=1,
        no_data=0,
        tools=[Tool("dig", "wall", "floor")],
    )
    assert world.costs().tolist() == [[1.5, np.inf, 2]]
    assert world.route((0, 0), (2, 0)).effort == 1


def test_what_a_reader_leaves_out_is_a_warning(tmp_path):
    path = tmp_path / "costs.csv"
    path.write_text(",1,5\n,1,1\n")
    with pytest.warns(inroad.ReadWarning, match=r"costs\.csv: column 1 is empty") as caught:
        assert World.read(path).shape == (2, 2)
    assert [warning.filename for warning in caught] == [__file__]
    path.write_text("1,5\n1,1\n")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        World.read(path)


@pytest.mark.parametrize("dtype", ["?", "u1", ">u2", "<u8", "i1", ">i4", ">f2", "<f4", ">f8"])
@pytest.mark.parametrize("order", ["C", "F"])
def test_what_numpy_saves_opens(tmp_path, dtype, order):
    costs = np.array([[1, 0, 3], [4, 5, 6]]).astype(dtype, order=order)
    np.save(tmp_path / "costs.npy", costs)
    np.savetxt(tmp_path / "costs.txt", costs)
    for name in ["costs.npy", "costs.txt"]:
        read = World.read(tmp_path / name, no_data=0).costs()
        assert read.tolist() == np.where(costs == 0, np.inf, costs).tolist()


def test_an_encoding_can_be_named(tmp_path):
    path = tmp_path / "map.txt"
    path.write_text("S.G\n", encoding="utf-16-le")
    with pytest.raises(inroad.Error, match="encoding"):
        World.read(path)
    assert World.read(path, encoding="utf-16-le").route().time == 2


def test_an_infinite_map_keeps_its_offset(tmp_path):
    path = tmp_path / "map.tmx"
    path.write_text(
        '<map infinite="1" tilewidth="8" tileheight="8">'
        '<tileset firstgid="1"><tile id="0" type="wall"/></tileset><layer><data encoding="csv">'
        '<chunk x="-4" y="6" width="3" height="1">0,2,1</chunk></data></layer></map>'
    )
    with pytest.warns(inroad.ReadWarning, match=r"\(-3, 6\) in Tiled"):
        world = World.read(path)
    assert world.offset == world.copy().offset == pickle.loads(pickle.dumps(world)).offset
    assert (world.offset, World.from_text("SG").offset) == ((-3, 6), (0, 0))


def test_starter_rules_can_be_used(tmp_path):
    path, rules = tmp_path / "map.pgm", tmp_path / "rules.toml"
    path.write_text("P2 3 1 255 255 0 255")
    rules.write_text(inroad.inspect(path), encoding="utf-8")
    assert np.isinf(World.read(path, rules=rules).costs()).tolist() == [[False, True, False]]


def test_a_rules_file_applies_to_text(tmp_path):
    rules = tmp_path / "rules.toml"
    rules.write_text('[terrain.mud]\nsymbols = "SG"\ntime = 4\n')
    assert World.from_text("SG", rules=rules).route().time == 4


def test_a_fault_in_a_file_has_its_line(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text('map = "SG"\nmovs = "four"\n')
    with pytest.raises(inroad.Error, match=r"level\.toml:2"):
        World.read(path)


@pytest.mark.parametrize("name", ["level.toml", "level.txt"])
def test_a_saved_world_reads_back(tmp_path, name):
    world = World.from_text(["S+a", "A.G"])
    world.save(tmp_path / name)
    assert str(World.read(tmp_path / name)) == str(world)


def test_contest_input(tmp_path):
    path = tmp_path / "sample.in"
    path.write_text("2 4\n.##.\n.##.\n")
    assert [case.route().effort for case in inroad.read_judge("abc213e", path)] == [1]


def test_moving_ai_queries(root):
    [(world, trials)] = inroad.read_scen(root / "examples/yard.map.scen")
    found = [world.route(trial.start, trial.goal).time for trial in trials]
    assert found and found == pytest.approx([trial.length for trial in trials], abs=0.01)


def test_everything_draws_itself(tmp_path):
    world = World.from_text("S$+$G*.")
    answers = [world.route(), world.tradeoffs(), world.field(), world.connect()]
    for number, subject in enumerate([world, *answers, world.why_not(goal=(6, 0))]):
        assert subject._repr_png_()[0].startswith(b"\x89PNG")
        assert subject.html()._repr_html_().startswith("<iframe")
        subject.draw(tmp_path / f"{number}.svg")
        assert (tmp_path / f"{number}.svg").read_text(encoding="utf-8") == subject.svg()
