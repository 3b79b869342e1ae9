"""Movement ranges, the routes of a field's cells, and fields that are kept."""

import json
import pickle

import numpy as np
import pytest

import inroad
from inroad import Link, SparseField, World


def country(side: int = 40, **rules: object) -> World:
    costs = np.random.default_rng(3).choice([1.0, 1.0, 2.0, 3.0], (side, side))
    return World.from_costs(costs, **rules)


def assert_same(kept: inroad.Field, new: inroad.Field) -> None:
    assert (kept.status, kept.flow_links) == (new.status, new.flow_links)
    for name in "flow", "allocation", "sources":
        np.testing.assert_array_equal(getattr(kept, name), getattr(new, name))
    np.testing.assert_array_equal(kept, new)


def test_a_range_lists_what_the_whole_field_has() -> None:
    world = country(moves="eight")
    keys = {"goal": [(20, 20), (23, 20)], "max_time": 6, "flow": True, "allocation": True}
    whole, reach = world.field(**keys), world.field(**keys, sparse=True)
    assert isinstance(reach, SparseField)
    assert reach.cells.tolist() == np.argwhere(np.isfinite(whole))[:, ::-1].tolist()
    np.testing.assert_array_equal(reach.values, whole[reach.index])
    np.testing.assert_array_equal(reach.flow, whole.flow[reach.index])
    np.testing.assert_array_equal(reach.allocation, whole.allocation[reach.index])
    assert reach.sources.tolist() == [[20, 20], [23, 20]]
    assert (reach.get((21, 20)), reach.get((0, 0))) == (whole[20, 21], None)
    assert (reach.cells[0] in reach, (0, 0) in reach) == (True, False)
    assert len(json.loads(reach.to_json())["cells"]) == len(reach)
    assert pickle.loads(pickle.dumps(reach)) == reach


def test_the_short_way_to_a_range_reads_its_options_as_any_other_does() -> None:
    world = country(units=[inroad.Unit("bat", moves="eight")])
    world.set_place("foes", [(4, 5), (6, 5)])
    keys = {"max_time": 4.5, "unit": "bat", "avoid": "foes", "leave_blocked": True, "sparse": True}
    assert world.field((5, 5), **keys) == world.field((5, 5), **keys, direction="from")
    for slip in {"max_time": -1}, {"unit": "cat"}, {"avoid": "friends"}:
        messages = set()
        for more in {}, {"direction": "from"}:
            with pytest.raises(inroad.Error) as raised:
                world.field((5, 5), **keys | slip | more)
            messages.add(str(raised.value))
        assert len(messages) == 1


def test_every_way_to_ask_for_a_field_can_be_sparse() -> None:
    world = World.from_text("S..G")
    asked = [
        world.field((0, 0), sparse=True),
        world.field(goal=(3, 0), sparse=True),
        world.field({(0, 0): 5}, sparse=True),
        world.corridor(sparse=True),
        *inroad.ask_all("field", [world], sparse=True),
    ]
    assert [field.get((1, 0)) for field in asked] == [1, 2, 6, 3, 1]


def test_a_field_gives_the_route_of_a_cell_in_the_world_as_it_was() -> None:
    world = World.from_text(["S+..", "..*."])
    reach, whole = world.field(max_time=3, sparse=True), world.field(goal=(3, 1))
    assert world.check(reach.route((3, 0))) and world.check(whole.route((0, 1)))
    world.set_terrain((2, 0), "rock")
    assert reach.route((3, 0)).cells.tolist() == [[0, 0], [1, 0], [2, 0], [3, 0]]
    assert reach.route((3, 1)).status == "unreachable"
    assert whole.route((0, 1)).time == whole[1, 0]
    with pytest.raises(inroad.Error, match="off the 4x2 map"):
        reach.route((9, 9))


@pytest.mark.parametrize("moves", ["four", "octile"])
def test_a_repaired_field_is_a_new_one_in_the_same_array(moves: str) -> None:
    world = country(moves=moves, links=[Link("gate", (39, 39), (2, 2), time=3)])
    keys = {"goal": [(0, 0), (30, 5)], "flow": True, "allocation": True}
    search = world.field_search(**keys)
    field = search.repair()
    before = field.copy()
    for cell in (1, 0), (20, 20), (38, 39), (29, 5):
        world.set_terrain(cell, "wall")
        assert search.repair() is field
        assert_same(field, world.field(**keys))
    assert field.flow_links and np.isfinite(before).all()
    assert field.to_json() == world.field(**keys).to_json()
    assert_same(pickle.loads(pickle.dumps(field)), field)
    with pytest.raises(ValueError, match="read-only"):
        field[0, 0] = 1


def test_slices_show_the_settled_cells_and_end_as_one_call_does() -> None:
    world = country()
    search, whole = world.field_search(goal=(0, 0), flow=True), world.field(goal=(0, 0), flow=True)
    field = search.advance(5000)
    settled = np.isfinite(field)
    assert (search.done, field.status, field.stopped) == (False, "unknown", "work")
    assert 0 < settled.sum() < settled.size
    np.testing.assert_array_equal(field[settled], whole[settled])
    while not search.done:
        search.advance(5000)
    assert_same(search.field, whole)
    with pytest.raises(inroad.Error, match="`steps` must be 0 or more"):
        search.advance(-1)


def test_a_kept_field_follows_a_named_place_over_floors_and_after_an_error() -> None:
    floor = World.from_text("....")
    world = World.from_floors([floor, floor])
    world.set_place("prey", [(0, 0, 1)])
    search, reach = world.field_search(goal="prey"), world.field_search("prey", sparse=True)
    assert search.field[1].tolist() == [[0, 1, 2, 3]]
    world.set_place("prey", [])
    with pytest.raises(inroad.Error, match="prey"):
        search.repair()
    assert not search.done
    for x in 3, 2:
        world.set_place("prey", [(x, 0, 0)])
        assert_same(search.repair(), world.field(goal="prey"))
        assert reach.repair().get((0, 0, 0)) == x
