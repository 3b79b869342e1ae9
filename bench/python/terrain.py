"""Compute a field of mean step times and octile moves on real terrain, from near its middle.

Usage: terrain.py race REPEATS SIZE [LAND_COVER RECLASS_TABLE]
       terrain.py memory SIZE
Without land cover, the terrain is a slope cost from the elevation model that Matplotlib ships.
`race` prints the seconds of Inroad, dijkstra3d and scikit-image from array to array, and fails if
the values differ from scikit-image's. `memory` prints the seconds of Inroad's field, and its peak
memory beyond the world in bytes for each cell.
"""

import re
import sys
from functools import partial
from pathlib import Path

import dijkstra3d
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image
from relief import Costs, mirrored, slope_costs
from skimage.graph import MCP_Geometric
from timing import best_of

import inroad


def cover_costs(size: int, raster: str, table: str) -> Costs:
    """The costs that a table gives each class. One without a number is blocked."""
    by_class = np.full(256, np.inf)
    for line in Path(table).read_text().splitlines():
        number, cost = line.split()
        by_class[int(number)] = float(cost) if cost[0].isdigit() else np.inf
    return mirrored(by_class[np.asarray(Image.open(raster)).astype(np.uint8)], size)


def world_of(costs: Costs) -> inroad.World:
    """The world under scikit-image's rules."""
    return inroad.World.from_costs(costs, moves="octile", cut_corners="always", step_time="mean")


def with_inroad(costs: Costs, start: tuple[int, int]) -> ArrayLike:
    """Build the world too, as a caller with an array must."""
    return np.asarray(world_of(costs).field(start=start))


def with_dijkstra3d(costs: Costs, start: tuple[int, int]) -> ArrayLike:
    """It pays for the cell entered, whatever the step, so its values are others."""
    return np.asarray(dijkstra3d.distance_field(costs.T, start, connectivity=8)).T


def with_scikit_image(costs: Costs, start: tuple[int, int]) -> ArrayLike:
    """It takes a row first."""
    return np.asarray(MCP_Geometric(costs).find_costs([start[::-1]])[0])


def race(repeats: int, costs: Costs) -> None:
    """Print the seconds of each library."""
    middle = len(costs) // 2
    start = (middle + int(np.argmax(np.isfinite(costs[middle, middle:]))), middle)
    libraries = with_inroad, with_dijkstra3d, with_scikit_image
    runs = [best_of(repeats, partial(library, costs, start)) for library in libraries]
    if not np.allclose(runs[0][0], runs[2][0], rtol=1e-9, atol=0):
        sys.exit("the field of scikit-image differs from Inroad's")
    print(*(seconds for _, seconds in runs))


def resident(key: str) -> int:
    """The bytes that Linux gives for this process under a key."""
    return 1024 * int(re.findall(rf"{key}:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def memory(size: int) -> None:
    """Print the seconds and the bytes for each cell of one large field."""
    world = world_of(slope_costs(size))
    before = resident("VmRSS")
    _, seconds = best_of(1, lambda: world.field(start=(size // 2, size // 2)))
    print(seconds, (resident("VmHWM") - before) / size**2)


def main() -> None:
    """Run the job that the arguments name."""
    match sys.argv[1:]:
        case ["memory", size]:
            memory(int(size))
        case ["race", repeats, size]:
            race(int(repeats), slope_costs(int(size)))
        case ["race", repeats, size, raster, table]:
            race(int(repeats), cover_costs(int(size), raster, table))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
