import copy
import json
import pickle

import numpy as np
import pytest

import inroad
from inroad import World

LINE = World.from_text(".....")


def test_sources_start_with_their_values():
    assert LINE.field(goal={(0, 0): 0, (4, 0): 100}).tolist() == [[0, 1, 2, 3, 4]]
    assert LINE.field(start={(0, 0): -1.5, (4, 0): 0}).tolist() == [[-1.5, -0.5, 0.5, 1, 0]]
    grid = np.ma.masked_array([[np.nan, -9, np.inf, -np.inf, -2]], [[0, 1, 0, 0, 0]], np.float32)
    assert LINE.field(goal=grid).tolist() == [[2, 1, 0, -1, -2]]
    [field] = inroad.ask_all("field", [LINE], goal={(4, 0): 1})
    assert field[0, 0] == 5


@pytest.mark.parametrize("goal", [{}, {(0, 0): np.nan}, np.zeros((2, 2)), np.full((1, 5), np.inf)])
def test_sources_that_say_nothing_are_refused(goal):
    with pytest.raises(inroad.Error, match="source"):
        LINE.field(goal=goal)


def test_a_blocked_goal_gets_a_warning():
    world = World.from_text(".#.")
    with pytest.warns(UserWarning, match="blocked"):
        assert np.isinf(world.field(goal=(1, 0))).all()
    assert world.field(goal=(1, 0), within=1).tolist() == [[0, np.inf, 0]]


def test_a_blocked_start_is_left_on_request():
    world = World.from_text(["#..", "..G"])
    with pytest.raises(inroad.Error, match="leave_blocked"):
        world.route((0, 0))
    route = world.route((0, 0), leave_blocked=True)
    assert route.time == 3 and world.check(route).valid


@pytest.mark.parametrize("again", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_copies_keep_sources_allocations_and_matrices(again):
    world = World.from_costs([[1, 3, -1, 2, 1]], step_time="mean", cell_size=(2, 3))
    field = again(world.field(goal={(4, 0): -3, (0, 0): 0.5}, allocation=True, flow=True))
    assert field.tolist() == [[0.5, 4.5, np.inf, 0, -3]]
    assert field.allocation.tolist() == [[1, 1, -1, 0, 0]]
    assert field.sources.tolist() == [[4, 0], [0, 0]]
    assert field.flow[0, :, 0].tolist() == [0, -1, 0, 1, 0]
    matrix = world.matrix([(1, 0), (0, 0), (4, 0)])
    assert again(matrix) == matrix
    assert np.asarray(again(matrix))[0].tolist() == [0, 4, np.inf]
    assert json.loads(matrix.to_json())["values"][0] == [0, 4, None]
    assert (again(world).step_time, again(world).cell_size) == ("mean", (2, 3))


def test_a_large_field_is_as_it_was_found_after_its_array_is_edited():
    field = World.from_costs(np.full((2, 1 << 19), 0.5)).field(goal=(0, 0), flow=True)
    field[0, 1] = 99
    assert field.status == "optimal" and field.flow[0, 1].tolist() == [-1, 0]
    assert field.copy().to_json().startswith('{"format":1,"status":"optimal","values":[[0,0.5,1,')
    assert pickle.loads(pickle.dumps(field))[0, :3].tolist() == [0, 99, 1]


def test_pictures_say_what_they_show(tmp_path):
    world = World.from_text(["S..G", "...."])
    answers = {
        "Corridor": world.corridor(),
        "a colour for each source": world.field(["S", "G"], allocation=True),
        "between 2 points": world.matrix(["S", "G"]),
    }
    for words, answer in answers.items():
        answer.draw(tmp_path / "picture.svg")
        assert words in (tmp_path / "picture.svg").read_text()


def test_a_corridor_keeps_the_cells_within_its_slack():
    world = World.from_text(["S..G", "....", "...."])
    assert world.corridor(slack=0.7)[:, 0].tolist() == [3, 5, np.inf]
    assert world.corridor(slack=9, max_time=5)[:, 0].tolist() == [3, 5, np.inf]
    assert len(world.corridor(slack=0, sparse=True).cells) == 4
    assert np.isinf(World.from_text("S*G").corridor(slack=0.1)).all()
    with pytest.raises(ValueError, match="`slack`"):
        world.corridor(slack=-1)
