"""Batches, slices and prepared worlds."""

import numpy as np
import pytest

import inroad
from inroad import Unit, World


def ground(side: int = 60) -> World:
    costs = np.random.default_rng(1).choice([1, 1, 2, 5], (side, side))
    return World.from_costs(costs, moves="eight", units=[Unit("bird", times={"floor": 1})])


def test_a_batch_has_the_routes_of_single_calls() -> None:
    world = ground()
    starts, goals = np.random.default_rng(2).integers(0, 60, (40, 2, 2)).transpose(1, 0, 2)
    routes = world.routes(starts, goals, unit="bird", avoid=(7, 7))
    singles = [
        world.route(*pair, unit="bird", avoid=(7, 7)) for pair in zip(starts, goals, strict=True)
    ]
    assert list(routes) == singles
    assert routes[-1] == singles[-1]
    assert routes.times.tolist() == [route.time for route in singles]
    assert routes.next.tolist() == [route.cells[:2][-1].tolist() for route in singles]


def test_a_pair_with_no_plan_stays_where_it_is() -> None:
    routes = World.from_text("..+.*.").routes([(0, 0), (5, 0), (3, 0)], (3, 0))
    assert routes.statuses == ("optimal", "unreachable", "optimal")
    assert routes.times.tolist() == [3, np.inf, 0]
    assert routes.efforts.tolist() == [1, np.inf, 0]
    assert routes.next.tolist() == [[1, 0], [5, 0], [3, 0]]
    assert len(World.from_text("..").routes([], [])) == 0


def test_a_batch_on_floors_takes_three_numbers_a_cell() -> None:
    world = World.from_floors({"top": ["..", ".."], "cellar": ["..", ".2"]})
    assert world.routes([(0, 1, 0), (0, 1, 1)], [(1, 1, 0), (1, 1, 1)]).times.tolist() == [1, 2]
    with pytest.raises(inroad.Error, match=r"shape \(n, 3\)"):
        world.routes([(0, 0), (0, 1), (1, 1)], (1, 1, 0))
    with pytest.raises(inroad.Error, match="off the map"):
        world.routes((0, 3, 0), (1, 1, 1))


@pytest.mark.parametrize(
    ("starts", "goals", "words"),
    [
        ([(0, 0)] * 3, [(1, 0)] * 2, "2 cells for 3 starts"),
        ([(0, 0), (2**40, 0)], (1, 0), r"cell 1, \(1099511627776, 0\), is off the map"),
        ([(0, 0), (2, 0)], (1, 0), "pair 1: no start cell can be stood on"),
        ([(0, 0, 0, 0)], (1, 0), "shape"),
        ([(0.5, 0)], (1, 0), "whole numbers"),
    ],
)
def test_bad_pairs_are_named(starts: list[tuple[int, ...]], goals: list[int], words: str) -> None:
    with pytest.raises((inroad.Error, TypeError), match=words):
        World.from_text("..*").routes(starts, goals)


def test_slices_end_with_the_route_of_one_call_on_the_edited_world() -> None:
    world, slices = ground(), 0
    search = world.route_search((0, 0), (59, 50))
    while (route := search.advance(200)).status == "unknown":
        assert not search.done
        assert search.partial[0].tolist() == [0, 0]
        if (slices := slices + 1) == 3:
            world.set_terrain((1, 1), "wall")
    assert search.done
    assert slices > 5
    assert route == world.route((0, 0), (59, 50))
    assert search.partial.tolist() == route.cells.tolist()


def test_a_prepared_world_answers_as_a_new_one() -> None:
    world = ground()
    assert world.prepare()
    assert world.prepare(unit="bird")
    assert world.route((0, 0), (59, 50)) == ground().route((0, 0), (59, 50))
    assert not ground().prepare(memory=1000)
    with pytest.raises(inroad.Error, match="fish"):
        world.prepare(unit="fish")


def test_a_route_between_tuples_is_that_between_lists() -> None:
    world = ground()
    world.set_place("monsters", [(1, 1), (2, 2), (5, 4)])
    world.set_terrain((0, 0), "wall")
    route = world.route((0, 0), (9, 9), unit="bird", avoid="monsters", leave_blocked=True)
    assert route == world.route([0, 0], [9, 9], unit="bird", avoid="monsters", leave_blocked=True)
    assert route.time == 11
    with pytest.raises(inroad.Error, match="fish"):
        world.route((1, 0), (9, 9), unit="fish")
