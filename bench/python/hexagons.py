"""Time routes or a field on hexagons, beside tcod and beside eight moves.

Usage: hexagons.py REPEATS routes|field odd-r|odd-q MAP
MAP has a digit for each time, and 0 for a wall. It prints our seconds, those of tcod and those of
our eight moves, and fails if the answers on hexagons differ.
"""

import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import tcod.path
from numpy.typing import NDArray
from timing import best_of

import inroad

Costs = NDArray[np.int16]
Pairs = list[tuple[tuple[int, int], tuple[int, int]]]

ROUTES = 200
# The changes of row and column from a row that is not shifted, and from one that is.
STEPS = (
    ((0, 1), (0, -1), (1, 0), (-1, 0), (1, -1), (-1, -1)),
    ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1)),
)


def our_routes(costs: Costs, pairs: Pairs, **rules: Any) -> list[float | None]:
    """Return the time of each route, with the world and its tables built in the time."""
    world = inroad.World.from_costs(np.where(costs > 0, costs, -1), **rules)
    routes = [world.route(start, goal) for start, goal in pairs]
    return [route.time if len(route.cells) else None for route in routes]


def our_field(costs: Costs, pairs: Pairs, **rules: Any) -> NDArray[np.float64]:
    """Return the field from the first start."""
    world = inroad.World.from_costs(np.where(costs > 0, costs, -1), **rules)
    return np.asarray(world.field(start=pairs[0][0]))


def finder_for(costs: Costs, stagger: str) -> tcod.path.Pathfinder:
    """Return tcod's search, with the sides for every cell and two corners for each parity."""
    by_rows = stagger == "odd-r"
    parity = np.indices(costs.shape)[0 if by_rows else 1] % 2
    graph = tcod.path.CustomGraph(costs.shape)
    for shifted, steps in enumerate(STEPS):
        for step in steps:
            edge = step if by_rows else step[::-1]
            if 0 not in step:
                graph.add_edge(edge, 1, cost=costs, condition=(parity == shifted).astype(np.int8))
            elif not shifted:
                graph.add_edge(edge, 1, cost=costs)
    graph.set_heuristic(cardinal=1, diagonal=1)
    return tcod.path.Pathfinder(graph)


def tcod_routes(costs: Costs, pairs: Pairs, stagger: str) -> list[float | None]:
    """Return the time of each of tcod's paths, which list rows and columns."""
    finder = finder_for(costs, stagger)
    times: list[float | None] = []
    for start, goal in pairs:
        finder.clear()
        finder.add_root(start[::-1])
        times.append(int(costs[tuple(finder.path_to(goal[::-1])[1:].T)].sum()))
    return times


def tcod_field(costs: Costs, pairs: Pairs, stagger: str) -> NDArray[np.float64]:
    """Return tcod's distances from the first start."""
    finder = finder_for(costs, stagger)
    finder.add_root(pairs[0][0][::-1])
    finder.resolve()
    return np.where(finder.distance == np.iinfo(np.int32).max, np.inf, finder.distance)


def main() -> None:
    """Print the seconds of each side."""
    repeats, question, stagger, file = sys.argv[1:]
    rows = Path(file).read_bytes().split()
    digits = np.frombuffer(b"".join(rows), dtype=np.uint8).reshape(len(rows), -1)
    costs = digits.astype(np.int16) - ord("0")
    cells = np.random.default_rng(1).choice(np.argwhere(costs > 0), (ROUTES, 2)).tolist()
    pairs = [((x, y), (goal_x, goal_y)) for (y, x), (goal_y, goal_x) in cells]
    sides: dict[str, tuple[Callable[..., Any], Callable[..., Any]]] = {
        "routes": (our_routes, tcod_routes),
        "field": (our_field, tcod_field),
    }
    ours, theirs = (partial(side, costs, pairs) for side in sides[question])
    found, seconds = best_of(int(repeats), partial(ours, moves="hex", stagger=stagger))
    expected, of_tcod = best_of(int(repeats), partial(theirs, stagger))
    if not np.array_equal(found, expected):
        sys.exit(f"the {question} of tcod and of Inroad differ")
    _, of_eight = best_of(int(repeats), partial(ours, moves="eight", cut_corners="always"))
    print(seconds, of_tcod, of_eight)


if __name__ == "__main__":
    main()
