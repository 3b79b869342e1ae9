"""Fields of a raster with chunks, worked out by whichever scheduler Dask has."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import accumulate
from typing import Any

import dask.array as da
import numpy as np
from dask.base import compute, persist
from dask.delayed import delayed

from .._native import Error
from ._ground import Ground
from ._layout import Grid
from ._places import Places
from ._seams import Progress, Seams
from ._search import End
from ._tile import TileJob
from ._tiling import Tile, Tiling

# The margin of a tile is this share of its side. The best walks often stray across a seam and back,
# and each such walk that the margin does not hold costs a search.
_MARGIN = 1 / 32


class TiledRaster:
    """It reads each chunk once, and has Dask keep the frames. Only the seams come back here."""

    def __init__(self, ground: Ground, layers: dict[str, Grid], places: dict[str, Places]) -> None:
        self._chunks = tuple(tuple(filter(None, sizes)) for sizes in layers["raster"].chunks)
        self._tiling = tiling = _tiling(ground, self._chunks)
        self._margin = max(tiling.reach, int(min(map(max, self._chunks)) * _MARGIN))
        layers = {key: self._chunked(layer) for key, layer in layers.items()}
        masks = {key: list(map(self._chunked, place.masks)) for key, place in places.items()}
        self._jobs, self._inputs = {}, {}
        for tile in tiling.tiles():
            near = {key: place.outlines.near(tiling.window(tile)) for key, place in places.items()}
            self._jobs[tile] = TileJob(tile, tiling, self._margin, ground, near)
            self._inputs[tile] = (
                {key: _chunk(layer, tile) for key, layer in layers.items()},
                {key: [_chunk(mask, tile) for mask in some] for key, some in masks.items()},
            )
        surveys = [self._task(TileJob.survey, tile) for tile in self._jobs]
        frames, found = persist([pair[0] for pair in surveys], [pair[1] for pair in surveys])
        self._frames = dict(zip(self._jobs, frames, strict=True))
        self._found = dict(zip(self._jobs, compute(*found), strict=True))
        for end in places.keys() - {"avoid"}:
            places[end].require(ends[end] for ends in self._found.values() if end in ends)

    def field(
        self, end: End, limit: float, labels: bool, progress: Callable[[Progress], object] | None
    ) -> Grid:
        """The values up to a limit or their labels, as a lazy array. It finds the seams now."""
        sourced = [tile for tile, ends in self._found.items() if len(ends.get(end, ()))]
        seams = Seams(self._tiling, sourced, limit, labels)
        while due := seams.due():
            found = compute(*(self._search(tile, end, seams) for tile in due))
            seams.record(dict(zip(due, found, strict=True)), self._margin)
            if progress:
                progress(seams.progress())

        def block(tile: Tile) -> Grid:
            window, dtype = self._tiling.window(tile), np.int64 if labels else np.float64
            if tile not in seams.reached:
                return da.full(window.shape, -1 if labels else np.nan, dtype=dtype, chunks=-1)
            task = self._task(TileJob.field, tile, end=end, known=seams.within(window), limit=limit)
            return da.from_delayed(task, window.shape, dtype)

        rows, columns = (range(len(sizes)) for sizes in self._chunks)
        return da.block([[block((row, column)) for column in columns] for row in rows])

    def _search(self, tile: Tile, end: End, seams: Seams) -> Any:
        window = self._tiling.window(tile, self._margin)
        frames = [(self._frames[other], shift) for other, shift in self._tiling.under(window)]
        return self._task(TileJob.seams, tile, frames, end=end, known=seams.within(window))

    def _task(self, work: Callable[..., Any], tile: Tile, *inputs: Any, **plain: Any) -> Any:
        # Dask would take plain arguments apart, in search of tasks.
        task = delayed(partial(self._jobs[tile].run, work, **plain), pure=False, traverse=False)
        return task(*self._inputs[tile], *inputs)

    def _chunked(self, grid: Grid) -> Grid:
        return da.asarray(grid).rechunk(self._chunks)


def _tiling(ground: Ground, chunks: tuple[tuple[int, ...], ...]) -> Tiling:
    probe = ground.probe()
    if probe.moves == "hex":
        raise Error('`moves` cannot be "hex" on a raster with chunks: `compute()` it first')
    rows, columns = (tuple(accumulate(sizes, initial=0)) for sizes in chunks)
    # A tile that goes all round the globe is joined to itself by the library.
    wraps = len(columns) > 2 and probe.width > 2 and bool(probe.route((0, 0), (probe.width - 1, 0)))
    return Tiling(rows, columns, 2 if probe.moves == "sixteen" else 1, wraps)


def _chunk(array: Grid, tile: Tile) -> Any:
    """A task whose graph holds only what that chunk needs."""
    return array.blocks[tile].to_delayed().item()
