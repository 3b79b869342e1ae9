"""Join random points on real terrain, with mean step times and octile moves.

Usage: roads.py SIZE POINTS SEED SECONDS [LAND_COVER RECLASS_TABLE]
It prints the cost of the network, its bound, and the seconds that it took.
"""

import sys
import time

import numpy as np
from relief import slope_costs
from scipy.ndimage import label
from terrain import cover_costs, world_of


def main() -> None:
    """Join points of the largest open region, and check the network."""
    size, count, seed, seconds = map(int, sys.argv[1:5])
    costs = cover_costs(size, sys.argv[5], sys.argv[6]) if sys.argv[5:] else slope_costs(size)
    regions, _ = label(np.isfinite(costs))
    largest = np.argwhere(regions == 1 + np.bincount(regions.ravel())[1:].argmax())
    points = np.random.default_rng(seed).choice(largest[:, ::-1], count, replace=False)

    world, began = world_of(costs), time.perf_counter()
    network = world.connect(points, timeout=seconds)
    took = time.perf_counter() - began
    if not (network and world.check(network)):
        sys.exit("there is no valid network")
    print(network.time, network.time if network.bound is None else network.bound, took)


if __name__ == "__main__":
    main()
