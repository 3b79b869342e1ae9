"""A map with its rules, and the questions that it answers."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._answers import Connection, Route, Tradeoffs
from ._arrays import as_array, cost_grid, id_grid, map_text
from ._georeference import Georeference, export
from ._picture import Drawable
from ._questions import Questions
from ._rules import Link, Terrain, Tool, with_tables
from ._types import Cell, Cells, CutCorners, FilePath, Moves, Place, StepTime
from ._verdicts import Seal

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _types


class ReadWarning(UserWarning):
    """A reader left out something that is no part of the map, such as a title above it."""


class World(Questions, Drawable):
    """A rectangular map with its terrains, tools and moves.

    Make one with `from_text`, `from_costs`, `from_terrain_ids`, `from_floors` or `read`. They take
    these keywords:

    - `moves`: `"four"` (the default), `"eight"` or `"octile"`.
    - `cut_corners`: `"never"` (the default), `"one"` or `"always"`.
    - `step_time`: a move takes the time of the cell `"entered"` (the default), or the `"mean"` of
      its two cells.
    - `cell_size`: a number or `(width, height)`. A move's time is multiplied by its length.
    - `breaking`: `(width, height)` or `(width, height, limit)` adds the tool `break`, for walls.
    - `bridging`: `period` or `(period, limit)` adds the tool `bridge`, for gaps.
    - `digits`: whether digits are `"times"` (the default) or `"periods"`.
    - `tools`: a list of `Tool` to add.
    - `links`: a list of `Link` to add.
    - `terrains`: a list of `Terrain`, in place of the built-in terrains and tool.
    - `rules`: the path of a rules file to start from.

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

    @classmethod
    def from_text(cls, text: str | Sequence[str], **rules: Unpack[_types.WorldKeys]) -> World:
        """Read a map of symbols: a string with a row on each line, or a list of rows.

        Indentation that all rows share is no part of the map.

        >>> World.from_text("S#G", breaking=(1, 1)).route().effort
        1
        """
        tables = with_tables(rules)
        return cls._made(_native.World.from_text(map_text(text), tables), tables)

    @classmethod
    def from_costs(cls, costs: ArrayLike, **rules: Unpack[_types.WorldKeys]) -> World:
        """Take the time to enter each cell from an array, of any real dtype, order or stride.

        A cell is `wall` if its cost is negative, infinite, NaN or masked; zero is free, not
        blocked. In an array of booleans, true is `floor` of time 1 and false is `wall`. A 3-D array
        is indexed `[floor, y, x]`.

        >>> World.from_costs([[1, 9, 1], [1, 1, 1]]).route((0, 0), (2, 0)).time
        4
        """
        costs, tables = as_array(costs), with_tables(rules)
        if costs.ndim == 3:
            floors = [_native.World.from_costs(cost_grid(floor), tables) for floor in costs]
            return cls._made(_stack(floors), tables)
        return cls._made(_native.World.from_costs(cost_grid(costs), tables), tables)

    @classmethod
    def from_terrain_ids(cls, ids: ArrayLike, **rules: Unpack[_types.WorldKeys]) -> World:
        """Take each cell's terrain from an array of positions in `terrains`, in 2-D or 3-D.

        >>> terrains = [Terrain("road"), Terrain("mud", time=5)]
        >>> World.from_terrain_ids([[0, 1, 0]], terrains=terrains).route((0, 0), (2, 0)).time
        6
        """
        ids, tables = as_array(ids), with_tables(rules)
        if ids.ndim == 3:
            return cls._made(_stack([_of_ids(floor, tables) for floor in ids]), tables)
        return cls._made(_of_ids(ids, tables), tables)

    @classmethod
    def from_floors(
        cls, floors: Mapping[str, _Floor] | Sequence[_Floor], **rules: Unpack[_types.WorldKeys]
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
        tables = with_tables(rules)
        links = tables.pop("links", None)  # Their ends are places of the whole.
        maps = floors.values() if isinstance(floors, Mapping) else floors
        natives = [_of_floor(floor, tables) for floor in maps]
        whole = _stack(natives, list(floors) if isinstance(floors, Mapping) else None)
        if links:
            whole.set_rules({"links": links})
        return cls(whole)

    @classmethod
    def _made(cls, native: _native.World, tables: dict[str, Any]) -> World:
        if links := tables.get("links"):
            native.check_links(links)
        return cls(native)

    @classmethod
    def read(cls, path: FilePath, **options: Unpack[_types.ReadKeys]) -> World:
        """Read a scenario, or a map in any format that the command reads.

        A scenario's query becomes the default of each question. `format`, `encoding`, `level`,
        `walls`, `walkable`, `zero_one`, `delimiter`, `decimal`, `skip_rows`, `skip_columns`,
        `no_data`, `band` and `reclass` act as the command's flags do. `cell_size="file"` takes a
        raster's own, and `floors` is a list of the map files of further floors. Here `terrains`,
        `tools` and `links` are added after reading, as by `set_rules`.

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
        keywords = with_tables(options)
        added: dict[str, Any] = {
            key: keywords.pop(key) for key in ("terrains", "tools", "links") if key in keywords
        }
        native, notes = _native.read(path, keywords)
        for note in notes:
            warnings.warn(note, ReadWarning, stacklevel=2)
        if added:
            native.set_rules(added)
        return cls(native)

    def save(self, path: FilePath) -> None:
        """Write a scenario (`.toml`), or the map (`.txt`, `.csv`, `.tsv`, `.npy`, `.asc`, `.tif`).

        It may replace the file that was given to `read`, or that scenario's map, but no other file
        that the world was read from.

        Raises:
            Error: If the format cannot hold something on the map, or the file is such an input.
            OSError: If the file cannot be written. An old file is then unharmed.
        """
        self._native.save(path)

    def export(self, what: Route | Tradeoffs | Connection | ArrayLike, path: FilePath) -> None:
        """Write something for a GIS, with this world's `georeference`.

        A route, trade-offs or a network becomes lines in a `.geojson` file. A field, or any array
        of the map's shape, becomes a `.tif` in which `inf`, `nan` and masked cells have no data.
        It never replaces a file that the world was read from.
        """
        export(self._native, what, path)

    @property
    def floors(self) -> tuple[str, ...]:
        """The names of the floors, in order. A world of one map has none."""
        return tuple(self._layout.names)

    @property
    def shape(self) -> tuple[int, int]:
        """The height and the width, as of an array. With floors, they are those of each."""
        return self._layout.height, self._native.shape()[1]

    @property
    def offset(self) -> Cell:
        """What the map's editor calls cell (0, 0). Only an infinite Tiled map has another."""
        return self._native.offset

    @property
    def georeference(self) -> Georeference | None:
        """Where the map lies, if it was read from a GeoTIFF or an ASCII raster that says so."""
        found = self._native.georeference()
        return None if found is None else Georeference(tuple(found[0]), found[1])

    @property
    def width(self) -> int:
        """The number of columns."""
        return self.shape[1]

    @property
    def height(self) -> int:
        """The number of rows."""
        return self.shape[0]

    @property
    def terrains(self) -> tuple[Terrain, ...]:
        """The terrains of the rules. A terrain's id is its position here."""
        return tuple(Terrain(**table) for table in self._native.rules()["terrains"])

    @property
    def tools(self) -> tuple[Tool, ...]:
        """The tools of the rules."""
        return tuple(Tool(**table) for table in self._native.rules()["tools"])

    @property
    def links(self) -> tuple[Link, ...]:
        """The links of the rules."""
        return tuple(Link(**table) for table in self._native.rules()["links"])

    @property
    def moves(self) -> Moves:
        """The steps that a traveller may take."""
        return self._native.rules()["moves"]

    @property
    def cut_corners(self) -> CutCorners:
        """When a diagonal step is allowed."""
        return self._native.rules()["cut_corners"]

    @property
    def step_time(self) -> StepTime:
        """Which cells a move pays for."""
        return self._native.rules()["step_time"]

    @property
    def cell_size(self) -> tuple[float, float]:
        """The width and height of a cell."""
        return self._native.rules()["cell_size"]

    @property
    def query(self) -> dict[str, Any]:
        """A copy of the keys that the world's scenario sets, which a question may override."""
        return self._native.query()

    @property
    def places(self) -> dict[str, list[Cell]]:
        """A copy of the named places, from a file's objects or from `set_place`."""
        return {name: list(self._layout.each(at)) for name, at in self._native.places().items()}

    def terrain_ids(self) -> NDArray[np.uint8]:
        """A new array with each cell's position in `terrains`."""
        ids = np.frombuffer(self._native.terrain_ids(), np.uint8).reshape(self._native.shape())
        return self._layout.grid(ids.copy())

    def costs(self) -> NDArray[np.float64]:
        """A new array with the time to enter each cell, and `inf` where it is blocked."""
        return self._layout.grid(self._native.costs())

    def terrain(self, cell: Cell) -> Terrain:
        """The terrain of a cell."""
        return Terrain(**self._native.terrain(cell))

    def symbol(self, cell: Cell) -> str | None:
        """The symbol of a cell, or `None` if its terrain has none."""
        return self._native.symbol(cell)

    def time(self, cell: Cell) -> float | None:
        """The time to enter a cell, or `None` if it is blocked."""
        return self._native.time(cell)

    def cells_of(self, place: Place) -> Cells:
        """A row `(x, y)` for each cell of a place, in reading order."""
        return self._layout.rows(self._native.cells_of(place))

    def set_terrain(self, place: Place, name: str) -> None:
        """Give each cell of a place the named terrain, with that terrain's time.

        A cell's own time holds again once it gets back the terrain that it had with that time.
        Like any edit, it first copies the map if an answer still refers to the map as it is.
        """
        self._native.set_terrain(place, name)

    def set_symbol(self, place: Place, symbol: str) -> None:
        """Give each cell of a place a symbol, and the terrain that it stands for."""
        self._native.set_symbol(place, symbol)

    def set_time(self, place: Place, time: float) -> None:
        """Give each cell of a place a time of its own.

        What `from_costs` takes for blocked makes it a `wall`, until it gets another time. A cell
        that is blocked in any other way is an error.
        """
        self._native.set_time(place, time)

    def set_place(self, name: str, place: Place) -> None:
        """Name some cells, so that questions can refer to them. `"outside"` is taken."""
        self._native.set_place(name, place)

    def set_rules(self, **rules: Unpack[_types.RuleKeys]) -> None:
        """Change the rules. Each terrain, tool and link is added, or replaces its namesake."""
        self._native.set_rules(with_tables(rules))

    def apply(self, answer: Route | Connection | Seal) -> None:
        """Make the changes of a plan, network or seal: open doors, break walls or build them.

        Raises:
            Error: If it is not valid in the world as it now is, which then stays unchanged.
        """
        if not isinstance(answer, Route | Connection | Seal):
            raise TypeError(f"`answer` must be a Route, Connection or Seal, not {answer!r:.200}")
        self._native.apply(answer._native)

    def copy(self) -> World:
        """A world that is edited apart from this one. The map is copied at the first edit."""
        return type(self)(self._native.copy())

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> World:
        # The default goes through a pickle's state, which lacks how the world's file spelt things.
        return self.copy()

    def __repr__(self) -> str:
        tools = [tool.name for tool in self.tools]
        return f"<World {self.width}x{self.height}, moves {self.moves!r}, tools {tools}>"

    def __str__(self) -> str:
        """The map as symbols, with `?` for a terrain that has none."""
        return self._native.text()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, World):
            return NotImplemented
        return self._native.state() == other._native.state()

    def __getstate__(self) -> object:
        return self._native.full_state()

    def __setstate__(self, state: object) -> None:
        self._native = _native.World.from_state(state)


_Floor: TypeAlias = World | str | Sequence[str]


def _stack(floors: list[_native.World], names: list[str] | None = None) -> _native.World:
    named = zip(names or map(str, range(len(floors))), floors, strict=True)
    return _native.World.from_floors(list(named))


def _of_ids(ids: ArrayLike, tables: dict[str, Any]) -> _native.World:
    grid = id_grid(ids)
    height, width = grid.shape
    return _native.World.from_terrain_ids(width, height, grid.tobytes(), tables)


def _of_floor(floor: _Floor, tables: dict[str, Any]) -> _native.World:
    if not isinstance(floor, World):
        return _native.World.from_text(map_text(floor), tables)
    native = floor._native.copy()
    native.set_rules(tables)
    return native
