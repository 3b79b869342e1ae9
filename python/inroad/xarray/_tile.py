"""What a worker does with one tile."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._native import Error
from .._world import World
from ._block_cache import trim_block_cache
from ._ground import Ground, Layers
from ._places import Outlines
from ._search import End, Reached, Sources, search
from ._tiling import Indices, Tile, Tiling, Window

Frame: TypeAlias = list[tuple[Window, Layers]]
"""The strips along the sides of a tile, which are all that its neighbours read of it."""

Masks: TypeAlias = dict[str, list[NDArray[Any]]]


@dataclass(frozen=True)
class TileJob:
    """The tasks of a tile. Each is given the tile's chunks: its layers, and its places' masks."""

    tile: Tile
    tiling: Tiling
    margin: int
    ground: Ground
    places: dict[str, Outlines]

    @property
    def own(self) -> Window:
        return self.tiling.window(self.tile)

    def run(self, work: Callable[..., Any], *inputs: Any, **plain: Any) -> Any:
        """Do one of the tasks, once its chunks have been read."""
        trim_block_cache()
        return work(self, *inputs, **plain)

    def survey(self, layers: Layers, masks: Masks) -> tuple[Frame, dict[str, Indices]]:
        """Its frame, and for each end the labels of the places that can be walked in it."""
        ends = {key: self._sources(key, masks) for key in self.places if key != "avoid"}
        found = {
            key: sources.open_labels(self._world(self.own, layers))
            for key, sources in ends.items()
            if len(sources.labels)
        }
        layers = self._without_avoided(layers, masks)
        frame = [
            (strip, {key: layer[self.own.index(strip)].copy() for key, layer in layers.items()})
            for strip in self.own.borders(self.margin)
        ]
        return frame, found

    def seams(
        self,
        layers: Layers,
        masks: Masks,
        frames: list[tuple[Frame, int]],
        end: End,
        known: Reached,
    ) -> Reached:
        """The field on the seams of the tile and its margin, which lies in some shifted frames."""
        window = self.tiling.window(self.tile, self.margin)
        wide = {key: np.empty(window.shape, layer.dtype) for key, layer in layers.items()}
        pieces = [(strip.shifted(by), parts) for frame, by in frames for strip, parts in frame]
        for piece, parts in [*pieces, (self.own, self._without_avoided(layers, masks))]:
            if common := window.overlap(piece):
                for key, part in parts.items():
                    wide[key][window.index(common)] = part[piece.index(common)]
        return self._search(window, wide, masks, end, known)[self.tiling.seam_cells(window)]

    def field(
        self, layers: Layers, masks: Masks, end: End, known: Reached, limit: float
    ) -> NDArray[Any]:
        """The values or the labels of the tile, from the final ones on its seams."""
        layers = self._without_avoided(layers, masks)
        return self._search(self.own, layers, masks, end, known).up_to(limit)

    def _search(
        self, window: Window, layers: Layers, masks: Masks, end: End, known: Reached
    ) -> Reached:
        own = self._sources(end, masks)
        down, across = self.own.top - window.top, self.own.left - window.left
        ys, xs = self.tiling.seam_cells(window)
        seams = Sources(ys, xs, np.zeros_like(ys) if known.labels is None else known.labels)
        sources = Sources.joined([Sources(own.ys + down, own.xs + across, own.labels), seams])
        values = np.append(np.zeros(len(own.labels)), known.values)
        is_known = np.isfinite(values)
        return search(
            self._world(window, layers),
            end,
            sources[is_known],
            values[is_known],
            allocation=known.labels is not None,
            **{key: layers[key] for key in layers.keys() & {"penalty"}},
        )

    def _world(self, window: Window, layers: Layers) -> World:
        try:
            return self.ground.world(window, layers)
        except Error as error:
            corner = f"({window.left}, {window.top})"
            error.args = (f"in the tile whose first cell is {corner}: {error}",)
            raise

    def _sources(self, key: str, masks: Masks) -> Sources:
        return self.places[key].sources(self.own, masks[key])

    def _without_avoided(self, layers: Layers, masks: Masks) -> Layers:
        """The key `avoid` would spare each cell of a seam, as it does a start."""
        if "avoid" not in self.places:
            return layers
        avoided, raster = self._sources("avoid", masks), layers["raster"].copy()
        raster[avoided.ys, avoided.xs] = np.nan
        if "start" in self.places:
            starts = self._sources("start", masks)
            raster[starts.ys, starts.xs] = layers["raster"][starts.ys, starts.xs]
        return layers | {"raster": raster}
