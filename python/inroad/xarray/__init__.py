"""Fields, corridors and allocations of rasters in xarray, in memory or on Dask.

Each function takes a `DataArray` of costs, or of heights, and gives one with the same coordinates
and reference system. `pip install inroad[xarray]` installs what this module needs.

>>> import inroad.xarray, xarray
>>> costs = xarray.DataArray([[1, 3, 5]], coords={"y": [915], "x": [515, 545, 575]})
>>> inroad.xarray.field(costs, start=(0, 0), cell_size="file").values.tolist()
[[0.0, 60.0, 180.0]]
"""

from ._questions import allocation, corridor, field, world
from ._seams import Progress

__all__ = ["Progress", "allocation", "corridor", "field", "world"]
