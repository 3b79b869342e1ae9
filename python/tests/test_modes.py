"""Bodies, turning, the items that tools need and give, switches, ice and blocks."""

import itertools
import pickle
import subprocess
import sys
from pathlib import Path

import gymnasium
import pytest
from minigrid.core.constants import DIR_TO_VEC
from minigrid.minigrid_env import MiniGridEnv

from inroad import Error, Move, Terrain, Tool, Unit, World


def test_each_unit_has_its_own_body_and_turns_also_in_a_pickle() -> None:
    units = [Unit("ogre", body=(2, 2)), Unit("cart", turn_time=5)]
    world = World.from_text(["S.*..", ".....", "..*.G"], units=units)
    for copy in (world, pickle.loads(pickle.dumps(world))):
        assert copy.route().time == 6
        assert copy.route(unit="cart", facing="south").time == 16
        why_not = copy.why_not(unit="ogre")
        assert why_not is not None
        assert why_not.narrow_gaps == ((2, 1),)
    assert World.from_text(["S.G"], body=(2, 1), turn_time=1).body == (2, 1)
    with pytest.raises(Error, match="no step goes northeast"):
        world.route(facing="northeast")


def test_a_tool_gives_what_a_lock_counts() -> None:
    terrains = [
        Terrain("floor", ".SG"),
        Terrain("ore", "o", blocked=True),
        Terrain("gate", "K", needs={"gem": 2}),
    ]
    tools = [Tool("mine", ["ore"], "floor", gives="gem", needs="pick")]
    world = pickle.loads(pickle.dumps(World.from_text("ooSKG", terrains=terrains, tools=tools)))
    assert world.terrains[2].needs == {"gem": 2}
    assert world.route().status == "unreachable"
    assert world.route(holding={"pick": 1}).effort == 2


def test_a_block_slides_onto_its_plate_also_in_a_pickle() -> None:
    terrains = [
        Terrain("floor", ".SG$"),
        Terrain("ice", "=", slippery=True),
        Terrain("plate", "_", presses="red"),
        Terrain("gate", "|", needs="red"),
    ]
    world = pickle.loads(pickle.dumps(World.from_text("._=$S|G", terrains=terrains, blocks="$")))
    route = world.route(cover="_")
    assert (route.effort, route.actions[0]) == (1, Move((3, 0), push=(1, 0)))
    assert world.softlock().status == "stuck"


def fewest_actions(size: int, seed: int) -> int:
    """By breadth-first search over the agent's cell, its direction, the key and the door."""
    level = gymnasium.make(f"MiniGrid-DoorKey-{size}x{size}-v0").unwrapped
    assert isinstance(level, MiniGridEnv)
    level.reset(seed=seed)
    x, y = level.agent_pos
    front = {(int(x), int(y), int(level.agent_dir), 0)}
    seen = set(front)
    for count in itertools.count(1):
        reached = set()
        for x, y, direction, done in front:
            reached |= {(x, y, (direction + turn) % 4, done) for turn in (1, 3)}
            dx, dy = map(int, DIR_TO_VEC[direction])
            thing = level.grid.get(x + dx, y + dy)
            kind = thing.type if thing else "floor"
            if kind == "goal":
                return count
            if kind in ("floor", "key", "door")[: done + 1]:
                reached.add((x + dx, y + dy, direction, done))
            elif (kind, done) in (("key", 0), ("door", 1)):
                reached.add((x, y, direction, done + 1))
        front = reached - seen
        seen |= front
    raise AssertionError


@pytest.mark.parametrize("size", [5, 16])
def test_the_minigrid_example_wins_in_the_fewest_actions(root: Path, size: int) -> None:
    script = root / "examples/python/minigrid_door_key.py"
    command = [sys.executable, str(script), "--size", str(size), "--levels", "20"]
    lines = subprocess.check_output(command, text=True).splitlines()
    expected = [f"seed {seed}: won in {fewest_actions(size, seed)} actions" for seed in range(20)]
    assert lines[-20:] == expected
