"""Hexagons and straight lines."""

import pickle
from typing import get_args

import numpy as np
import pytest

from inroad import Error, World, from_axial, to_axial
from inroad._keys import Stagger


@pytest.mark.parametrize("stagger", get_args(Stagger))
def test_axial_coordinates_count_the_steps_of_the_planner(stagger: Stagger) -> None:
    world = World.from_costs(np.ones((7, 8)), moves="hex", stagger=stagger)
    cells = np.indices((7, 8))[::-1].transpose(1, 2, 0)
    q, r = (to_axial(cells, stagger) - to_axial((3, 4), stagger)).transpose(2, 0, 1)
    assert np.array_equal(world.field(start=(3, 4)), (abs(q) + abs(r) + abs(q + r)) // 2)
    assert np.array_equal(from_axial(to_axial(cells - 5, stagger), stagger), cells - 5)
    assert pickle.loads(pickle.dumps(world)).stagger == stagger


def test_a_conversion_keeps_the_floor_and_refuses_what_is_no_cell() -> None:
    assert to_axial(np.array([[2, 3, 1]])).tolist() == [[1, 3, 1]]
    with pytest.raises(Error, match="stagger"):
        to_axial((0, 0), "odd")  # type: ignore[call-overload]
    with pytest.raises(TypeError, match="two whole numbers"):
        from_axial((0.5, 1))  # type: ignore[arg-type]


def test_a_line_is_kept_by_a_pickle_and_verified() -> None:
    world = World.from_text(["S....", ".....", ".....", "....G"])
    route = pickle.loads(pickle.dumps(world.route(smooth=True)))
    assert (route.line, route.line_time, route.time) == (((0, 0), (4, 3)), 5, 7)
    assert world.tradeoffs(smooth=True).plans[0].line == route.line
    assert world.route().line is None
    assert world.check(route).valid
    assert world.check(route.to_json().replace("[[0,0],[4,3]]", "[[0,0]]")).kind == "wrong_line"
