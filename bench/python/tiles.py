"""Compute a field of a GeoTIFF of real terrain by tiles on Dask, and in memory.

Usage: tiles.py SIZE FOLDER
The raster has 8×8 chunks, and the cluster two workers of 1 GB each. It prints the processor time of
the cluster with its client, that of the field in memory, the searches for each tile and the peak
bytes of a worker. It fails if the fields differ or a worker is lost. Both sides read the file and
find their greatest value; starting the processes and their imports are not timed.
"""

import re
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
import rioxarray
from distributed import Client, LocalCluster
from relief import slope_costs, write_geotiff
from timing import best_of
from xarray import DataArray

import inroad.xarray


def field_of(path: Path, chunks: int | None, **keys: Any) -> tuple[DataArray, float]:
    """The field from a cell near the middle, and its greatest value."""
    raster = rioxarray.open_rasterio(path, chunks=chunks and {"y": chunks, "x": chunks}, lock=False)
    assert isinstance(raster, DataArray)
    start = raster.sizes["x"] * 4 // 9, raster.sizes["y"] * 5 // 9
    field = inroad.xarray.field(raster[0], start=start, **keys)
    return field, float(np.max(field.data))


def peak_bytes() -> int:
    """The most memory that this process has held."""
    return 1024 * int(re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[0])


def race(size: int, path: Path) -> None:
    """Print the figures."""
    write_geotiff(path, slope_costs(size))
    (whole, _), in_memory = best_of(1, lambda: field_of(path, None))
    cluster = LocalCluster(
        n_workers=2, threads_per_worker=1, memory_limit="1GB", dashboard_address=None
    )
    with cluster, Client(cluster) as client:
        reports: list[inroad.xarray.Progress] = []
        # Each worker has imported this script, and with it all that a tile needs.
        before = client.run(time.process_time)
        (tiled, _), seconds = best_of(1, lambda: field_of(path, size // 8, progress=reports.append))
        after = client.run(time.process_time)
        if before.keys() != after.keys():
            sys.exit("a worker was lost")
        seconds += sum(after.values()) - sum(before.values())
        peak = max(client.run(peak_bytes).values())
        for top in range(0, size, size // 8):
            rows = slice(top, top + size // 8)
            if not np.allclose(tiled[rows], whole[rows], rtol=1e-11, atol=0):
                sys.exit("the field by tiles differs from that in memory")
    print(seconds, in_memory, reports[-1].searches / reports[-1].tiles, peak)


if __name__ == "__main__":
    match sys.argv[1:]:
        case [size, folder]:
            race(int(size), Path(folder) / "costs.tif")
        case _:
            sys.exit(__doc__)
