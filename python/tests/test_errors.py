import numpy as np
import pytest

from inroad import Error, Terrain, Tool, World, ask_all

WORLD = World.from_text("S.G")
LOOP = []
LOOP.append(LOOP)


@pytest.mark.parametrize(
    ("query", "kind", "shown"),
    [
        ({"start": (7, 0)}, Error, "(7, 0)"),
        ({"start": (2**40, 0)}, Error, str(2**40)),
        ({"start": (0.5, 0)}, TypeError, "(0.5, 0)"),
        ({"start": (0, 0, 0, 0)}, TypeError, "(0, 0, 0, 0)"),
        ({"start": (0, 0, 1)}, Error, "floor"),
        ({"start": b"SG"}, TypeError, "b'SG'"),
        ({"start": 3}, TypeError, "not 3"),
        ({"start": LOOP}, Error, "nested"),
        ({"goal": "castle"}, Error, "castle"),
        ({"goal": np.ones((3, 1), bool)}, Error, "[3, 1]"),
        ({"minimize": "cost"}, Error, '"cost"'),
        ({"max_effort": -1}, Error, "not -1"),
        ({"max_time": "soon"}, TypeError, "'soon'"),
        ({"holding": {"a": -2}}, Error, "-2"),
        ({"timeout": float("nan")}, Error, "nan"),
        ({"max_efort": 1}, TypeError, "max_effort"),
        ({"join": "$"}, TypeError, "`route` does not read `join`"),
    ],
)
def test_a_bad_query_shows_its_value(query, kind, shown):
    with pytest.raises(kind) as caught:
        WORLD.route(**query)
    assert shown in str(caught.value)


@pytest.mark.parametrize(
    ("make", "kind", "shown"),
    [
        (lambda: World.from_text("S?G"), Error, "'?'"),
        (lambda: World.from_text(5), TypeError, "5"),
        (lambda: World.from_text("S", moves="six"), Error, "six"),
        (lambda: World.from_text("S", breaking=(2,)), Error, "(2,)"),
        (lambda: World.from_text("S", tools=["axe"]), TypeError, "axe"),
        (lambda: World.from_text("S", tools=[Tool("axe", "tree", "floor")]), Error, "tree"),
        (lambda: World.from_text("S", terrains=[Terrain("a", "S", time=-3)]), Error, "-3"),
        (lambda: World.from_text("S", terrains=[Terrain("a", "S", open=2)]), Error, "period"),
        (lambda: World.from_text("S", terrains=[Terrain("a")] * 2), Error, "twice"),
        (lambda: World.from_costs([1, 2]), Error, "(2,)"),
        (lambda: World.from_costs([[1j]]), TypeError, "complex"),
        (lambda: World.from_costs(np.ones((0, 3))), Error, "no cells"),
        (lambda: World.from_costs([[1, 2**32]]), Error, "(1, 0)"),
        (lambda: World.from_costs(np.broadcast_to(1, (2**16, 2**16))), Error, "2^30"),
        (lambda: World.from_costs(np.broadcast_to(True, (2**20, 2**20))), Error, "2^30"),
        (lambda: World.from_terrain_ids(np.broadcast_to(1, (2**20, 2**20))), Error, "2^30"),
        (lambda: World.read("no-such-file.toml"), FileNotFoundError, "no-such-file.toml"),
        (lambda: World("S.G"), TypeError, "from_text"),
        (lambda: WORLD.terrain((3, 0)), Error, "(3, 0)"),
        (lambda: WORLD.field(start="S", goal="G"), TypeError, "`goal`"),
        (lambda: WORLD.draw("map.jpg"), Error, ".png"),
        (lambda: WORLD.check("{"), Error, "plan"),
        (lambda: ask_all("route", [WORLD, (WORLD, {"goal": (9, 9)})]), Error, "query 1: "),
        (lambda: ask_all("route", [WORLD, "S.G"]), TypeError, "'S.G'"),
        (lambda: ask_all("path", [WORLD]), Error, "path"),
        (lambda: ask_all("route", [WORLD], threads=0), Error, "not 0"),
    ],
)
def test_bad_input_shows_its_value(make, kind, shown):
    with pytest.raises(kind) as caught:
        make()
    assert shown in str(caught.value)


def with_tool(**keys):
    return World.from_text("S", tools=[Tool("dig", "wall", "floor", **keys)])


def with_terrains(count, **keys):
    terrains = [Terrain(f"t{n}", **keys) for n in range(count)]
    return World.from_terrain_ids([[0]], terrains=terrains)


def with_items(count):
    terrains = [Terrain(f"t{n}", gives=str(n)) for n in range(count)]
    return World.from_terrain_ids([[0]], terrains=terrains)


def with_tools(count):
    return World.from_text("S", tools=[Tool(f"t{n}", "wall", "floor") for n in range(count - 1)])


def nested(depth):
    return [nested(depth - 1)] if depth else "G"


@pytest.mark.parametrize(
    ("make", "most", "shown"),
    [
        (with_terrains, 256, "limit of 256"),
        (with_tools, 16, "limit of 16"),
        (with_items, 64, "limit of 64"),
        (lambda side: with_tool(size=(1, side)), 64, "64x64"),
        (lambda period: with_terrains(1, period=period), 10**6, "limit of 1000000"),
        (lambda time: with_tool(time=time), 2**32 - 1, "2^32"),
        (lambda effort: with_tool(effort=effort), 2**32 - 1, "2^32"),
        (lambda depth: WORLD.route(goal=nested(depth)), 64, "limit of 64"),
    ],
)
def test_a_limit_is_named_just_past_it(make, most, shown):
    make(most)
    with pytest.raises(Error) as caught:
        make(most + 1)
    assert shown in str(caught.value)


def test_the_error_is_a_value_error():
    assert issubclass(Error, ValueError)


def test_an_error_has_its_kind_key_place_and_hint_as_data(tmp_path):
    def caught(kind, call):
        with pytest.raises(kind) as raised:
            call()
        return raised.value

    error = caught(Error, lambda: with_tool(size=(1, 65)))
    assert (error.kind, error.key) == ("too_large", ["tool", "dig", "size"])
    error = caught(TypeError, lambda: WORLD.route(max_efort=1))
    assert (error.kind, error.key) == ("wrong_type", ["max_efort"])
    assert error.hint == 'did you mean "max_effort"?'
    assert caught(Error, lambda: World.from_text("S?G")).cell == (1, 0)
    error = caught(Error, lambda: World.from_text("S#G").route((1, 0)))
    assert (error.key, error.hint) == (["query", "start"], "add `leave_blocked=True`")

    path = tmp_path / "level.toml"
    path.write_text('map = "SG"\n[terrain.floor]\nsymbols = "SG"\ntime = "slow"\n')
    error = caught(Error, lambda: World.read(path))
    assert (error.file, error.line, error.column) == (str(path), 4, 8)
    assert error.key == ["terrain", "floor", "time"]

    path = tmp_path / "walls.csv"
    path.write_text("0,1,0\n0,0,0\n")
    error = caught(Error, lambda: World.read(path))
    assert {"key": "zero_one", "value": "floor,wall"} in error.choices
