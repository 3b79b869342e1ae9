import json
import pickle

import pytest

import inroad
from inroad import Change, Move, Remedy, Terrain, Tool, Use, Wait, World


def test_a_route_tells_each_action_and_change():
    route = World.from_text("S+4G", digits="periods").route()
    door = (1, 0)
    assert route.actions[0] == Use("open", door, door, (0, 0))
    assert [action.to for action in route.actions if isinstance(action, Move)][-1] == (3, 0)
    assert sum(action.ticks for action in route.actions if isinstance(action, Wait)) == 2
    assert route.changes == (Change(0, door, "floor"),)
    assert (route.start, route.end, route.effort, route.time) == ((0, 0), (3, 0), 1, 5)
    assert json.loads(route.to_json())["time"] == 5
    assert str(route).startswith("optimal")


def test_an_unreachable_route_is_false_and_empty():
    route = World.from_text("S.*G").route(nearest=True)
    assert not route
    assert (route.status, route.time, route.actions) == ("unreachable", None, ())
    assert route.cells.shape == (0, 2)
    assert route.nearest.end == (1, 0)


def test_a_route_of_no_steps_is_true():
    assert World.from_text("S").route(goal="S")


def test_cost_only_leaves_out_the_plan():
    route = World.from_text("S+.+G").route(minimize="effort", cost_only=True)
    assert (bool(route), route.effort, route.time, route.actions) == (True, 2, None, ())


def test_each_key_reaches_the_planner():
    world = World.from_text([".S+G", "...."])
    assert world.route(minimize="time").time == 2
    assert world.route(minimize="time", max_effort=0).time == 4
    assert world.route(max_time=3).effort == 1
    assert world.route(via=[(0, 0)]).time == world.route(via=(0, 0)).time == 6
    assert world.route(within=2).time == 0
    assert World.from_text("SAG").route(holding={"a": 1}).time == 2
    assert World.from_text("S4G", digits="periods").route(depart=3).time == 2


def test_own_terrains_and_tools():
    terrains = [
        Terrain("road", ".SG", time=2),
        Terrain("store", "s", gives="plank"),
        Terrain("river", "~", blocked=True),
        Terrain("raft", period=7, phase=1, open=2, fragile=True),
    ]
    tool = Tool("build", "river", "raft", effort=3, limit=1, spends="plank")
    world = World.from_text("Ss~G", terrains=terrains, tools=[tool], moves="eight")
    assert (world.terrains, world.tools, world.moves) == (tuple(terrains), (tool,), "eight")
    assert (world.route().effort, world.route().time) == (3, 4)


def test_text_may_be_indented_and_spaces_are_floor():
    indented = """
        S.
        .G
    """
    assert str(World.from_text(indented)) == "S.\n.G"
    assert World.from_text(" S\nG \n  ").shape == (3, 2)


def test_tradeoffs_are_routes():
    world = World.from_text(["S+G", "..."])
    tradeoffs = world.tradeoffs()
    assert [(plan.effort, plan.time) for plan in tradeoffs] == [(0, 4), (1, 2)]
    assert world.check(tradeoffs)
    assert world.check(tradeoffs[1])


def test_a_connection_can_be_applied():
    world = World.from_text("$#.#$", breaking=(1, 1))
    connection = world.connect()
    assert connection.cells[:, 0].tolist() == [0, 1, 2, 3, 4]
    assert {use.at for use in connection.uses} == {(1, 0), (3, 0)}
    world.apply(connection)
    assert str(world) == "$...$"
    with pytest.raises(inroad.Error, match="not valid"):
        world.apply(connection)


def test_parts_that_are_cut_off():
    assert World.from_text("$*$").connect().parts == (((0, 0),), ((2, 0),))


def test_why_not():
    world = World.from_text("S#.#G", breaking=(1, 1, 1))
    why = world.why_not()
    assert why.remedies == (Remedy({"break": 2}, {}, None, None, least=True),)
    assert why.barriers == (inroad.Barrier("wall", ((3, 0),)),)
    assert (why.reached[:, 0].tolist(), why.complete) == ([0, 1, 2], True)
    assert [axis.tolist() for axis in why.index] == [[0, 0, 0], [0, 1, 2]]
    assert World.from_text("SG").why_not() is None


def test_reasons_that_a_limit_cuts_short_name_it():
    world = World.from_text("Sa+bB*G", tools=[Tool("open", "door", "floor", spends="a")])
    why = world.why_not(work=0)
    assert (why.status, why.stopped, why.complete) == ("unreachable", "work", False)
    assert json.loads(why.to_json())["why_not"]["stopped"] == "work"
    assert pickle.loads(pickle.dumps(why)).stopped == "work"
    assert world.why_not().stopped is None


def test_an_answer_is_checked_against_the_world_as_it_is_now():
    world = World.from_text("...")
    route = world.route((0, 0), (2, 0))
    assert world.check(route).valid
    assert world.check(route.to_json(), start=(0, 0), goal=(2, 0)).valid
    assert not world.check(route, max_time=1)
    world.set_terrain((1, 0), "rock")
    verdict = world.check(route)
    assert (verdict.valid, verdict.kind, verdict.index, verdict.cell) == (
        False,
        "blocked",
        0,
        (1, 0),
    )
    assert "rock" not in route.svg()


def test_edits_change_later_answers_and_no_copy():
    world = World.from_text("S*.G")
    before = world.copy()
    world.set_symbol("rock", "#")
    assert not world.route()
    world.set_rules(breaking=(1, 1))
    world.set_time((2, 0), 2.5)
    world.set_place("camp", [(2, 0)])
    assert world.route(goal="camp").time == 3.5
    assert (world.terrain((1, 0)).name, world.symbol((3, 0)), world.time((2, 0))) == (
        "wall",
        "G",
        2.5,
    )
    assert before == World.from_text("S*.G") != world


def test_a_refused_edit_changes_nothing():
    world = World.from_text(".#")
    with pytest.raises(inroad.Error, match="blocked"):
        world.set_time([(0, 0), (1, 0)], 5)
    assert world == World.from_text(".#")


def test_limits_stop_a_search(hard_world):
    for limit, amount in ("work", 1000), ("timeout", 0.05):
        connection = hard_world.connect(**{limit: amount})
        assert (connection.stopped, connection.status in ("feasible", "unknown")) == (limit, True)


def test_a_stopped_field_does_not_pass_for_unreachable(hard_world):
    inroad.release_memory()
    with pytest.warns(RuntimeWarning, match="memory"):
        field = hard_world.field((0, 0), memory=1)
    assert field.status == "unknown"
    assert (field != field).all()
