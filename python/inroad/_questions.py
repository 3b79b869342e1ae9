"""The questions that can be put to a world."""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _keys, _native
from ._answers import Answer, Connection, Route, Tradeoffs, WhyNot
from ._field import Field, field_of
from ._field_search import FieldSearch
from ._matrix import Matrix
from ._options import budget_of, field_options, plan_json, query_options, takes
from ._records import Verdict
from ._routes import Routes, RouteSearch, coordinates
from ._sparse_field import SparseField
from ._types import Cells, Place, ValuedPlaces
from ._verdicts import Seal, Softlock

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

# The usual keywords of a movement range, none of which needs converting.
_RANGE_KEYS = frozenset({"max_time", "sparse", "unit", "avoid", "leave_blocked"})


class Questions:
    """The methods of `World` that search."""

    _native: _native.World

    @takes(_keys.RouteKeys)
    def route(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_keys.RouteKeys],
    ) -> Route:
        """Find the best plan from `start` to `goal`, by default from `"S"` to `"G"`.

        With doors, walls and bridges it takes time about linear in the cells visited. Items, stops
        and touching schedules are hard in general, and are searched until a limit is met.

        >>> from inroad import World
        >>> World.from_text("S*G").route().status
        'unreachable'
        """
        return Route(
            _native.ask("route", self._native, start, goal, query and query_options(query))
        )

    @takes(_keys.RouteKeys)
    def routes(
        self, starts: ArrayLike, goals: ArrayLike, **query: Unpack[_keys.RouteKeys]
    ) -> Routes:
        """Find the route from each of `starts` to its goal, in one call.

        Args:
            starts: A row `(x, y)` for each route, or one cell for all.
            goals: The same.

        >>> from inroad import World
        >>> routes = World.from_text(".3..").routes([(0, 0), (3, 0)], (2, 0))
        >>> routes.times.tolist(), routes.next.tolist()
        ([4.0, 1.0], [[1, 0], [2, 0]])
        """
        each = 3 if self._native.has_floors() else 2
        ends = coordinates(starts, "starts", each), coordinates(goals, "goals", each)
        if misplaced := {"start", "goal"} & query.keys():
            raise TypeError(f"`routes` takes `{min(misplaced)}s`, not `{min(misplaced)}`")
        return Routes(_native.Routes(self._native, *ends, query_options(query)))

    @takes(_keys.RouteKeys)
    def route_search(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_keys.RouteKeys],
    ) -> RouteSearch:
        """Begin a route that is worked out a slice at a time. The world may be edited meanwhile.

        >>> from inroad import World
        >>> search = World.from_text("S" + "2" * 500 + "G").route_search()
        >>> search.advance(100).status, search.partial[-1].tolist()
        ('unknown', [100, 0])
        >>> search.advance(1000)
        <Route optimal: effort 0, time 1001>
        """
        options = _given(query, start=start, goal=goal)
        return RouteSearch(_native.RouteSearch(self._native, options))

    @takes(_keys.LimitKeys)
    def prepare(self, *, unit: str | None = None, **limits: Unpack[_keys.LimitKeys]) -> bool:
        """Build at once the tables that make long routes fast, and tell whether they are complete.

        It is never needed, since routes build them bit by bit once they have paid for them. They
        take at most 40 bytes a cell, follow edits, and change no status and no cost.

        >>> from inroad import World
        >>> World.from_text(["S.3", ".9G"]).prepare()
        True
        """
        return bool(_native.call("prepare", world=self._native, options=_given(limits, unit=unit)))

    @takes(_keys.TradeoffsKeys)
    def tradeoffs(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_keys.TradeoffsKeys],
    ) -> Tradeoffs:
        """Find a plan for each pair of effort and time that no plan beats.

        It costs about one `route` for each plan.

        >>> from inroad import World
        >>> World.from_text(["S+G", "..."]).tradeoffs()
        <Tradeoffs optimal: (effort, time) in [(0, 4), (1, 2)]>
        """
        return Tradeoffs(_native.ask("tradeoffs", self._native, start, goal, query_options(query)))

    @overload
    def field(  # type: ignore[overload-overlap]
        self,
        start: Place | ValuedPlaces | None = None,
        goal: Place | ValuedPlaces | None = None,
        *,
        sparse: Literal[True],
        **query: Any,
    ) -> SparseField: ...
    @overload
    def field(
        self,
        start: Place | ValuedPlaces | None = None,
        goal: Place | ValuedPlaces | None = None,
        **query: Unpack[_keys.FieldKeys],
    ) -> Field: ...
    @takes(_keys.FieldKeys)
    def field(
        self,
        start: Place | ValuedPlaces | None = None,
        goal: Place | ValuedPlaces | None = None,
        **query: Any,
    ) -> Any:
        """Measure the best plan from `start` to each cell, or from each cell to `goal`.

        It costs as much as a `route` that visits the whole map. With `sparse=True` it gives a
        `SparseField`, and costs only what that reaches.

        Args:
            start: Where plans may begin. A mapping gives each place a starting value, which may be
                negative; so does an array of floats like the map, to each cell where it is finite.
            goal: Where plans may end, in the same forms. It makes `"to"` the default `direction`.

        >>> from inroad import World
        >>> World.from_text("S3*.").field().tolist()
        [[0.0, 3.0, inf, inf]]
        >>> World.from_text("....").field(goal={(0, 0): 0, (3, 0): -2}).tolist()
        [[0.0, 0.0, -1.0, -2.0]]
        """
        if query.get("sparse") is True and type(start) is tuple and goal is None:
            # A movement range, which a game asks for too often to go through `call`.
            keys = query if query.keys() <= _RANGE_KEYS else query_options(query)
            return SparseField(_native.ask("field", self._native, start, None, keys))
        options = field_options(query, start=start, goal=goal)
        return field_of(*_native.call("field", world=self._native, options=options))

    @overload
    def field_search(  # type: ignore[overload-overlap]
        self,
        start: Place | ValuedPlaces | None = None,
        goal: Place | ValuedPlaces | None = None,
        *,
        sparse: Literal[True],
        **query: Any,
    ) -> FieldSearch[SparseField]: ...
    @overload
    def field_search(
        self,
        start: Place | ValuedPlaces | None = None,
        goal: Place | ValuedPlaces | None = None,
        **query: Unpack[_keys.FieldKeys],
    ) -> FieldSearch[Field]: ...
    @takes(_keys.FieldKeys)
    def field_search(
        self,
        start: Place | ValuedPlaces | None = None,
        goal: Place | ValuedPlaces | None = None,
        **query: Any,
    ) -> Any:
        """Keep a `field`, to `repair` it after edits or to `advance` it a slice at a time.

        It takes what `field` does, and does no work yet. A limit applies to each later call.
        """
        options = field_options(query, start=start, goal=goal)
        return FieldSearch(_native.FieldSearch(world=self._native, options=options))

    @overload
    def corridor(  # type: ignore[overload-overlap]
        self,
        start: Place | None = None,
        goal: Place | None = None,
        *,
        sparse: Literal[True],
        **query: Any,
    ) -> SparseField: ...
    @overload
    def corridor(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        *,
        slack: float | None = None,
        **query: Unpack[_keys.CorridorKeys],
    ) -> Field: ...
    @takes(_keys.CorridorKeys)
    def corridor(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        *,
        slack: float | None = None,
        **query: Any,
    ) -> Any:
        """Measure the best route from `start` to `goal` by way of each cell.

        Its least value is that of the best route, and `max_time` leaves out the cells beyond. It
        takes no tools or schedules, and costs two fields.

        Args:
            slack: Leaves out the cells that cost this share more than the best route, such as 0.1.
                It takes two more fields to find that budget.

        >>> from inroad import World
        >>> World.from_text(["S.G", "..."]).corridor().tolist()
        [[2.0, 2.0, 2.0], [4.0, 4.0, 4.0]]
        """
        options = _given(query, start=start, goal=goal) | {"direction": "through", "flow": False}
        if slack is not None:
            _, values = _native.call(
                "field", world=self._native, options=options | {"sparse": False}
            )
            budget = budget_of(float(values.min()), slack)
            if budget < float(values[values < math.inf].max(initial=0)):
                options["max_time"] = budget
        return field_of(*_native.call("field", world=self._native, options=options))

    @takes(_keys.MatrixKeys)
    def matrix(self, points: Place | None = None, **query: Unpack[_keys.MatrixKeys]) -> Matrix:
        """Measure the best plan from each cell of `points`, by default of `"$"`, to each other.

        It costs a field for each point, as far as the others, and uses all cores.

        >>> from inroad import World
        >>> World.from_text("..5").matrix([(0, 0), (2, 0)]).values.tolist()
        [[0.0, 6.0], [2.0, 0.0]]
        """
        return Matrix(_native.ask("matrix", self._native, None, None, _given(query, points=points)))

    @takes(_keys.ConnectKeys)
    def connect(self, join: Place | None = None, **query: Unpack[_keys.ConnectKeys]) -> Connection:
        """Find the cheapest network that joins every cell of `join`, by default of `"$"`.

        With one-cell tools and up to three groups of cells it takes about linear time. Beyond that
        it searches for a proof until a limit is met.

        The cells of `join` must be plain ground. It minimizes `"effort"` if a tool has something to
        change, and otherwise `"time"`.

        >>> from inroad import World
        >>> World.from_text("$+$+$").connect().effort
        2
        """
        options = _given(query, join=join)
        return Connection(_native.ask("connect", self._native, None, None, options))

    @takes(_keys.SoftlockKeys)
    def softlock(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_keys.SoftlockKeys],
    ) -> Softlock:
        """Prove that the traveller can never get stuck, or find the mistake that does it.

        With one-way cells, links and doors it takes linear time. Items, limits and schedules are
        hard in general, and are searched until a limit is met.

        >>> from inroad import World
        >>> world = World.from_text("#S#G", breaking=(1, 1, 1))
        >>> mistake = world.softlock().witness
        >>> mistake.uses[-1].aim, world.route(after=mistake).status
        ((0, 0), 'unreachable')
        """
        return Softlock(_native.ask("softlock", self._native, start, goal, query_options(query)))

    @takes(_keys.SealKeys)
    def seal(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_keys.SealKeys],
    ) -> Seal:
        """Find the cheapest walls with which there is no route. It is proven at any size.

        It minimizes `"effort"`, which is the number of walls, or their cells' `"time"`.

        >>> from inroad import World
        >>> World.from_text(["S.*..", "....G", "..*.."]).seal().walls.tolist()
        [[3, 1]]
        """
        return Seal(_native.ask("seal", self._native, start, goal, query_options(query)))

    def chokepoints(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_keys.SealKeys],
    ) -> Cells | None:
        """List the `sites` on which one wall would leave no route, in linear time.

        It gives a row `(x, y)` for each, or `None` if a limit stops it.

        >>> from inroad import World
        >>> World.from_text(["S.*..", "....G", "..*.."]).chokepoints().tolist()
        [[1, 1], [2, 1], [3, 1]]
        """
        options = _given(query, start=start, goal=goal)
        cells: Cells | None = _native.call("chokepoints", world=self._native, options=options)
        return cells

    def why_not(
        self,
        start: Place | None = None,
        goal: Place | None = None,
        **query: Unpack[_keys.RouteKeys],
    ) -> WhyNot | None:
        """Tell why `route` finds no plan, or return `None` unless it is proven that there is none.

        It costs a `route`, a `field`, and a few more routes for each limit, budget and item.

        >>> from inroad import World
        >>> World.from_text("S.AG").why_not().remedies[0].holding
        {'a': 1}
        """
        options = _given(query, start=start, goal=goal)
        native = _native.call("why_not", world=self._native, options=options)
        return None if native is None else WhyNot(native)

    def check(
        self,
        plan: Route | Tradeoffs | Connection | Softlock | Seal | str | Mapping[str, Any],
        **query: Unpack[_keys.CheckKeys],
    ) -> Verdict:
        """Replay a plan, network or seal in this world. Only a certificate shows that it is best.

        `plan` is an answer, which is checked against its own query, or the JSON of one, as text or
        parsed. Keywords override the query.

        >>> from inroad import World
        >>> World.from_text("S+G").check({"start": [0, 0], "actions": [{"move": [1, 0]}]}).kind
        'blocked'
        """
        verdict = _native.call(
            "check",
            world=self._native,
            plan=plan_json(plan),
            answer=plan._native if isinstance(plan, Answer) else None,
            options=query_options(query),
        )
        fault = verdict.get("fault", {}).get
        return Verdict(verdict["message"], fault("kind"), fault("index"), fault("cell"))


def _given(query: Mapping[str, object], **places: Place | None) -> dict[str, object]:
    return {key: place for key, place in places.items() if place is not None} | query_options(query)
