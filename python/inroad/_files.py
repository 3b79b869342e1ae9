"""Files that are more, or less, than one world."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from . import _native
from ._records import Trial
from ._types import FileKeys, FilePath
from ._world import World

if TYPE_CHECKING:
    from typing_extensions import Unpack


def inspect(path: FilePath, **options: Unpack[FileKeys]) -> str:
    """Tell what a map file holds, as the text of a rules file to start from.

    It takes the options of `World.read`, and raises as that does.
    """
    return _native.inspect(path, dict(options))


def levels(path: FilePath, **options: Unpack[FileKeys]) -> list[str]:
    """The names that `level` takes for an LDtk project, in order. Other maps have none.

    It takes the options of `World.read`, and raises as that does.
    """
    return _native.levels(path, dict(options))


def read_judge(
    contest: Literal["boj9376", "boj16137", "abc213e"],
    path: FilePath,
    *,
    crossings_are_cliffs: bool = False,
) -> list[World]:
    """Read each case of a contest's input. Ask `connect` of boj9376, and `route` of the others."""
    return [World(case) for case in _native.read_judge(contest, path, crossings_are_cliffs)]


def read_scen(path: FilePath, *, root: FilePath | None = None) -> list[tuple[World, list[Trial]]]:
    """Read a Moving AI `.scen` file: each map that it names, with the queries for that map."""
    batches = _native.read_scen(path, {"root": root})
    return [(World(world), [Trial(*trial) for trial in trials]) for world, trials in batches]
