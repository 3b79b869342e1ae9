"""What a NumPy user may write by habit, or by mistake, is read as meant or is refused."""

import copy
import pickle
import warnings

import numpy as np
import pytest

from inroad import Error, Terrain, Tool, World

OPEN = World.from_costs(np.ones((3, 5)))
COPIES = [copy.copy, copy.deepcopy, lambda original: original.copy()]


def locked(gives, needs):
    terrains = [Terrain("floor", "SG"), Terrain("key", "k", gives=gives)]
    return World.from_text("SkLG", terrains=[*terrains, Terrain("lock", "L", needs=needs)])


def test_masked_cells_are_not_in_a_place():
    costs = np.ma.masked_equal([[9, 1, 1, 1, 7], [1] * 5, [1] * 5], 9)
    place = np.ma.array(costs.data > 5, mask=costs.mask)
    assert OPEN.cells_of(place).tolist() == OPEN.cells_of([place]).tolist() == [[4, 0]]
    assert OPEN.route((0, 0), place).time == 4
    assert OPEN.route((0, 0), (1, 0), via=place).time == 7
    with pytest.raises(TypeError):
        OPEN.cells_of(np.ma.array([[0, 0], [1, 1]], mask=[[1, 1], [0, 0]]))


@pytest.mark.parametrize("steps", [0, 1, 2])
def test_an_index_is_not_read_as_other_cells(steps):
    route = OPEN.route((1, 2), (1 + steps, 2))
    mask = np.zeros(OPEN.shape, bool)
    mask[route.index] = True
    for index in route.index, np.where(mask):
        for use in OPEN.cells_of, OPEN.field, lambda place: OPEN.route((0, 0), (1, 0), via=place):
            with pytest.raises(TypeError, match="column_stack"):
                use(index)
        assert OPEN.cells_of(np.column_stack(index[::-1])).tolist() == route.cells.tolist()
    assert OPEN.cells_of(list(route.cells)).tolist() == route.cells.tolist()


def test_rows_of_booleans_are_not_read_as_cells():
    with pytest.raises(TypeError, match="NumPy array"):
        World.from_text(["..", ".."]).cells_of([[False, False], [False, True]])


def test_the_values_of_a_mapping_are_not_dropped():
    goals = {(0, 0): 0, (4, 0): 100}
    assert OPEN.field(goal=goals)[0].tolist() == [0, 1, 2, 3, 4]
    with pytest.raises(TypeError, match="values"):
        OPEN.field(goal=[goals])
    with pytest.raises(TypeError, match="values"):
        OPEN.route((0, 0), goals)
    assert OPEN.field(goal=goals.keys())[0].tolist() == [0, 1, 2, 1, 0]


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_of_a_field_is_whole_and_apart(duplicate):
    field = World.from_text("..G").field(goal="G", flow=True)
    assert duplicate(field).flow.tolist() == [[[1, 0], [1, 0], [0, 0]]]
    field[0, 0], field.flow[0, 0] = 7, 0
    other = duplicate(field)
    assert (other.status, other.measure, other.tolist()) == ("optimal", "time", [[7, 1, 0]])
    assert other.flow.tolist() == [[[0, 0], [1, 0], [0, 0]]]
    other[...], other.flow[...] = -1, -1
    assert field.min() == field.flow.min() == 0
    assert pickle.loads(pickle.dumps(other)).status == "optimal"


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_of_a_world_is_saved_as_the_world_is(duplicate, tmp_path):
    path = tmp_path / "slope.asc"
    path.write_text("ncols 2\nnrows 1\nxllcorner 500\nyllcorner 700\ncellsize 30\n1 2\n")
    duplicate(World.read(path)).save(path)
    assert "xllcorner 500" in path.read_text()


@pytest.mark.parametrize("no_data", [np.finfo("f4").max, np.finfo("f8").max, 1e20, 2**63 - 1])
def test_a_huge_cost_looks_like_no_data(no_data):
    costs = np.array([[1, no_data]])
    with pytest.raises(Error, match=r"^cell \(1, 0\): \d\.\d{3}e\d+ is past .*\nhint: .* no-data"):
        World.from_costs(costs)
    assert str(World.from_costs(np.ma.masked_greater_equal(costs, 2**32))) == ".#"


def test_an_item_needs_a_name():
    for gives, needs, key in ("", "key", "gives"), ("key", " ", "needs"):
        with pytest.raises(Error, match=f"`{key}`: an item needs a name"):
            locked(gives, needs)
    with pytest.raises(Error, match="`spends`"):
        OPEN.copy().set_rules(tools=[Tool("bomb", "wall", "floor", spends="")])


@pytest.mark.parametrize("gives", ["RED_KEY", "red key", "red_key ", "red_keys", "red_kye"])
def test_a_near_miss_of_an_item_is_noted(gives):
    with pytest.warns(UserWarning, match=f'"{gives}" is another item') as caught:
        assert locked(gives, "red_key").route().status == "unreachable"
    assert caught[0].filename == __file__
    with pytest.warns(UserWarning, match='did you mean "red_key"'):
        locked(None, "red_key").route(holding={gives: 1})


@pytest.mark.parametrize("items", [("key", "key"), ("key_a", "key_b"), ("a", "ab"), (None, "key")])
def test_other_names_get_no_note(items):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        locked(*items).route(holding={items[1]: 1})


def test_a_list_of_masked_rows_or_floors_keeps_its_masks():
    row = np.ma.masked_array([1, 1, 1], mask=[0, 1, 0], dtype=np.float16)
    assert World.from_costs([row, row]).route((0, 0), (2, 0)).status == "unreachable"
    assert World.from_costs([[row], [row]]).route((0, 0, 1), (2, 0, 1)).status == "unreachable"


def test_the_index_of_a_world_with_floors_is_no_place():
    world = World.from_costs(np.ones((3, 4, 5)))
    with pytest.raises(TypeError, match="column_stack"):
        world.set_terrain(world.route((0, 0, 0), (2, 0, 0)).index, "wall")


def test_a_mask_of_sources_starts_them_at_zero():
    mask = np.array([[False, False, True]])
    assert World.from_text("...").field(source=mask).tolist() == [[2, 1, 0]]


def test_starting_values_may_have_floors():
    values = np.array([[[np.nan, 5]], [[-3, np.nan]]])
    assert World.from_floors(["..", ".."]).field(goal=values).tolist() == [[[6, 5]], [[-3, -2]]]


def test_a_floor_is_not_named_with_the_position_of_another():
    with pytest.raises(Error, match='position 0 is named "1"'):
        World.from_floors({"1": "S", "2": "G"})
