"""Time what a game asks of a pathfinder, beside tcod.

Usage: game.py REPEATS FUNCTION MAP ASKED
MAP has a digit for each time, a dot for 1, and walls. ASKED has a JSON list on each line.
It prints our seconds and the other side's, and fails if their answers differ.
"""

import json
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import tcod.path
from numpy.typing import NDArray
from timing import best_of

import inroad

Costs = NDArray[np.int16]
Work = Callable[[], object]

RANGE = 8
# The terrains of a turn, by their digits; walls come last.
TERRAINS = {"plain": "1", "wood": "2", "hill": "3", "water": "4", "rock": "0"}


def agree(ours: object, theirs: object) -> None:
    """End the program unless two answers are the same."""
    if ours != theirs:
        sys.exit(f"Inroad answers {ours} and the other side {theirs}")


def free_world(costs: Costs) -> inroad.World:
    """Return the world in which steps are those of tcod with a diagonal of 1."""
    costs = np.where(costs > 0, costs, -1)
    return inroad.World.from_costs(costs, moves="eight", cut_corners="always")


def time_of(costs: Costs, path: Sequence[tuple[int, int]]) -> int:
    """Return the time of a path of tcod's, which lists rows and columns."""
    return sum(int(costs[cell]) for cell in path)


def tcod_routes(costs: Costs, asked: list[Any]) -> tuple[Work, list[int]]:
    """Return the work of tcod's routes, and their times."""
    finder = tcod.path.AStar(costs, 1.0)

    def paths() -> list[list[tuple[int, int]]]:
        return [finder.get_path(y, x, goal_y, goal_x) for x, y, goal_x, goal_y in asked]

    return paths, [time_of(costs, path) for path in paths()]


def ends(asked: list[Any]) -> list[tuple[tuple[int, int], tuple[int, int]]]:
    """Return each start with its goal."""
    return [((x, y), (goal_x, goal_y)) for x, y, goal_x, goal_y in asked]


def each(costs: Costs, asked: list[Any]) -> tuple[Work, Work]:
    """Ask for near routes, a call each."""
    world, pairs, (theirs, times) = free_world(costs), ends(asked), tcod_routes(costs, asked)
    agree([world.route(*pair).time for pair in pairs], times)
    return lambda: [world.route(*pair).cells for pair in pairs], theirs


def batch(costs: Costs, asked: list[Any]) -> tuple[Work, Work]:
    """Ask for near routes in one call."""
    world, (theirs, times) = free_world(costs), tcod_routes(costs, asked)
    starts, goals = np.hsplit(np.array(asked), 2)
    agree(world.routes(starts, goals).times.tolist(), times)
    return lambda: world.routes(starts, goals).next, theirs


def ranges(costs: Costs, asked: list[Any]) -> tuple[Work, Work]:
    """Ask for the cells within a time of each start. tcod is given only the slice around it."""
    world, starts = free_world(costs), [start for start, _ in ends(asked)]

    def on_slice(x: int, y: int) -> NDArray[np.intp]:
        left, top = max(x - RANGE, 0), max(y - RANGE, 0)
        near = costs[top : y + RANGE + 1, left : x + RANGE + 1]
        times = tcod.path.maxarray(near.shape, np.int32)
        times[y - top, x - left] = 0
        tcod.path.dijkstra2d(times, near, 1, 1, out=times)
        return np.argwhere(times <= RANGE)

    def ours() -> list[Any]:
        return [world.field(start, max_time=RANGE, sparse=True).cells for start in starts]

    def theirs() -> list[Any]:
        return [on_slice(*start) for start in starts]

    agree([len(cells) for cells in ours()], [len(cells) for cells in theirs()])
    return ours, theirs


def blocked(costs: Costs, asked: list[Any]) -> tuple[Work, Work]:
    """Ask for near routes from cells that are walls, and from the same cells as they were."""
    walled, plain, pairs = free_world(costs), free_world(costs), ends(asked)
    for start, _ in pairs:
        walled.set_terrain(start, "wall")
    return (
        lambda: [walled.route(*pair, leave_blocked=True).cells for pair in pairs],
        lambda: [plain.route(*pair).cells for pair in pairs],
    )


