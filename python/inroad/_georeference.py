"""Where on Earth a map lies."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Georeference:
    """Where a raster lies."""

    transform: tuple[float, ...]
    """The six numbers of rasterio's `Affine`, from the corner of a cell to map coordinates."""

    crs: str | None
    """The reference system, as `"EPSG:26911"`, a PROJ string or WKT, if it is known."""

    def centres(self, cells: ArrayLike) -> NDArray[np.float64]:
        """The map coordinates of the centre of a cell, or of each in an array of `(x, y)`.

        >>> Georeference((30, 0, 500, 0, -30, 930), None).centres((1, 0)).tolist()
        [545.0, 915.0]
        """
        matrix = np.array(self.transform, np.float64).reshape(2, 3)
        return (np.asarray(cells, np.float64) + 0.5) @ matrix[:, :2].T + matrix[:, 2]
