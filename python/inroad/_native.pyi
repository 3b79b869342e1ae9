from collections.abc import Mapping
from typing import Any, final

import numpy as np
from numpy.typing import NDArray

__all__ = [
    "MAX_CELLS",
    "VERSION",
    "Answer",
    "Error",
    "FieldSearch",
    "RouteSearch",
    "Routes",
    "World",
    "ask",
    "ask_all",
    "call",
    "from_costs",
    "from_raster",
    "release_memory",
    "run",
]

MAX_CELLS: int
VERSION: str

class Error(ValueError):
    kind: str
    key: list[str]
    hint: str | None
    choices: list[dict[str, str]]
    file: str | None
    line: int | None
    column: int | None
    cell: tuple[int, int] | None

@final
class World:
    def has_floors(self) -> bool: ...

@final
class Answer:
    def route_cells(self) -> NDArray[np.int64]: ...
    def field_cells(self) -> NDArray[np.int64]: ...
    def is_sparse(self) -> bool: ...
    def shape(self) -> tuple[int, int]: ...

@final
class FieldSearch:
    def __new__(cls, **arguments: object) -> FieldSearch: ...
    def advance(self, steps: int) -> Any: ...

@final
class Routes:
    def __new__(
        cls,
        world: World,
        starts: NDArray[np.int64],
        goals: NDArray[np.int64],
        options: Mapping[str, object],
    ) -> Routes: ...
    def __len__(self) -> int: ...
    def statuses(self) -> list[Any]: ...
    def times(self) -> NDArray[np.float64]: ...
    def efforts(self) -> NDArray[np.float64]: ...
    def next(self) -> NDArray[np.int64]: ...
    def route(self, position: int) -> Answer: ...

@final
class RouteSearch:
    def __new__(cls, world: World, options: Mapping[str, object]) -> RouteSearch: ...
    def advance(self, steps: int) -> Answer: ...
    def is_done(self) -> bool: ...
    def partial(self) -> NDArray[np.int64]: ...

def call(operation: str, /, **arguments: object) -> Any: ...
def ask(
    question: str, world: World, start: object, goal: object, options: Mapping[str, object]
) -> Answer: ...
def ask_all(
    question: str, jobs: list[tuple[World, dict[str, object]]], threads: int | None
) -> list[Answer]: ...
def from_costs(grids: list[NDArray[Any]], has_floors: bool, **arguments: object) -> World: ...
def from_raster(grid: NDArray[Any], **arguments: object) -> World: ...
def release_memory() -> None: ...
def run(args: list[str]) -> int: ...
