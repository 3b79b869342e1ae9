"""Compute walking times over real terrain with the command and with GRASS's r.walk.

Usage: walk.py REPEATS SIZE MOVES COMMAND FOLDER
It prints the processor time of each as a whole process, and fails if their values differ. GRASS
reads and writes its own format, in memory enough for the whole map; its import is not timed.
"""

import resource
import subprocess
import sys
from pathlib import Path

import numpy as np
import rasterio
from relief import CELL, elevation, mirrored, write_geotiff
from timing import PATIENCE

GRASS_JOB = """
set -e
r.in.gdal --quiet input=dem.tif output=dem
r.mapcalc --quiet 'friction = 0.0'
TIMEFORMAT='%U %S'
for _ in $(seq {repeats}); do
    {{ time r.walk --quiet --overwrite {flags} elevation=dem friction=friction output=seconds \\
        start_coordinates={point} memory=8000 2>&1; }} 2>>times.txt
    ((SECONDS < {patience})) || break
done
r.out.gdal --quiet -c input=seconds output=grass.tif
"""


def seconds_of(command: list[str], folder: Path) -> float:
    """The processor time of a command."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def read(path: Path) -> np.ndarray:
    """The values of a raster."""
    with rasterio.open(path) as file:
        return np.asarray(file.read(1))


def race(repeats: int, size: int, moves: str, command: Path, folder: Path) -> None:
    """Print the seconds of Inroad and of GRASS."""
    write_geotiff(folder / "dem.tif", mirrored(elevation(), size))
    middle = (size // 2 + 0.5) * CELL
    point = f"{middle},{-middle}"
    ours = [str(command), "field", "dem.tif", "--walk", "naismith", "--moves", moves]
    ours += ["--start", f"@{point}", "-o", "inroad.tif"]
    our_seconds = min(seconds_of(ours, folder) for _ in range(repeats))

    flags = "-k" if moves == "sixteen" else ""
    job = GRASS_JOB.format(repeats=repeats, flags=flags, point=point, patience=int(3 * PATIENCE))
    grass = ["grass", "-c", "dem.tif", "project", "--exec", "bash", "-c", job]
    subprocess.run(grass, cwd=folder, check=True, stdout=sys.stderr)
    their_seconds = np.loadtxt(folder / "times.txt", ndmin=2).sum(axis=1).min()

    if not np.allclose(read(folder / "inroad.tif"), read(folder / "grass.tif"), rtol=1e-9, atol=0):
        sys.exit("the times of r.walk differ from Inroad's")
    print(our_seconds, their_seconds)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [repeats, size, moves, command, folder]:
            race(int(repeats), int(size), moves, Path(command).resolve(), Path(folder))
        case _:
            sys.exit(__doc__)
