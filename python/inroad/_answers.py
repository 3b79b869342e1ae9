"""Routes, trade-offs, networks, and the reasons why there is none."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, ClassVar

from . import _members, _native, _pickles
from ._keys import Status, Stop
from ._member import Member, member
from ._picture import Drawable
from ._records import Barrier, Change, Move, Remedy, Shortage, TakeLink, Use, Wait
from ._types import Cell, Cells


class Answer(Drawable):
    """What a question found. It keeps the world as it was then, and never changes.

    `str` of it is the text that the command prints.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]

    status = Member[Status]("What is proven. It is never a guess.")
    stopped = Member[Stop | None]("The limit that ended the search, if one did.")
    bound = Member[float | None]('When it is `"feasible"`, a lower bound on the first measure.')

    def __init__(self, native: _native.Answer) -> None:
        self._native = native

    def _subject(self) -> _native.Answer:
        return self._native

    def _array(self, name: str) -> Any:
        array = _native.call("array", answer=self._native, name=name)
        if array is not None:
            array.flags.writeable = False
        return array

    def _routes(self) -> list[Route]:
        return list(map(Route, _native.call("routes", answer=self._native)))

    def to_json(self) -> str:
        """The line that the command prints with `--json --no-why-not`."""
        return str(_native.call("json", answer=self._native), "utf-8")

    def _summary(self) -> str:
        return ""

    def __repr__(self) -> str:
        summary = self._summary()
        return f"<{type(self).__name__} {self.status}{summary and ': '}{summary}>"

    def __str__(self) -> str:
        return str(_native.call("text", answer=self._subject())).rstrip()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer):
            return NotImplemented
        return bool(_native.call("equals", subject=self._native, other=other._native))

    def __getstate__(self) -> object:
        return _pickles.dump(self._native)

    def __setstate__(self, state: object) -> None:
        self._native = _pickles.load("answer", state)


class AnswerWithCells(Answer):
    """An answer that covers some cells."""

    @cached_property
    def _cells(self) -> Cells:
        cells: Cells = self._array("cells")
        return cells

    @property
    def index(self) -> tuple[Cells, ...]:
        """The rows and columns of its cells, to index an array of the map: `grid[answer.index]`.

        Cells of the ring `outside` are left out. In a world with floors, those come first.
        """
        if self._cells.shape[1] == 3:
            return tuple(self._cells.T[::-1])
        height, width = self._native.shape()
        x, y = self._cells.T
        on_map = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        return y[on_map], x[on_map]


class MeasuredAnswer(AnswerWithCells):
    """A plan or a network. It is true if one was found."""

    @property
    def cost(self) -> float | None:
        """The measure that was minimized first. With `cost_only` the other is `None`."""
        cost: float | None = member(self._native, _native.call("measure", answer=self._native))
        return cost

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        """Each cell that its uses change, in order."""
        return tuple(Change(**change) for change in _native.call("changes", answer=self._native))

    def _summary(self) -> str:
        measures = {name: member(self._native, name) for name in ("effort", "time", "bound")}
        return ", ".join(f"{name} {value}" for name, value in measures.items() if value is not None)

    def __bool__(self) -> bool:
        return self.status in ("optimal", "feasible")


class Route(_members.Route, MeasuredAnswer):
    """The answer of `World.route`."""

    @property
    def cells(self) -> Cells:
        """A read-only row `(x, y)` for each cell stood on, from the start; none with no plan."""
        cells = self._kept_cells
        if cells is None:
            cells = self._kept_cells = self._native.route_cells()
        return cells

    # A game reads the cells of every route, and `cached_property` takes longer than making them.
    _kept_cells: Cells | None = None

    @property
    def end(self) -> Cell | None:
        """The cell on which the plan ends."""
        return tuple(self.cells[-1].tolist()) if len(self.cells) else None

    @cached_property
    def actions(self) -> tuple[Move | Wait | Use | TakeLink, ...]:
        """What the traveller does, in order."""
        here, actions = self.start, []
        for action in _native.call("member", answer=self._native, name="actions") or ():
            actions.append(_action({"from": here, **action}))
            here = action.get("move") or action.get("to") or here
        return tuple(actions)

    @property
    def uses(self) -> tuple[Use, ...]:
        """The actions that use a tool."""
        return tuple(action for action in self.actions if isinstance(action, Use))

    def to_lurd(self) -> str | None:
        """The plan as Sokoban's letters `lurd`, in capitals where a block is pushed."""
        letters: str | None = _native.call("lurd", answer=self._native)
        return letters

    @cached_property
    def nearest(self) -> Route | None:
        """With `nearest=True` and a goal that is unreachable, the route that ends nearest to it."""
        return next(iter(self._routes()), None)


