"""Files that are more, or less, than one world."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from . import _native
from ._keys import FileKeys
from ._options import rule_options
from ._records import Trial
from ._types import FilePath
from ._world import World

if TYPE_CHECKING:
    from typing_extensions import Unpack


def inspect(path: FilePath, **options: Unpack[FileKeys]) -> str:
    """Tell what a map file holds, as the text of a rules file to start from.

    It takes the options of `World.read`, and raises as that does.
    """
    return str(_native.call("inspect", path=path, options=rule_options(options)))


def levels(path: FilePath, **options: Unpack[FileKeys]) -> list[str]:
    """The names that `level` takes for an LDtk project or a Sokoban collection, in order.

    It takes the options of `World.read`, and raises as that does.
    """
    return list(_native.call("levels", path=path, options=rule_options(options)))


def read_judge(
    contest: Literal["boj9376", "boj16137", "abc213e"],
    path: FilePath,
    *,
    crossings_are_cliffs: bool = False,
) -> list[World]:
    """Read each case of a contest's input. Ask `connect` of boj9376, and `route` of the others."""
    cases = _native.call(
        "read_judge", contest=contest, path=path, crossings_are_cliffs=crossings_are_cliffs
    )
    return list(map(World, cases))


def read_scen(path: FilePath, *, root: FilePath | None = None) -> list[tuple[World, list[Trial]]]:
    """Read a Moving AI `.scen` file: each map that it names, with the queries for that map."""
    batches = _native.call("read_scen", path=path, options={"root": root})
    return [(World(world), [Trial(*trial) for trial in trials]) for world, trials in batches]
