"""The worlds of the windows of a raster."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _native
from .._options import rule_options
from .._world import World
from ._tiling import Window

Layers: TypeAlias = dict[str, NDArray[Any]]
"""Arrays of one window by their keywords: the `raster`, and any `elevation` or `penalty`."""


@dataclass(frozen=True)
class Ground:
    """All that makes a world of a raster but its cells. The library sets the defaults from it."""

    shape: tuple[int, int]
    transform: tuple[float, ...] | None
    crs: str | None
    rules: Mapping[str, Any]

    @property
    def whole(self) -> Window:
        return Window(0, 0, *self.shape)

    def world(self, window: Window, layers: Layers) -> World:
        options = rule_options(self.rules)
        if "elevation" in layers:
            options["elevation"] = np.asarray(layers["elevation"], np.float64)
        native = _native.from_raster(
            np.require(layers["raster"], requirements=["C", "A", "E"]),
            transform=self.transform,
            crs=self.crs,
            size=self.shape[::-1],
            corner=(window.left, window.top),
            options=options,
        )
        return World(native)

    def probe(self) -> World:
        """The world of one row that is blocked but for its ends. It shows what the rules are."""
        row = np.full((1, self.shape[1]), np.nan)
        row[0, [0, -1]] = 1
        return self.world(Window(0, 0, *row.shape), {"raster": row})
