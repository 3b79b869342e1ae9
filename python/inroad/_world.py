"""A map with its rules, and the questions that it answers."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _keys, _members, _native, _pickles
from ._answers import Connection, Route, Tradeoffs
from ._arrays import cost_grid, id_grid, map_text
from ._georeference import Georeference
from ._keys import Terrain
from ._options import record, rule_options, takes
from ._picture import Drawable
from ._questions import Questions
from ._routes import Routes
from ._types import Cell, Cells, FilePath, Place
from ._verdicts import Seal

if TYPE_CHECKING:
    from typing_extensions import Unpack


class ReadWarning(UserWarning):
    """A reader left out something that is no part of the map, such as a title above it."""


class World(_members.Rules, Questions, Drawable):
    """A rectangular map with its terrains, tools and moves.

    Make one with `from_text`, `from_costs`, `from_terrain_ids`, `from_floors` or `read`. They take
    the rules as keywords, which `from_text` lists.

    Each question also takes the limits `timeout` (seconds), `work` (steps) and `memory` (bytes).
    It releases the GIL, and sees the world as it was when it began, whatever other threads edit.
    Bad values raise `Error`, and bad types or keywords `TypeError`.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]

    def __init__(self, native: _native.World) -> None:
        if not isinstance(native, _native.World):
            raise TypeError("make a World with from_text, from_costs, from_terrain_ids or read")
        self._native = native

    def _subject(self) -> _native.World:
        return self._native

    def _call(self, operation: str, **arguments: object) -> Any:
        return _native.call(operation, world=self._native, **arguments)

    @cached_property
    def _outline(self) -> dict[str, Any]:
        return dict(self._call("outline"))

    def _rule(self, name: str) -> Any:
        value, kind = self._call("rules").get(name), _keys.RULE_TYPES.get(name)
        return value if kind is None else tuple(record(kind, table) for table in value or ())

    @classmethod
    @takes(_keys.WorldKeys)
    def from_text(cls, text: str | Sequence[str], **rules: Unpack[_keys.WorldKeys]) -> World:
        """Read a map of symbols: a string with a row on each line, or a list of rows.

        Indentation that all rows share is no part of the map.

        >>> World.from_text("S#G", breaking=(1, 1)).route().effort
        1
        """
        return cls(_native.call("from_text", text=map_text(text), options=rule_options(rules)))

    @classmethod
    def from_costs(cls, costs: ArrayLike, **rules: Unpack[_keys.WorldKeys]) -> World:
        """Take the time to enter each cell from an array, of any real dtype, order or stride.

        A cell is `wall` if its cost is negative, infinite, NaN or masked; zero is free, not
        blocked. In an array of booleans, true is `floor` of time 1 and false is `wall`. A 3-D array
        is indexed `[floor, y, x]`. With `walk` or `max_slope` and no `elevation`, the numbers are
        heights.

        >>> World.from_costs([[1, 9, 1], [1, 1, 1]]).route((0, 0), (2, 0)).time
        4
        """
        grid = cost_grid(costs)
        grids = list(grid) if grid.ndim == 3 else [grid]
        return cls(_native.from_costs(grids, grid.ndim == 3, options=rule_options(rules)))

    @classmethod
    def from_terrain_ids(cls, ids: ArrayLike, **rules: Unpack[_keys.WorldKeys]) -> World:
        """Take each cell's terrain from an array of positions in `terrains`, in 2-D or 3-D.

        >>> terrains = [Terrain("road"), Terrain("mud", time=5)]
        >>> World.from_terrain_ids([[0, 1, 0]], terrains=terrains).route((0, 0), (2, 0)).time
        6
        """
        grid, options = id_grid(ids), rule_options(rules)
        return cls(
            _native.call("from_grid", grid=grid.tobytes(), shape=grid.shape, options=options)
        )

    @classmethod
    def from_floors(
        cls,
        floors: Mapping[str, World | str | Sequence[str]] | Sequence[World | str | Sequence[str]],
        **rules: Unpack[_keys.WorldKeys],
    ) -> World:
        """Make one world of several maps, between which only links lead.

        Each floor is text as for `from_text`, or a world; all must come to the same rules. Those in
        a list are named `"0"`, `"1"` and so on. A cell of the new world is `(x, y, floor)`, and an
        array of it is indexed `[floor, y, x]`.

        >>> stairs = Link("stairs", "$", "$", next_floor=True)
        >>> World.from_floors({"ground": "S.$", "attic": "$G"}, links=[stairs]).route().end
        (1, 0, 1)
        """
        if isinstance(floors, str):
            raise TypeError("`floors` must be a list or a mapping of maps, not one string")
        named = floors.items() if isinstance(floors, Mapping) else enumerate(floors)
        maps = {
            str(name): floor._native if isinstance(floor, World) else map_text(floor)
            for name, floor in named
        }
        options = rule_options(rules)
        return cls(
            _native.call(
                "from_floors", names=list(maps), floors=list(maps.values()), options=options
            )
        )

    @classmethod
    @takes(_keys.ReadKeys)
    def read(cls, path: FilePath, **options: Unpack[_keys.ReadKeys]) -> World:
        """Read a scenario, or a map in any format that the command reads.

        A scenario's query becomes the default of each question. Here `terrains`, `tools`, `links`
        and `units` are added after reading, as by `set_rules`.

        With `root`, no file outside that folder is read, now or for a later `"@FILE"`. `timeout`
        (seconds) and `memory` (bytes) limit the reading.

        Warns:
            ReadWarning: For each thing that the reader left out.

        Raises:
            OSError: If a file cannot be read. Outside `root`, it is a `PermissionError`.
            Error: If its content is at fault, or leaves a choice open. The message has the line,
                or the keyword that settles it.
            TimeoutError, MemoryError: If a limit ends the reading.
        """
        native, notes = _native.call("read", path=path, options=rule_options(options))
        for note in notes:
            warnings.warn(note, ReadWarning, stacklevel=2)
        return cls(native)

    def save(self, path: FilePath) -> None:
        """Write a scenario (`.toml`), or the map (`.txt`, `.csv`, `.tsv`, `.npy`, `.asc`, `.tif`).

        It may replace the file that was given to `read`, or that scenario's map, but no other file
        that the world was read from.

        Raises:
            Error: If the format cannot hold something on the map, or the file is such an input.
            OSError: If the file cannot be written. An old file is then unharmed.
        """
        self._call("save", path=path)

    def export(
        self,
        what: Route
        | Tradeoffs
        | Connection
        | Routes
        | Sequence[Route]
        | Mapping[Any, Route]
        | ArrayLike,
        path: FilePath,
        *,
        crs: Literal["wgs84", "raster"] = "wgs84",
    ) -> None:
        """Write something for a GIS, with this world's `georeference`.

        A route, trade-offs or a network becomes lines in a `.geojson` file. A field, or any array
        of the map's shape, becomes a `.tif` in which `inf`, `nan` and masked cells have no data.
        It never replaces a file that the world was read from.

        Args:
            what: It may also be several routes. The keys of a mapping become their lines' `id`.
            crs: Whether lines are in longitudes and latitudes, or in the raster's coordinates.
        """
        if isinstance(what, Route | Tradeoffs | Connection):
            self._call("export", subject=what._native, path=path, crs=crs)
        elif (routes := _named_routes(what)) is not None:
            subjects = [route._native for route in routes.values()]
            self._call("export", subjects=subjects, ids=[*map(str, routes)], path=path, crs=crs)
        else:
            values = np.ma.filled(np.ma.asarray(what, np.float64), np.nan)
            self._call("export", subject=np.require(values, requirements=["A", "E"]), path=path)

    @property
    def floors(self) -> tuple[str, ...]:
        """The names of the floors, in order. A world of one map has none."""
        return tuple(self._outline["floors"])

    @property
    def shape(self) -> tuple[int, int]:
        """The height and the width, as of an array. With floors, they are those of each."""
        return self._outline["height"], self._outline["width"]

    @property
    def offset(self) -> Cell:
        """What the map's editor calls cell (0, 0). Only an infinite Tiled map has another."""
        x, y = self._outline["offset"]
        return x, y

    @property
    def georeference(self) -> Georeference | None:
        """Where the map lies, if it was read from a GeoTIFF or an ASCII raster that says so."""
        found = self._outline["georeference"]
        return None if found is None else Georeference(**found)

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.shape[1]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self.shape[0]

    @property
    def query(self) -> dict[str, Any]:
        """A copy of the keys that the world's scenario sets, which a question may override."""
        return dict(self._call("query"))

    @property
    def places(self) -> dict[str, list[Cell]]:
        """A copy of the named places, from a file's objects or from `set_place`."""
        return dict(self._call("places"))

    def terrain_ids(self) -> NDArray[np.uint8]:
        """A new array with each cell's position in `terrains`."""
        ids: NDArray[np.uint8] = self._call("terrain_ids")
        return ids

    def costs(self) -> NDArray[np.float64]:
        """A new array with the time to enter each cell, and `inf` where it is blocked."""
        costs: NDArray[np.float64] = self._call("costs")
        return costs

    def terrain(self, cell: Cell) -> Terrain:
        """The terrain of a cell."""
        return record(Terrain, self._call("terrain", cell=cell))

    def symbol(self, cell: Cell) -> str | None:
        """The symbol of a cell, or `None` if its terrain has none."""
        symbol: str | None = self._call("symbol", cell=cell)
        return symbol

    def time(self, cell: Cell) -> float | None:
        """The time to enter a cell, or `None` if it is blocked."""
        time: float | None = self._call("time", cell=cell)
        return time

    def cells_of(self, place: Place) -> Cells:
        """A row `(x, y)` for each cell of a place, in reading order."""
        cells: Cells = self._call("cells_of", place=place)
        return cells

    def sites(self, place: str) -> list[tuple[str | None, Cells]]:
        """The id and the cells of each point, line or polygon of an `"@FILE"`, in its order."""
        return [(name, cells) for name, cells in self._call("sites", place=place)]

    def set_terrain(self, place: Place, name: str) -> None:
        """Give each cell of a place the named terrain, with that terrain's time.

        A cell's own time holds again once it gets back the terrain that it had with that time.
        """
        _native.call("set_terrain", world=self._native, place=place, name=name)

    def set_symbol(self, place: Place, symbol: str) -> None:
        """Give each cell of a place a symbol, and the terrain that it stands for."""
        _native.call("set_symbol", world=self._native, place=place, symbol=symbol)

    def set_time(self, place: Place, time: float) -> None:
        """Give each cell of a place a time of its own.

        What `from_costs` takes for blocked makes it a `wall`, until it gets another time. A cell
        that is blocked in any other way is an error.
        """
        _native.call("set_time", world=self._native, place=place, time=time)

    def set_place(self, name: str, place: Place) -> None:
        """Name some cells, so that questions can refer to them. `"outside"` is taken."""
        _native.call("set_place", world=self._native, name=name, place=place)

    def add_to_place(self, name: str, cell: Cell) -> bool:
        """Add a cell to a named place, in constant time. Return whether it was not there yet."""
        return bool(_native.call("add_to_place", world=self._native, name=name, cell=cell))

    def remove_from_place(self, name: str, cell: Cell) -> bool:
        """Take a cell out of a named place, in constant time. Return whether it was there."""
        return bool(_native.call("remove_from_place", world=self._native, name=name, cell=cell))

    def move_in_place(self, name: str, cell: Cell, to: Cell) -> None:
        """Move one cell of a named place to another that is not in it, in constant time."""
        _native.call("move_in_place", world=self._native, name=name, cell=cell, to=to)

    def set_rules(self, **rules: Unpack[_keys.RuleKeys]) -> None:
        """Change the rules. A terrain, tool, link or unit is added, or replaces its namesake."""
        _native.call("set_rules", world=self._native, options=rule_options(rules))

    def apply(self, answer: Route | Connection | Seal) -> None:
        """Make the changes of a plan, network or seal: open doors, break walls or build them.

        Raises:
            Error: If it is not valid in the world as it now is, which then stays unchanged.
        """
        if not isinstance(answer, Route | Connection | Seal):
            raise TypeError(f"`answer` must be a Route, Connection or Seal, not {answer!r:.200}")
        self._call("apply", answer=answer._native)

    def copy(self) -> World:
        """A world that is edited apart from this one. The map is copied at the first edit."""
        return type(self)(self._call("copy"))

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> World:
        # The default goes through a pickle's state, which lacks how the world's file spelt things.
        return self.copy()

    def __repr__(self) -> str:
        tools = [tool.name for tool in self.tools]
        return f"<World {self.width}x{self.height}, moves {self.moves!r}, tools {tools}>"

    def __str__(self) -> str:
        """The map as symbols, with `?` for a terrain that has none."""
        return str(self._call("symbols"))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, World):
            return NotImplemented
        return bool(_native.call("equals", subject=self._native, other=other._native))

    def __getstate__(self) -> object:
        return _pickles.dump(self._native)

    def __setstate__(self, state: object) -> None:
        self._native = _pickles.load("world", state)


def _named_routes(given: object) -> dict[Any, Route] | None:
    """Several routes by their keys or their positions, unless it is something else."""
    if not isinstance(given, Mapping | Routes | list | tuple):
        return None
    named = dict(given if isinstance(given, Mapping) else enumerate(given))
    return named if all(isinstance(route, Route) for route in named.values()) else None
