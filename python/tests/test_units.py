"""Units, what is in their way, and places that change a cell at a time."""

import pickle

import pytest

from inroad import Error, Unit, World

UNITS = [Unit("ghost", times={"wall": 3}), Unit("rat", tools=[], blocked=["digit_2"])]


def test_each_unit_has_its_own_route_also_in_a_pickle() -> None:
    world = World.from_text(["S#G", "2+.", "..."], units=UNITS)
    for copy in (world, pickle.loads(pickle.dumps(world))):
        assert copy.route().time == 7
        assert copy.route(unit="ghost").time == 4
        assert copy.route(unit="rat").status == "unreachable"
    with pytest.raises(Error, match='no unit is named "bat"'):
        world.route(unit="bat")


def test_queries_follow_the_cells_of_a_named_place() -> None:
    world = World.from_text(["S.G", "..."])
    world.set_place("monsters", [(0, 0)])
    assert [world.add_to_place("monsters", (1, 0)) for _ in range(2)] == [True, False]
    assert world.route(avoid="monsters").time == 4
    assert world.route(penalty={"monsters": 0.5}).time == 2.5

    world.move_in_place("monsters", (1, 0), (1, 1))
    assert world.route(avoid="monsters").time == 2
    with pytest.raises(Error, match="already"):
        world.move_in_place("monsters", (1, 1), (0, 0))
    assert [world.remove_from_place("monsters", (1, 1)) for _ in range(2)] == [True, False]


def test_an_answer_keeps_the_world_that_it_was_found_in() -> None:
    world = World.from_text(["S+G", "***"])
    world.set_place("monsters", [(0, 1)])
    first, second = world.route(avoid="monsters"), world.route(avoid="monsters")
    text = str(first)
    world.set_terrain((1, 0), "rock")
    world.move_in_place("monsters", (0, 1), (2, 1))
    assert world.route().status == "unreachable"
    assert str(second) == text
    assert [change.cell for change in second.changes] == [(1, 0)]
