"""An exact planner for grids that the traveller may change.

Make a `World` from text, an array or a file, and ask it for a `route`, its `tradeoffs`, a `field`
or a `softlock`, to `connect` some places, or to `seal` one off. A cell is `(x, y)`, and an array is
indexed `[y, x]`.

>>> import inroad
>>> inroad.World.from_text("S+.+G").route()
<Route optimal: effort 2, time 4>
"""

from ._answers import Connection, Route, Tradeoffs, WhyNot
from ._batch import ask_all, release_memory
from ._field import Field
from ._field_search import FieldSearch
from ._files import inspect, levels, read_judge, read_scen
from ._georeference import Georeference
from ._hexagons import from_axial, to_axial
from ._keys import Link, Terrain, Tool, Unit
from ._matrix import Matrix
from ._native import VERSION as _VERSION
from ._native import Error
from ._records import (
    Barrier,
    Change,
    FlowPath,
    Move,
    Remedy,
    Shortage,
    TakeLink,
    Trial,
    Use,
    Verdict,
    Wait,
)
from ._routes import Routes, RouteSearch
from ._sparse_field import SparseField
from ._types import Cell, OnFloor, Place
from ._verdicts import Seal, Softlock
from ._world import ReadWarning, World

__version__: str = _VERSION

__all__ = [
    "Barrier",
    "Cell",
    "Change",
    "Connection",
    "Error",
    "Field",
    "FieldSearch",
    "FlowPath",
    "Georeference",
    "Link",
    "Matrix",
    "Move",
    "OnFloor",
    "Place",
    "ReadWarning",
    "Remedy",
    "Route",
    "RouteSearch",
    "Routes",
    "Seal",
    "Shortage",
    "Softlock",
    "SparseField",
    "TakeLink",
    "Terrain",
    "Tool",
    "Tradeoffs",
    "Trial",
    "Unit",
    "Use",
    "Verdict",
    "Wait",
    "WhyNot",
    "World",
    "ask_all",
    "from_axial",
    "inspect",
    "levels",
    "read_judge",
    "read_scen",
    "release_memory",
    "to_axial",
]

# A pickle names each class by its module, and the private modules may move.
for _name in __all__:
    if globals()[_name].__module__.startswith("inroad._"):
        globals()[_name].__module__ = __name__
