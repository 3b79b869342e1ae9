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
    "World",
    "ask",
    "ask_all",
    "call",
    "from_costs",
    "release_memory",
    "run",
]

MAX_CELLS: int
VERSION: str

class Error(ValueError):
    kind: str
    key: list[str]
    hint: str | None
    file: str | None
    line: int | None
    column: int | None
    cell: tuple[int, int] | None

@final
class World: ...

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

def call(operation: str, /, **arguments: object) -> Any: ...
def ask(
    question: str, world: World, start: object, goal: object, options: Mapping[str, object]
) -> Answer: ...
def ask_all(
    question: str, jobs: list[tuple[World, dict[str, object]]], threads: int | None
) -> list[Answer]: ...
def from_costs(grids: list[NDArray[Any]], has_floors: bool, **arguments: object) -> World: ...
def release_memory() -> None: ...
def run(args: list[str]) -> int: ...