def in_turn(asked: list[Any], *maps: Costs) -> Work:
    """Return the work of building a world of each map, and of asking them for routes in turn."""
    pairs = ends(asked)

    def work() -> list[Any]:
        worlds = [
            inroad.World.from_costs(np.where(costs > 0, costs, -1), moves="octile")
            for costs in maps
        ]
        return [worlds[i % len(worlds)].route(*pair).cells for i, pair in enumerate(pairs)]

    return work


def swamp(costs: Costs, asked: list[Any]) -> tuple[Work, Work]:
    """Ask for routes with nine slow cells on the map, and with none."""
    swampy, (x, y, *_) = costs.copy(), asked[0]
    swampy[y : y + 3, x : x + 3] *= 2
    return in_turn(asked, swampy), in_turn(asked, costs)


def two_worlds(costs: Costs, asked: list[Any]) -> tuple[Work, Work]:
    """Ask for routes on two worlds in turn, and on one."""
    return in_turn(asked, costs, costs), in_turn(asked, costs)


def turn(digits: Costs, asked: list[Any]) -> tuple[Work, Work]:
    """Play a turn, from building the world. tcod has an array of costs for each kind of monster."""
    kinds, *deeds = asked
    names = list(TERRAINS)
    text = "\n".join("".join(map(str, row)) for row in digits.tolist())
    terrains = [inroad.Terrain(name, digit, blocked=True) for name, digit in TERRAINS.items()]
    units = [
        inroad.Unit(str(kind), times={n: t for n, t in zip(names, times, strict=True) if t})
        for kind, times in enumerate(kinds)
    ]

    def ours() -> list[float]:
        world = inroad.World.from_text(
            text, terrains=terrains, units=units, moves="eight", cut_corners="always"
        )
        world.set_place("monsters", [(x, y) for _, x, y, *_ in deeds])
        times = []
        for kind, x, y, goal_x, goal_y, step_x, step_y, *edit in deeds:
            route = world.route((x, y), (goal_x, goal_y), unit=str(kind), avoid="monsters")
            times.append(route.time or 0)
            world.move_in_place("monsters", (x, y), (step_x, step_y))
            if edit:
                world.set_terrain((edit[0], edit[1]), names[edit[2]])
        return times

    def theirs() -> list[float]:
        table, ground = np.array(kinds, np.int16), digits - 1
        costs = np.ascontiguousarray(table[:, ground])
        finders = [tcod.path.AStar(own, 1.0) for own in costs]
        for _, x, y, *_ in deeds:
            costs[:, y, x] = 0
        times: list[float] = []
        for kind, x, y, goal_x, goal_y, step_x, step_y, *edit in deeds:
            costs[:, y, x] = table[:, ground[y, x]]
            times.append(time_of(costs[kind], finders[kind].get_path(y, x, goal_y, goal_x)))
            costs[:, step_y, step_x] = 0
            if edit:
                site = (edit[1], edit[0])
                ground[site] = edit[2]
                if costs[(slice(None), *site)].any():
                    costs[(slice(None), *site)] = table[:, edit[2]]
        return times

    agree(ours(), theirs())
    return ours, theirs


def main() -> None:
    """Print our seconds, and the other side's."""
    repeats, name, map_file, asked_file = sys.argv[1:]
    rows = Path(map_file).read_text().replace(".", "1").replace("#", "0").split()
    digits = np.frombuffer("".join(rows).encode(), np.uint8).reshape(len(rows), -1) - ord("0")
    asked = [json.loads(line) for line in Path(asked_file).read_text().splitlines()]
    functions = (each, batch, ranges, blocked, swamp, two_worlds, turn)
    function = next(function for function in functions if function.__name__ == name)
    print(*(best_of(int(repeats), work)[1] for work in function(digits.astype(np.int16), asked)))


if __name__ == "__main__":
    main()