def _action(action: Mapping[str, Any]) -> Move | Wait | Use | TakeLink:
    if "move" in action:
        return Move(action["move"], action.get("push"))
    if "wait" in action:
        return Wait(action["wait"])
    return TakeLink(action["link"], action["to"]) if "link" in action else _use(action)


def _use(action: Mapping[str, Any]) -> Use:
    return Use(action["use"], action["at"], action["aim"], action["from"])


class Tradeoffs(_members.Tradeoffs, Answer):
    """The answer of `World.tradeoffs`. It can be iterated and indexed like its `plans`."""

    @cached_property
    def plans(self) -> tuple[Route, ...]:
        """A route for each pair of effort and time that no plan beats, by rising effort.

        Each has the status of the whole. If that is `"feasible"`, they may be beaten or incomplete.
        """
        return tuple(self._routes())

    def _summary(self) -> str:
        pairs = [(plan.effort, plan.time) for plan in self]
        return f"(effort, time) in {pairs}" if pairs else ""

    def __len__(self) -> int:
        return len(self.plans)

    def __iter__(self) -> Iterator[Route]:
        return iter(self.plans)

    def __getitem__(self, position: int) -> Route:
        return self.plans[position]


class Connection(_members.Connection, MeasuredAnswer):
    """The answer of `World.connect`."""

    @property
    def cells(self) -> Cells:
        """A read-only row `(x, y)` for each cell, with those to be joined, in reading order."""
        return self._cells

    @cached_property
    def uses(self) -> tuple[Use, ...]:
        """The uses of tools, in an order in which they can be made."""
        return tuple(map(_use, member(self._native, "uses") or ()))

    @property
    def edges(self) -> Cells:
        """With `step_time="mean"`, the steps of its tree: `edges[i]` is two rows `(x, y)`."""
        ends: Cells = self._array("edges")
        return ends.reshape(-1, 2, ends.shape[1]).copy()


class WhyNot(_members.WhyNot, AnswerWithCells):
    """The answer of `World.why_not`. Its `index` is that of the cells `reached`.

    The verdict is always proven. If `stopped` names a limit, some reasons may be missing.
    """

    stopped = Member[Stop | None]("The limit that cut a search short, if one did.", of_why_not=True)

    @cached_property
    def _cells(self) -> Cells:
        cells: Cells = self._array("reached")
        return cells

    @property
    def reached(self) -> Cells:
        """A read-only row `(x, y)` for each cell that some plan can stand on, in reading order."""
        return self._cells

    @property
    def barriers(self) -> tuple[Barrier, ...]:
        """What lies between the cells within reach and the stop or goal."""
        return tuple(Barrier(**each) for each in member(self._native, "barriers", True))

    @property
    def shortages(self) -> tuple[Shortage, ...]:
        """The items that those barriers call for."""
        return tuple(Shortage(**each) for each in member(self._native, "shortages", True))

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """Ways to make the level solvable. Each is enough by itself."""
        return tuple(_remedy(**each) for each in member(self._native, "remedies", True))

    def _summary(self) -> str:
        terrains = [barrier.terrain for barrier in self.barriers]
        return f"barred by {terrains}" if terrains else ""


def _remedy(changes: tuple[dict[str, Any], ...], least: bool) -> Remedy:
    def named(setting: str) -> dict[str, int]:
        return {each["name"]: each["value"] for each in changes if each["setting"] == setting}

    budget = {change["setting"]: change["value"] for change in changes}.get
    return Remedy(named("limit"), named("holding"), budget("max_effort"), budget("max_time"), least)
