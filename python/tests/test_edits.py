"""No edit leaves a false proof behind, in a world or in its pickle."""

import json
import pickle
import time

import numpy as np
import pytest

from inroad import Error, Link, OnFloor, Terrain, Tool, World

ENDS = (0, 0), (2, 0)


@pytest.fixture(params=["as it is", "pickled"])
def carried(request):
    return lambda world: pickle.loads(pickle.dumps(world)) if request.param == "pickled" else world


def test_a_cell_with_no_time_of_its_own_follows_its_terrain(carried):
    world = World.from_text("SmG", terrains=[Terrain("floor", "SG"), Terrain("mud", "m", time=2)])
    world.set_time((0, 0), 4)
    world = carried(world)
    world.set_rules(terrains=[Terrain("floor", "SG", time=3), Terrain("mud", "m", time=9)])
    assert world.costs().tolist() == [[4, 9, 3]]
    assert world.route().time == 12


def test_a_cell_keeps_its_own_time_under_a_wall(carried):
    world = World.from_costs([[1, 5, 1]])
    world.set_terrain((1, 0), "wall")
    world = carried(world)
    world.set_terrain((1, 0), "floor")
    assert world.route(*ENDS).time == 6


@pytest.mark.parametrize("blocked", [-1, np.inf, -np.inf, np.nan, False, np.False_, np.ma.masked])
def test_set_time_takes_what_from_costs_takes_for_blocked(blocked, carried):
    world = World.from_costs([[1, 5, 1]])
    world.set_time((1, 0), blocked)
    world = carried(world)
    assert world.route(*ENDS).status == "unreachable"
    world.set_time((1, 0), 7)
    assert world.route(*ENDS).time == 8


def test_a_time_that_one_cell_refuses_is_given_to_none():
    world = World.from_costs([[1, -1, 1]])
    world.set_terrain((2, 0), "door")
    with pytest.raises(Error, match="blocked"):
        world.set_time("anywhere", 3)
    assert world.costs().tolist() == [[1, np.inf, np.inf]]


def many_terrains(count):
    return [Terrain("floor", ".SG"), *(Terrain(f"kind_{number}") for number in range(1, count))]


@pytest.mark.parametrize("count", [1, 256])
@pytest.mark.parametrize("everywhere", ["anywhere", np.ones((2, 1, 3), bool)], ids=["name", "mask"])
def test_no_edit_reaches_between_floors(count, everywhere, carried):
    world = carried(World.from_floors(["S..", "G"], terrains=many_terrains(count)))
    assert len(world.cells_of(everywhere)) == 4
    world.set_terrain(everywhere, "floor")
    assert world.route((0, 0, 0), (0, 0, 1)).status == "unreachable"


def test_256_terrains_leave_room_to_carry_on_and_to_leave_a_wall():
    world = World.from_text(
        "#S.G", terrains=[*many_terrains(255), Terrain("wall", "#", blocked=True)]
    )
    assert world.route((0, 0), leave_blocked=True).time == 3
    assert world.route(after={"start": [1, 0], "actions": [{"move": [2, 0]}]}).time == 1


def test_a_cell_must_name_its_floor():
    world, lift = World.from_floors(["S.", ".G"]), Link("lift", (0, 0), (0, 0, 1))
    for use in (
        lambda: world.route(via=[(1, 0)]),
        lambda: world.field({(1, 0): 2}),
        lambda: world.set_terrain((1, 0), "wall"),
        lambda: world.time((1, 0)),
        lambda: world.set_rules(links=[lift]),
        lambda: World.from_floors(["S", "G"], links=[lift]),
        lambda: World.from_costs(np.ones((2, 1, 1)), links=[lift]),
    ):
        with pytest.raises(Error, match=r"names no floor.*\n.*as in \(\d, 0, .0.\)"):
            use()
    assert world.route(goal=OnFloor(0, (1, 0))).time == 1


def test_the_mask_of_a_link_must_fit_the_map():
    def links(shape):
        return [Link("jump", "S", np.ones(shape, bool))]

    for make in (
        lambda: World.from_text("S*G", links=links((1, 2))),
        lambda: World.from_costs([[1, 1, 1]], links=links((3, 1))),
        lambda: World.from_terrain_ids([[0, 0]], links=links((1, 1))),
        lambda: World.from_floors(["S", "G"], links=links((1, 1))),
        lambda: World.from_text("S*G").set_rules(links=links((1, 2))),
    ):
        with pytest.raises(Error, match="the array's shape"):
            make()
    assert World.from_text("S*G", links=links((1, 3))).route().time == 1
    assert World.from_floors(["S", "G"], links=links((2, 1, 1))).route().time == 1


def test_no_place_can_be_named_outside():
    world = World.from_text("SG")
    with pytest.raises(Error, match="outside"):
        world.set_place("outside", (0, 0))


@pytest.mark.parametrize("text", ["\n  S.\n  ##\n  G.\n  ", "  S.\n  ##\n  G.", [" S", " #", " G"]])
def test_shared_indentation_is_no_ground(text):
    assert World.from_text(text).route().status == "unreachable"


def test_an_answer_does_not_depend_on_earlier_ones():
    world = World.from_text("a.S.+.+.G", tools=[Tool("open", "door", "floor", spends="a")])
    before = world.route(work=0).status
    assert world.route().status == "unreachable"
    assert world.route(work=0).status == before


@pytest.mark.parametrize(
    ("altered", "kind"),
    [
        ({"enclosed_runs": [[0, 0, 2]]}, "wrong_enclosure"),
        ({"chokepoints": []}, "wrong_chokepoints"),
    ],
)
def test_all_of_a_seal_is_checked(altered, kind):
    world = World.from_text("S.G.")
    seal = world.seal(chokepoints=True)
    assert world.check(seal).valid
    assert world.check(json.loads(seal.to_json()) | altered).kind == kind
    world.set_terrain((3, 0), "wall")
    world.apply(seal)
    assert str(world) == "S*G#"


def test_a_tour_of_many_stops_keeps_its_limits():
    world = World.from_costs(np.ones((1000, 1000)))
    world.set_terrain((500, 500), "door")
    stops = [(10 * number, 999 - 7 * number) for number in range(100)]
    began = time.process_time()
    world.route((0, 0), (999, 999), via=stops, timeout=0.2, memory=2**26)
    assert time.process_time() - began < 1
