"""The questions that can be put to a world."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _native
from ._answers import Answer, Connection, Route, Tradeoffs, WhyNot
from ._field import Field, field_of
from ._floors import Layout
from ._matrix import Matrix
from ._records import Verdict
from ._types import Cells, Place, Sources
from ._verdicts import Seal, Softlock

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from . import _types


class Questions:
    """The methods of `World` that search."""

    _native: _native.World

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

        >>> from inroad import World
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

        >>> from inroad import World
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

        >>> from inroad import World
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

        >>> from inroad import World
        >>> World.from_text(["S.G", "..."]).corridor().tolist()
        [[2.0, 2.0, 2.0], [4.0, 4.0, 4.0]]
        """
        keywords = _given(query, start=start, goal=goal) | {"direction": "through", "flow": False}
        return field_of(*_native.ask_field(self._native, keywords))

    def matrix(self, points: Place | None = None, **query: Unpack[_types.MatrixKeys]) -> Matrix:
        """Measure the best plan from each cell of `points`, by default of `"$"`, to each other.

        It takes `minimize`, the budgets, `holding` and `depart`, and costs a field for each point.

        >>> from inroad import World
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

        >>> from inroad import World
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

        >>> from inroad import World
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

        >>> from inroad import World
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

        >>> from inroad import World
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

        >>> from inroad import World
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

        >>> from inroad import World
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
        is_grid = isinstance(place, np.ndarray) and place.dtype.kind == "f" and place.ndim >= 2
        if (is_grid or isinstance(place, Mapping)) and "source" not in query:
            query["source"] = query.pop(key)
    if isinstance(source := query.get("source"), np.ndarray):
        if source.dtype.kind == "b":
            query["source"] = np.where(np.ma.filled(source, False), 0.0, np.nan)
        else:
            query["source"] = np.ma.filled(np.ma.asarray(source, np.float64), np.nan)
    return query


def _plain_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a plan cannot hold {value!r:.200}")
