"""A map with its rules, and the questions that it answers."""

from __future__ import annotations

import json
import warnings
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._answers import Answer, Connection, Route, Tradeoffs, WhyNot
from ._arrays import cost_grid, id_grid, map_text
from ._field import Field, field_of
from ._floors import Layout
from ._georeference import Georeference, export
from ._matrix import Matrix
from ._picture import Drawable
from ._records import Verdict
from ._rules import Link, Terrain, Tool, with_tables
from ._types import Cell, Cells, CutCorners, FilePath, Moves, Place, Sources, StepTime
from ._verdicts import Seal, Softlock

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _types


class ReadWarning(UserWarning):
    """A reader guessed, dropped or ignored something that could change an answer."""


class World(Drawable):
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

        >>> World.from_text("S#G", breaking=(1, 1)).route().effort
        1
        """
        return cls(_native.World.from_text(map_text(text), with_tables(rules)))

    @classmethod
    def from_costs(cls, costs: ArrayLike, **rules: Unpack[_types.WorldKeys]) -> World:
        """Take the time to enter each cell from an array, of any real dtype, order or stride.

        A cell is `wall` if its cost is negative, infinite, NaN or masked; zero is free, not
        blocked. In an array of booleans, true is `floor` of time 1 and false is `wall`. A 3-D array
        is indexed `[floor, y, x]`.

        >>> World.from_costs([[1, 9, 1], [1, 1, 1]]).route((0, 0), (2, 0)).time
        4
        """
        costs, tables = np.asanyarray(costs), with_tables(rules)
        if costs.ndim == 3:
            return cls._stack([_native.World.from_costs(cost_grid(it), tables) for it in costs])
        return cls(_native.World.from_costs(cost_grid(costs), tables))

    @classmethod
    def from_terrain_ids(cls, ids: ArrayLike, **rules: Unpack[_types.WorldKeys]) -> World:
        """Take each cell's terrain from an array of positions in `terrains`, in 2-D or 3-D.

        >>> terrains = [Terrain("road"), Terrain("mud", time=5)]
        >>> World.from_terrain_ids([[0, 1, 0]], terrains=terrains).route((0, 0), (2, 0)).time
        6
        """
        ids, tables = np.asanyarray(ids), with_tables(rules)
        if ids.ndim == 3:
            return cls._stack([_of_ids(floor, tables) for floor in ids])
        return cls(_of_ids(ids, tables))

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
        maps = floors.values() if isinstance(floors, Mapping) else floors
        natives = [_of_floor(floor, tables) for floor in maps]
        return cls._stack(natives, list(floors) if isinstance(floors, Mapping) else None)

    @classmethod
    def _stack(cls, floors: list[_native.World], names: list[str] | None = None) -> World:
        named = zip(names or map(str, range(len(floors))), floors, strict=True)
        return cls(_native.World.from_floors(list(named)))

    @classmethod
    def read(cls, path: FilePath, **options: Unpack[_types.ReadKeys]) -> World:
        """Read a scenario, or a map in any format that the command reads.

        A scenario's query becomes the default of each question. `format`, `encoding`, `level`,
        `delimiter`, `decimal`, `skip_rows`, `skip_columns`, `no_data`, `band` and `reclass` act as
        the command's flags do. `cell_size="file"` takes a raster's own, and `floors` is a list of
        the map files of further floors. Here `terrains`, `tools` and `links` are added after
        reading, as by `set_rules`.

        Warns:
            ReadWarning: For each thing that the reader guessed, dropped or ignored.

        Raises:
            OSError: If a file cannot be read.
            Error: If its content is at fault. The message has the line.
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

        Raises:
            Error: If the format cannot hold something on the map.
            OSError: If the file cannot be written. An old file is then unharmed.
        """
        self._native.save(path)

    def export(self, what: Route | Tradeoffs | Connection | ArrayLike, path: FilePath) -> None:
        """Write something for a GIS, with this world's `georeference`.

        A route, trade-offs or a network becomes lines in a `.geojson` file. A field, or any array
        of the map's shape, becomes a `.tif` in which `inf`, `nan` and masked cells have no data.
        """
        export(self._native, what, path)

    def route(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_types.RouteKeys],
    ) -> Route:
        """Find the best plan from `start` to `goal`, by default from `"S"` to `"G"`.

        With doors, walls and bridges it takes time about linear in the cells visited. Items, stops
        and touching schedules are hard in general, and are searched until a limit is met.

        Args:
            start: Where the plan may begin.
            goal: Where it may end.
            via: A list of places to stand on first, in order.
            visit: A place whose cells must all be stood on, in any order. The goal `"anywhere"`
                ends the tour where it is done.
            within: How far from a goal cell it may end.
            leave_blocked: Whether it may begin on a blocked cell, such as one that a unit occupies.
            nearest: Whether to give the route that ends nearest to a goal that is unreachable.
            minimize: `"effort,time"` (the default), `"time,effort"`, `"effort"` or `"time"`.
            max_effort: The most effort that it may take.
            max_time: The most time that it may take.
            holding: How many of each item are held at the start.
            depart: The clock at the start.
            after: The actions so far, as a `Route` or its JSON. The answer begins where they end,
                with the cells, items, uses and clock that they leave.
            cost_only: Whether to leave out the plan, which may be faster.

        >>> World.from_text("S*G").route().status
        'unreachable'
        """
        return Route(_native.ask("route", self._native, _given(query, start=start, goal=goal)))

    def tradeoffs(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_types.TradeoffsKeys],
    ) -> Tradeoffs:
        """Find a plan for each pair of effort and time that no plan beats.

        It takes the keywords of `route`, but for `minimize`, `nearest` and `cost_only`. It costs
        about one `route` for each plan.

        >>> World.from_text(["S+G", "..."]).tradeoffs()
        <Tradeoffs optimal: (effort, time) in [(0, 4), (1, 2)]>
        """
        keywords = _given(query, start=start, goal=goal)
        return Tradeoffs(_native.ask("tradeoffs", self._native, keywords))

    def field(
        self,
        start: Place | Sources | None = None,
        goal: Place | Sources | None = None,
        **query: Unpack[_types.FieldKeys],
    ) -> Field:
        """Measure the best plan from `start` to each cell, or from each cell to `goal`.

        It also takes `within`, `leave_blocked`, `max_effort`, `max_time`, `holding` and `depart`,
        as `route` does. It costs as much as a `route` that visits the whole map.

        Args:
            start: Where plans may begin. A mapping gives each place a starting value, which may be
                negative; so does an array of floats like the map, to each cell where it is finite.
            goal: Where plans may end, in the same forms. It makes `"to"` the default `direction`.
            source: Starting values in place of either, also as a list of `(place, value)`.
            direction: `"from"` the start, `"to"` the goal, or `"through"`, as in `corridor`.
            minimize: `"time"` (the default) or `"effort"`.
            flow: Whether a field to the goal also gives each cell's next step.
            allocation: Whether it also tells which source is nearest to each cell.
            no_pickup: Whether the traveller to the goal has just the items of `holding`.

        >>> World.from_text("S3*.").field().tolist()
        [[0.0, 3.0, inf, inf]]
        >>> World.from_text("....").field(goal={(0, 0): 0, (3, 0): -2}).tolist()
        [[0.0, 0.0, -1.0, -2.0]]
        """
        keywords = _given(query, start=start, goal=goal)
        return field_of(*_native.ask_field(self._native, with_direction(keywords)))

    def corridor(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_types.CorridorKeys],
    ) -> Field:
        """Measure the best route from `start` to `goal` by way of each cell.

        Its least value is that of the best route, and `max_time` leaves out the cells beyond. It
        takes no tools or schedules, and costs two fields.

        >>> World.from_text(["S.G", "..."]).corridor().tolist()
        [[2.0, 2.0, 2.0], [4.0, 4.0, 4.0]]
        """
        keywords = _given(query, start=start, goal=goal) | {"direction": "through", "flow": False}
        return field_of(*_native.ask_field(self._native, keywords))

    def matrix(self, points: Place | None = None, **query: Unpack[_types.MatrixKeys]) -> Matrix:
        """Measure the best plan from each cell of `points`, by default of `"$"`, to each other.

        It takes `minimize`, the budgets, `holding` and `depart`, and costs a field for each point.

        >>> World.from_text("..5").matrix([(0, 0), (2, 0)]).values.tolist()
        [[0.0, 6.0], [2.0, 0.0]]
        """
        return Matrix(_native.ask("matrix", self._native, _given(query, points=points)))

    def connect(self, join: Place | None = None, **query: Unpack[_types.ConnectKeys]) -> Connection:
        """Find the cheapest network that joins every cell of `join`, by default of `"$"`.

        With one-cell tools and up to three groups of cells it takes about linear time. Beyond that
        it searches for a proof until a limit is met.

        Args:
            join: The cells to join. Each must be plain ground.
            minimize: `"effort"`, the default if a tool has something to change, or `"time"`.
            cost_only: Whether to leave out the network.

        >>> World.from_text("$+$+$").connect().effort
        2
        """
        return Connection(_native.ask("connect", self._native, _given(query, join=join)))

    def softlock(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_types.SoftlockKeys],
    ) -> Softlock:
        """Prove that the traveller can never get stuck, or find the mistake that does it.

        It takes `via`, `visit`, `within`, `holding`, `depart` and `after`, as `route` does. With
        one-way cells, links and doors it takes linear time. Items, limits and schedules are hard
        in general, and are searched until a limit is met.

        >>> world = World.from_text("#S#G", breaking=(1, 1, 1))
        >>> mistake = world.softlock().witness
        >>> mistake.uses[-1].aim, world.route(after=mistake).status
        ((0, 0), 'unreachable')
        """
        keywords = _given(query, start=start, goal=goal)
        return Softlock(_native.ask("softlock", self._native, keywords))

    def seal(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_types.SealKeys],
    ) -> Seal:
        """Find the cheapest walls with which there is no route. It is proven at any size.

        Args:
            start: Where the traveller may begin.
            goal: What is to be kept out of reach.
            sites: Where walls may stand. By default that is any plain cell.
            minimize: `"effort"`, the number of walls (the default), or their cells' `"time"`.
            enclose_most: Whether to give, of the cheapest seals, the one that encloses most and
                not the one nearest to the goal.
            certificate: Whether to give the routes that prove that no seal is cheaper.
            chokepoints: Whether to list each site that would seal on its own.

        >>> World.from_text(["S.*..", "....G", "..*.."]).seal().walls.tolist()
        [[3, 1]]
        """
        return Seal(_native.ask("seal", self._native, _given(query, start=start, goal=goal)))

    def chokepoints(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_types.SiteKeys],
    ) -> Cells | None:
        """List the `sites` on which one wall would leave no route, in linear time.

        It gives a row `(x, y)` for each, or `None` if a limit stops it.

        >>> World.from_text(["S.*..", "....G", "..*.."]).chokepoints().tolist()
        [[1, 1], [2, 1], [3, 1]]
        """
        cells = _native.chokepoints(self._native, _given(query, start=start, goal=goal))
        return None if cells is None else self._layout.rows(cells)

    def why_not(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_types.RouteKeys],
    ) -> WhyNot | None:
        """Tell why `route` finds no plan, or return `None` unless it is proven that there is none.

        It costs a `route`, a `field`, and a few more routes for each limit, budget and item.

        >>> World.from_text("S.AG").why_not().remedies[0].holding
        {'a': 1}
        """
        native = _native.why_not(self._native, _given(query, start=start, goal=goal))
        return None if native is None else WhyNot(native)

    def check(
        self,
        plan: Route | Tradeoffs | Connection | Softlock | Seal | str | Mapping[str, Any],
        **query: Unpack[_types.CheckKeys],
    ) -> Verdict:
        """Replay a plan, network or seal in this world. Only a certificate shows that it is best.

        `plan` is an answer, which is checked against its own query, or the JSON of one, as text or
        parsed. Keywords override the query.

        >>> World.from_text("S+G").check({"start": [0, 0], "actions": [{"move": [1, 0]}]}).kind
        'blocked'
        """
        source = plan._native if isinstance(plan, Answer) else None
        message, kind, index, cell = _native.check(
            self._native, _json(plan), source, with_plan(query)
        )
        return Verdict(message, kind, index, cell and self._layout.cell(cell))

    @property
    def _layout(self) -> Layout:
        return Layout(*self._native.floors())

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

        Like any edit, it first copies the map if an answer still refers to the map as it is.
        """
        self._native.set_terrain(place, name)

    def set_symbol(self, place: Place, symbol: str) -> None:
        """Give each cell of a place a symbol, and the terrain that it stands for."""
        self._native.set_symbol(place, symbol)

    def set_time(self, place: Place, time: float) -> None:
        """Give each cell of a place a time of its own. None of them may be blocked."""
        self._native.set_time(place, time)

    def set_place(self, name: str, place: Place) -> None:
        """Name some cells, so that questions can refer to them."""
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
        return self._native.placed_state()

    def __setstate__(self, state: object) -> None:
        self._native = _native.World.from_state(state)


