import pickle

import numpy as np
import pytest

import inroad
from inroad import Link, Move, OnFloor, TakeLink, Terrain, World

STAIRS = Link("stairs", "$", "$", time=3, next_floor=True)


def tower():
    return World.from_floors({"ground": "S.$", "attic": ["$G", ".."]}, links=[STAIRS])


def test_one_way_terrain():
    terrains = [Terrain("floor", ".SG"), Terrain("ledge", "L", exits=["east"])]
    world = World.from_text("SLG", terrains=terrains)
    assert world.route().time == 2
    assert not world.route("G", "S")
    with pytest.raises(inroad.Error, match="exits"):
        World.from_text("L", terrains=[Terrain("ledge", "L", exits=["up"])])


def test_cells_are_named_by_floor():
    world = tower()
    route = world.route()
    assert list(world.floors) == ["ground", "attic"]
    assert route.actions[2:] == (TakeLink("stairs", (0, 0, 1)), Move((1, 0, 1)))
    assert route.cells[-1].tolist() == [1, 0, 1]
    assert world.check(route).valid
    assert world.check(route.to_json()).valid
    assert world.route(goal=(1, 1, "attic")).time == 7
    assert world.route(goal=OnFloor("attic", ".")).time == 6


def test_an_array_of_three_dimensions_is_floors():
    costs = np.arange(1, 13).reshape(3, 2, 2)
    shaft = np.zeros(costs.shape, bool)
    shaft[:, 0, 1] = True
    lift = Link("lift", [(1, 0, floor) for floor in range(3)], (1, 0, 0), time=0)
    world = World.from_costs(costs, links=[lift])
    assert (world.costs() == costs).all()
    field = world.field((0, 0, 0))
    assert field.shape == costs.shape
    assert field[shaft].tolist() == [2, 2, 2]
    route = world.route((0, 0, 0), (1, 1, 2))
    assert costs[route.index].tolist() == [1, 2, 10, 12]
    assert world.route((0, 0, 0), shaft).time == 2


def test_a_flow_names_its_links():
    field = tower().field(goal="G", flow=True)
    assert field.flow_links == {(2, 0, 0): TakeLink("stairs", (0, 0, 1))}


def test_visits():
    assert World.from_text("$.S...$").route(goal="anywhere", visit="$").time == 8
    why = World.from_text("$.S*$").why_not(goal="anywhere", visit="$")
    assert list(why.missed_visits) == [(4, 0)]


def test_pickles():
    world = tower()
    again = pickle.loads(pickle.dumps(world))
    assert (again.floors, again.links) == (world.floors, world.links)
    answers = [
        world.route(visit=(0, 1, 1)),
        world.field(goal="G", flow=True),
        World.from_text("$<S>$").why_not(goal="anywhere", visit="$"),
    ]
    for answer in answers:
        assert pickle.loads(pickle.dumps(answer)).to_json() == answer.to_json()
