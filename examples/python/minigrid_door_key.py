"""Solves Minigrid's DoorKey levels, and wins them in the real environment in the fewest actions.

Each of the agent's actions takes one tick: a step, a quarter turn, picking up the key and unlocking
the door. So the fastest route is the shortest episode. It needs `pip install minigrid`.
"""

import argparse
from collections.abc import Iterator

import gymnasium
from minigrid.core.actions import Actions
from minigrid.minigrid_env import MiniGridEnv

from inroad import Cell, Move, Route, Terrain, Tool, Use, World

SYMBOLS = {"wall": "#", "key": "k", "door": "D", "goal": "G"}
TERRAINS = [
    Terrain("floor", ".G"),
    Terrain("wall", "#", blocked=True),
    Terrain("key", "k", blocked=True),
    Terrain("door", "D", blocked=True),
]
TOOLS = [
    Tool("pickup", ["key"], "floor", time=1, gives="key"),
    Tool("toggle", ["door"], "floor", time=1, needs="key"),
]
# Minigrid's directions, in the order of their numbers.
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]


def solve(level: MiniGridEnv) -> Route:
    """The fastest route through a level as it stands."""

    def symbol(x: int, y: int) -> str:
        thing = level.grid.get(x, y)
        return "." if thing is None else SYMBOLS[thing.type]

    rows = ["".join(symbol(x, y) for x in range(level.width)) for y in range(level.height)]
    world = World.from_text(rows, terrains=TERRAINS, tools=TOOLS, turn_time=1)
    x, y = level.agent_pos
    return world.route(
        start=(int(x), int(y)),
        facing=("east", "south", "west", "north")[int(level.agent_dir)],
        minimize="time",
    )


def controls(route: Route, direction: int) -> Iterator[Actions]:
    """A route as the agent's actions. A plan has no action for a turn, so those are added."""
    here: Cell = route.cells[0]
    for action in route.actions:
        assert isinstance(action, Move | Use)
        there = action.to if isinstance(action, Move) else action.aim
        wanted = STEPS.index((there[0] - here[0], there[1] - here[1]))
        quarters, direction = (wanted - direction) % 4, wanted
        yield from [Actions.left] if quarters == 3 else [Actions.right] * quarters
        if isinstance(action, Move):
            here = there
            yield Actions.forward
        else:
            yield Actions[action.tool]


def play(name: str, seed: int) -> tuple[int, bool]:
    """How many actions one episode takes, and whether it is won."""
    environment = gymnasium.make(name)
    environment.reset(seed=seed)
    level = environment.unwrapped
    assert isinstance(level, MiniGridEnv)
    route = solve(level)
    assert route.status == "optimal"
    rewards = [environment.step(action)[1] for action in controls(route, int(level.agent_dir))]
    return len(rewards), float(rewards[-1]) > 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, choices=[5, 6, 8, 16], default=8)
    parser.add_argument("--levels", type=int, default=10)
    arguments = parser.parse_args()
    name = f"MiniGrid-DoorKey-{arguments.size}x{arguments.size}-v0"
    for seed in range(arguments.levels):
        count, is_won = play(name, seed)
        print(f"seed {seed}: {'won' if is_won else 'lost'} in {count} actions")


if __name__ == "__main__":
    main()