_Floor: TypeAlias = World | str | Sequence[str]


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


def _given(query: Mapping[str, object], **places: Place | Sources | None) -> dict[str, object]:
    return {key: place for key, place in places.items() if place is not None} | with_plan(query)


def with_plan(query: Mapping[str, object]) -> dict[str, object]:
    """The same keywords, with the plan to carry on `after` as the text of its JSON."""
    after = query.get("after")
    return dict(query) if after is None else {**query, "after": _json(after)}


def _json(plan: object) -> str:
    if isinstance(plan, Answer):
        return plan.to_json()
    return plan if isinstance(plan, str) else json.dumps(plan, default=_plain_json)


def with_direction(query: dict[str, object]) -> dict[str, object]:
    """Let a field run from the `start` or to the `goal` that is given, unless that is said.

    If that has starting values, it becomes the `source`.
    """
    query = dict(query)
    for key, direction in ("start", "from"), ("goal", "to"):
        if key not in query or query.setdefault("direction", direction) != direction:
            continue
        place = query[key]
        is_grid = isinstance(place, np.ndarray) and place.dtype.kind == "f" and place.ndim == 2
        if (is_grid or isinstance(place, Mapping)) and "source" not in query:
            query["source"] = query.pop(key)
    if isinstance(source := query.get("source"), np.ndarray):
        query["source"] = np.ma.filled(np.ma.asarray(source, np.float64), np.nan)
    return query


def _plain_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a plan cannot hold {value!r:.200}")
