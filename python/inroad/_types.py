"""The types of arguments, for editors and type checkers."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from ._rules import Link, Terrain, Tool

Cell: TypeAlias = tuple[int, int]
"""Column, then row, from 0 at the top left. In a world with floors, the floor comes third."""


@dataclass(frozen=True)
class OnFloor:
    """The part of a `place` that is on one `floor`, which is given by its name or position."""

    floor: str | int
    place: Place


Place: TypeAlias = (
    str | Sequence[int | str] | NDArray[np.integer[Any] | np.bool_] | OnFloor | Iterable["Place"]
)
"""A cell, a symbol, a terrain's or place's name, `"outside"`, a boolean mask, or a list of them.

On a georeferenced raster, also `"@X,Y"` in map coordinates, and `"@FILE"` for a file of points.
"""

Sources: TypeAlias = Mapping[Any, float] | NDArray[np.floating[Any]]
"""Places with starting values, or a value for each cell, of which the finite ones count."""

Cells: TypeAlias = NDArray[np.int64]
FilePath: TypeAlias = str | os.PathLike[str]
Status: TypeAlias = Literal[
    "optimal", "feasible", "unreachable", "unknown", "safe", "stuck", "impossible"
]
Stop: TypeAlias = Literal["work", "timeout", "memory", "cancelled"]
Measure: TypeAlias = Literal["effort", "time"]
Objective: TypeAlias = Measure | Literal["effort,time", "time,effort"]
Side: TypeAlias = Literal["north", "east", "south", "west"]
Moves: TypeAlias = Literal["four", "eight", "octile"]
CutCorners: TypeAlias = Literal["never", "one", "always"]
StepTime: TypeAlias = Literal["entered", "mean"]


class HasJson(Protocol):
    """An answer."""

    def to_json(self) -> str:
        """The line that the command prints with `--json`."""


PlanLike: TypeAlias = HasJson | str | Mapping[str, Any]
"""An answer that holds a plan, or its JSON, as text or parsed."""


class ShortRuleKeys(TypedDict, total=False):
    breaking: tuple[int, int] | tuple[int, int, int | None] | None
    bridging: int | tuple[int, int | None] | None
    digits: Literal["times", "periods"] | None
    moves: Moves | None
    cut_corners: CutCorners | None
    step_time: StepTime | None
    cell_size: float | tuple[float, float] | Literal["file"] | None


class RuleKeys(ShortRuleKeys, total=False):
    terrains: Iterable[Terrain] | None
    tools: Iterable[Tool] | None
    links: Iterable[Link] | None


class WorldKeys(RuleKeys, total=False):
    rules: FilePath | None


class FileKeys(ShortRuleKeys, total=False):
    rules: FilePath | None
    format: str | None
    encoding: str | None
    floors: Sequence[FilePath] | None
    level: str | int | None
    delimiter: str | None
    decimal: Literal[".", ","] | None
    skip_rows: int | None
    skip_columns: int | None
    no_data: str | float | None
    band: int | None
    reclass: FilePath | None
    walls: str | Sequence[str] | None
    walkable: str | Sequence[str] | None
    zero_one: Literal["wall,floor", "floor,wall", "times"] | None
    root: FilePath | None
    timeout: float | None
    memory: int | None


class ReadKeys(FileKeys, RuleKeys, total=False):
    pass


class LimitKeys(TypedDict, total=False):
    timeout: float | None
    work: int | None
    memory: int | None


class DepartureKeys(LimitKeys, total=False):
    holding: Mapping[str, int]
    depart: int


class TravelKeys(DepartureKeys, total=False):
    max_effort: int | None
    max_time: float | None


class SoftlockKeys(DepartureKeys, total=False):
    via: Place
    visit: Place | None
    within: float
    after: PlanLike | None


class TradeoffsKeys(TravelKeys, SoftlockKeys, total=False):
    leave_blocked: bool


class RouteKeys(TradeoffsKeys, total=False):
    minimize: Objective | None
    nearest: bool
    cost_only: bool


class MatrixKeys(TravelKeys, total=False):
    minimize: Measure | None


class CorridorKeys(MatrixKeys, total=False):
    within: float
    leave_blocked: bool
    no_pickup: bool


class FieldKeys(CorridorKeys, total=False):
    direction: Literal["from", "to", "through"]
    flow: bool
    allocation: bool
    source: Sources | Sequence[tuple[Place, float]]


class ConnectKeys(LimitKeys, total=False):
    minimize: Measure | None
    cost_only: bool


class SiteKeys(LimitKeys, total=False):
    sites: Place | None


class WallKeys(SiteKeys, total=False):
    enclose_most: bool
    certificate: bool
    chokepoints: bool


class SealKeys(WallKeys, total=False):
    minimize: Measure | None


class CheckKeys(RouteKeys, WallKeys, total=False):
    start: Place
    goal: Place
    join: Place
