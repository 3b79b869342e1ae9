"""Compute the field of a map of digits with each library: four moves, from the top left.

Usage: field.py REPEATS MAP
It prints the seconds that each took from array to array, and fails if any two fields differ.
"""

import sys
from functools import partial
from pathlib import Path

import dijkstra3d
import numpy as np
import tcod.path
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra
from skimage.graph import MCP
from timing import best_of

import inroad

Costs = NDArray[np.uint8]


def with_inroad(costs: Costs) -> ArrayLike:
    """Build the world too, as a caller with an array must."""
    return np.asarray(inroad.World.from_costs(costs).field(start=(0, 0)))


def with_dijkstra3d(costs: Costs) -> ArrayLike:
    """Transpose, since it would copy an array that is not in Fortran order."""
    return np.asarray(dijkstra3d.distance_field(costs.T, (0, 0), connectivity=4)).T


def with_tcod(costs: Costs) -> ArrayLike:
    """Fill the distances in place, which is its fastest way."""
    distances = np.full(costs.shape, np.iinfo(np.int32).max, dtype=np.int32)
    distances[0, 0] = 0
    tcod.path.dijkstra2d(distances, costs, cardinal=1, diagonal=None, out=distances)
    return distances


def with_scipy(costs: Costs) -> ArrayLike:
    """Build the sparse graph directly, with a harmless loop where a side is missing."""
    cells = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
    padded = np.pad(cells, 1, mode="edge")
    sides = [padded[:-2, 1:-1], padded[1:-1, :-2], padded[1:-1, 2:], padded[2:, 1:-1]]
    heads = np.stack(sides, axis=-1).ravel()
    firsts = np.arange(0, heads.size + 1, len(sides), dtype=np.int32)
    graph = csr_array((costs.ravel()[heads].astype(np.float64), heads, firsts))
    return np.asarray(dijkstra(graph, indices=0)).reshape(costs.shape)


def with_scikit_image(costs: Costs) -> ArrayLike:
    """Take off the cost of the start, which it counts."""
    totals, _ = MCP(costs, fully_connected=False).find_costs([(0, 0)])
    return np.asarray(totals - costs[0, 0])


def main() -> None:
    """Print the seconds of each library."""
    repeats, file = sys.argv[1:]
    rows = Path(file).read_bytes().split()
    costs = np.frombuffer(b"".join(rows), dtype=np.uint8).reshape(len(rows), -1) - np.uint8(48)
    ours, seconds = best_of(int(repeats), partial(with_inroad, costs))
    print(seconds)
    for peer in (with_dijkstra3d, with_tcod, with_scipy, with_scikit_image):
        theirs, seconds = best_of(int(repeats), partial(peer, costs))
        if not np.array_equal(ours, theirs):
            sys.exit(f"the field {peer.__name__} differs from Inroad's")
        print(seconds)


if __name__ == "__main__":
    main()
