"""Generates levels on a Dask cluster, and keeps the longest that need both of their bombs.

    pip install "dask[distributed]"
    python examples/python/dask_levels.py --levels 100000 --draw best.png

Without --scheduler it starts a cluster on this machine. The workers need inroad installed.
"""

import argparse

import dask.bag
import numpy as np
from dask.distributed import Client

import inroad

SIDE = 24
BOMBS = 2
LEVELS_PER_TASK = 500

Level = tuple[inroad.World, inroad.Route]


def solve(seed: int) -> Level:
    """Make the level of one seed, and find its route from corner to corner."""
    floor = np.random.default_rng(seed).random((SIDE, SIDE)) > 0.42
    floor[0, 0] = floor[-1, -1] = True
    world = inroad.World.from_costs(floor, breaking=(1, 1, BOMBS))
    return world, world.route((0, 0), (SIDE - 1, SIDE - 1))


def needs_every_bomb(level: Level) -> bool:
    return level[1].effort == BOMBS


def length(level: Level) -> float:
    return level[1].time or 0


def longest_levels(client: Client, count: int, keep: int = 3) -> list[Level]:
    """Worlds and routes pickle, so they come back from the workers whole."""
    seeds = dask.bag.range(count, npartitions=max(1, count // LEVELS_PER_TASK))
    longest = seeds.map(solve).filter(needs_every_bomb).topk(keep, key=length)
    return list(longest.compute(scheduler=client))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--levels", type=int, default=10_000, help="how many to generate")
    parser.add_argument("--scheduler", help="the address of a Dask scheduler")
    parser.add_argument("--draw", metavar="FILE", help="write a picture of the best level")
    args = parser.parse_args()

    local = {"dashboard_address": None}
    with Client(args.scheduler) if args.scheduler else Client(**local) as client:
        levels = longest_levels(client, args.levels)
    for world, route in levels:
        print(f"{route!r}: {world.check(route)}")
    if levels and args.draw:
        levels[0][1].draw(args.draw)


if __name__ == "__main__":
    main()
