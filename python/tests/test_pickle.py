import copy
import io
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import inroad
from inroad import Move, Terrain, Tool, Use, Wait, World


class PublicUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        if module.startswith("inroad"):
            assert module == "inroad" and name in inroad.__all__, (module, name)
        return super().find_class(module, name)


def again(value):
    return PublicUnpickler(io.BytesIO(pickle.dumps(value))).load()


def edited_raster():
    world = World.from_costs([[1.5, 2, -1], [0, 300, 4]], moves="octile", breaking=(2, 1, 3))
    world.set_symbol((0, 0), "S")
    world.set_time((0, 0), 7)
    world.set_terrain((1, 1), "door")
    world.set_place("G", (2, 1))
    return world


def own_rules():
    terrains = [Terrain("sand", "sSG", time=2), Terrain("tide", "t", period=5, phase=-1, open=2)]
    world = World.from_text("SstG", terrains=terrains, cut_corners="one")
    world.set_time((1, 0), 3)
    return world


@pytest.mark.parametrize("make", [edited_raster, own_rules, lambda: World.from_text("S a+A$XG")])
def test_a_world_comes_back_whole(make):
    world = make()
    for other in again(world), copy.deepcopy(world), copy.copy(world):
        for name in "terrains", "tools", "moves", "cut_corners", "places":
            assert getattr(other, name) == getattr(world, name)
        assert (str(other), other.costs().tolist()) == (str(world), world.costs().tolist())
        assert other.route().to_json() == world.route().to_json()
        assert other == world


def test_a_scenario_keeps_its_query(tmp_path):
    path = tmp_path / "level.toml"
    path.write_text(
        'map = "SaG."\n[query]\nstart = [[0, 0], "outside"]\nvia = ["a", [3, 0]]\n'
        'max_time = 9.5\nholding = { b = 2 }\nminimize = "time"\n'
    )
    assert again(World.read(path)).query == {
        "start": [(0, 0), "outside"],
        "via": ["a", (3, 0)],
        "max_time": 9.5,
        "holding": {"b": 2},
        "minimize": "time",
    }


@pytest.mark.parametrize(
    "ask",
    [
        lambda: World.from_text("S+4G", digits="periods").route(),
        lambda: World.from_text("S.*G").route(nearest=True),
        lambda: World.from_text(["S+G", "..."]).tradeoffs(),
        lambda: World.from_text("$+$").connect(),
        lambda: World.from_text("$*$").connect(),
        lambda: World.from_text("S.AG*a").why_not(),
        lambda: World.from_text(["S.G", "*.."], moves="octile").field(goal="G", flow=True),
        lambda: World.from_text("S+*").field(minimize="effort"),
    ],
)
def test_an_answer_comes_back_whole(ask):
    answer = ask()
    other = again(answer)
    assert type(other) is type(answer)
    assert (other.to_json(), other.svg(), repr(other)) == (
        answer.to_json(),
        answer.svg(),
        repr(answer),
    )


def test_a_field_keeps_what_was_written_to_it():
    field = World.from_text("S.*").field()
    field[np.isinf(field)] = -1
    assert again(field).tolist() == again(field.copy()).tolist() == [[0, 1, -1]]


def test_an_error_pickles():
    assert type(again(inroad.Error("bad"))) is inroad.Error


def records():
    return [
        Terrain("tide", "t", period=5, phase=-1, open=2),
        Tool("bomb", "wall", "floor", size=(2, 3), limit=1),
        Move((1, 0)),
        Wait(2),
        Use("open", (1, 0), (1, 0), (0, 0)),
        inroad.Change(0, (1, 0), "floor"),
        inroad.Barrier("wall", ((3, 0),)),
        inroad.Shortage("a", "missing", ()),
        inroad.Remedy({"break": 2}, {}, None, 9.5, True),
        inroad.Verdict("invalid", "blocked", 0, (1, 0)),
        inroad.Trial((0, 0), (1, 1), 1.5),
    ]


def test_small_values_come_back():
    values = [*records(), World.from_text("SG").html(), inroad.ask_all]
    assert again(values) == values


def test_pickles_of_version_1_still_load():
    """The file is frozen: a later version adds another, and never writes this one again."""
    with Path(__file__).with_name("version-1.pickle").open("rb") as file:
        old = PublicUnpickler(file).load()
    assert old["records"] == records()
    assert old["worlds"] == [edited_raster(), own_rules(), World.from_text("S a+A$XG")]
    assert old["scenario"].query == {"via": ["a", (3, 0)], "holding": {"b": 2}, "max_time": 9.5}
    door = Use("open", (1, 0), (1, 0), (0, 0))
    assert old["route"].actions == (door, Move((1, 0)), Wait(2), Move((2, 0)), Move((3, 0)))
    assert (old["nearest"].status, old["nearest"].nearest.end) == ("unreachable", (1, 0))
    assert [(plan.effort, plan.time) for plan in old["tradeoffs"]] == [(0, 4), (1, 2)]
    assert (old["network"].uses, old["parts"].parts) == ((door,), (((0, 0),), ((2, 0),)))
    assert old["why_not"].reached.tolist() == [[0, 0], [1, 0]]
    assert old["why_not"].shortages == (inroad.Shortage("a", "out_of_reach", ((5, 0),)),)
    assert old["why_not"].remedies[0].holding == {"a": 1}
    assert old["field"].tolist() == [[2, 1, 0, np.inf]]
    assert old["field"].flow.tolist() == [[[1, 0], [1, 0], [0, 0], [0, 0]]]


def test_a_newer_pickle_is_refused():
    world = World.from_text("SG")
    version, state = world.__getstate__()
    with pytest.raises(inroad.Error, match="upgrade"):
        world.__setstate__((version + 1, state))


def test_the_dask_example_runs_on_a_local_cluster(root, tmp_path):
    script = root / "examples/python/dask_levels.py"
    command = [sys.executable, script, "--levels", "1000", "--draw", tmp_path / "best.svg"]
    lines = subprocess.check_output(command, text=True, cwd=tmp_path).splitlines()
    assert len(lines) == 3
    assert all(line.startswith("<Route optimal: effort 2") and ": valid" in line for line in lines)
    assert "Route: effort 2" in (tmp_path / "best.svg").read_text(encoding="utf-8")
