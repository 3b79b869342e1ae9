"""Routes, trade-offs, networks, and the reasons why there is none."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from typing import Any, ClassVar

from . import _native
from ._floors import Layout
from ._picture import Drawable
from ._records import Barrier, Change, Move, Remedy, Shortage, TakeLink, Use, Wait
from ._types import Cell, Cells, Status, Stop


class Answer(Drawable):
    """What a question found. It keeps the world as it was then, and never changes.

    `str` of it is the text that the command prints.
    """

    __hash__: ClassVar[None]  # type: ignore[assignment]

    def __init__(self, native: _native.Answer) -> None:
        self._native = native

    def _subject(self) -> _native.Answer:
        return self._native

    @cached_property
    def _layout(self) -> Layout:
        return Layout(*self._native.floors())

    @property
    def status(self) -> Status:
        """What is proven: `"optimal"`, `"feasible"`, `"unreachable"` or `"unknown"`.

        A `Softlock` may be `"safe"` or `"stuck"`, and a `Seal` may be `"impossible"`.
        """
        return self._native.status()

    @property
    def stopped(self) -> Stop | None:
        """The limit that ended the search, if one did: `"work"`, `"timeout"` or `"memory"`."""
        return self._native.stopped()

    @property
    def bound(self) -> float | None:
        """When the status is `"feasible"`, a true lower bound on the first measure."""
        return self._native.bound()

    def to_json(self) -> str:
        """The line that the command prints with `--json --no-why-not`."""
        return self._native.json().rstrip()

    def _summary(self) -> str:
        return ""

    def __repr__(self) -> str:
        summary = self._summary()
        return f"<{type(self).__name__} {self.status}{summary and ': '}{summary}>"

    def __str__(self) -> str:
        return self._native.text().rstrip()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Answer):
            return NotImplemented
        return self.__getstate__() == other.__getstate__()

    def __getstate__(self) -> object:
        return self._native.state()

    def __setstate__(self, state: object) -> None:
        self._native = _native.Answer.from_state(state)


class AnswerWithCells(Answer):
    """An answer that covers some cells."""

    @cached_property
    def _cells(self) -> Cells:
        cells = self._layout.rows(self._native.cells())
        cells.flags.writeable = False
        return cells

    @property
    def index(self) -> tuple[Cells, ...]:
        """The rows and columns of its cells, to index an array of the map: `grid[answer.index]`.

        Cells of the ring `outside` are left out. In a world with floors, those come first.
        """
        if self._layout.names:
            return tuple(self._cells.T[::-1])
        height, width = self._native.shape()
        x, y = self._cells.T
        on_map = (x >= 0) & (x < width) & (y >= 0) & (y < height)
        return y[on_map], x[on_map]


class MeasuredAnswer(AnswerWithCells):
    """A plan or a network. It is true if one was found."""

    @property
    def cells(self) -> Cells:
        """A row `(x, y)` for each cell. The array is read-only, and empty if nothing was found."""
        return self._cells

    @property
    def effort(self) -> int | None:
        """The sum of the effort of its uses, or `None` if nothing was found."""
        return self._native.effort()

    @property
    def time(self) -> float | None:
        """The time that it takes, as an exact `int` if whole, or `None` if nothing was found."""
        return self._native.time()

    @property
    def cost(self) -> float | None:
        """The measure that was minimized first. With `cost_only` the other is `None`."""
        return self._native.cost()

    @cached_property
    def changes(self) -> tuple[Change, ...]:
        """Each cell that its uses change, in order."""
        changes = self._native.changes()
        return tuple(Change(action, self._layout.cell(at), to) for action, at, to in changes)

    def _summary(self) -> str:
        measures = {"effort": self.effort, "time": self.time, "bound": self.bound}
        return ", ".join(f"{name} {value}" for name, value in measures.items() if value is not None)

    def __bool__(self) -> bool:
        return self.cost is not None


class Route(MeasuredAnswer):
    """The answer of `World.route`. Its `cells` are those stood on, in order from the start."""

    @property
    def start(self) -> Cell | None:
        """The cell on which the plan begins."""
        ends = self._native.ends()
        return ends and self._layout.cell(ends[0])

    @property
    def end(self) -> Cell | None:
        """The cell on which the plan ends."""
        ends = self._native.ends()
        return ends and self._layout.cell(ends[1])

    @cached_property
    def actions(self) -> tuple[Move | Wait | Use | TakeLink, ...]:
        """What the traveller does, in order."""
        return tuple(_action(self._layout, action) for action in self._native.actions())

    @property
    def uses(self) -> tuple[Use, ...]:
        """The actions that use a tool."""
        return tuple(action for action in self.actions if isinstance(action, Use))

    @cached_property
    def nearest(self) -> Route | None:
        """With `nearest=True` and a goal that is unreachable, the route that ends nearest to it."""
        nearest = self._native.nearest()
        return None if nearest is None else Route(nearest)


def _action(layout: Layout, action: Any) -> Move | Wait | Use | TakeLink:
    match action:
        case int():
            return Wait(action)
        case (int(), int()):
            return Move(layout.cell(action))
        case (link, to):
            return TakeLink(link, layout.cell(to))
    return _use(layout, *action)


def _use(layout: Layout, tool: str, at: Cell, aim: Cell, from_: Cell) -> Use:
    return Use(tool, layout.cell(at, beside=aim), layout.cell(aim), layout.cell(from_))


class Tradeoffs(Answer):
    """The answer of `World.tradeoffs`. It can be iterated and indexed like its `plans`."""

    @cached_property
    def plans(self) -> tuple[Route, ...]:
        """A route for each pair of effort and time that no plan beats, by rising effort.

        Each has the status of the whole. If that is `"feasible"`, they may be beaten or incomplete.
        """
        return tuple(map(Route, self._native.plans()))

    def _summary(self) -> str:
        pairs = [(plan.effort, plan.time) for plan in self]
        return f"(effort, time) in {pairs}" if pairs else ""

    def __len__(self) -> int:
        return len(self.plans)

    def __iter__(self) -> Iterator[Route]:
        return iter(self.plans)

    def __getitem__(self, position: int) -> Route:
        return self.plans[position]


class Connection(MeasuredAnswer):
    """The answer of `World.connect`. Its `cells` include those to be joined, in reading order."""

    @cached_property
    def uses(self) -> tuple[Use, ...]:
        """The uses of tools, in an order in which they can be made."""
        return tuple(_use(self._layout, *use) for use in self._native.uses())

    @property
    def edges(self) -> Cells:
        """With `step_time="mean"`, the steps of its tree: `edges[i]` is two rows `(x, y)`."""
        ends = self._layout.rows(self._native.edges())
        return ends.reshape(-1, 2, ends.shape[1])

    @property
    def parts(self) -> tuple[tuple[Cell, ...], ...]:
        """When unreachable, the parts that are cut off, each with a cell of every group in it."""
        return tuple(map(self._layout.each, self._native.parts()))


class WhyNot(AnswerWithCells):
    """The answer of `World.why_not`. Its `index` is that of the cells `reached`.

    The verdict is always proven. If `stopped` names a limit, some reasons may be missing.
    """

    @cached_property
    def _reasons(self) -> dict[str, Any]:
        return self._native.reasons()

    @property
    def reached(self) -> Cells:
        """A read-only row `(x, y)` for each cell that some plan can stand on, in reading order."""
        return self._cells

    @property
    def complete(self) -> bool:
        """Whether `reached` is proven to lack none."""
        return bool(self._reasons["complete"])

    @property
    def missed_stop(self) -> int | None:
        """The position in `via` of the first stop that no plan makes, if it is not the goal."""
        stop: int | None = self._reasons["missed_stop"]
        return stop

    @property
    def barriers(self) -> tuple[Barrier, ...]:
        """What lies between the cells within reach and the stop or goal."""
        barriers = self._reasons["barriers"]
        return tuple(Barrier(name, self._layout.each(cells)) for name, cells in barriers)

    @property
    def locked_links(self) -> tuple[str, ...]:
        """The names of the links on the way that need an item which cannot be had."""
        return tuple(self._reasons["locked_links"])

    @property
    def missed_visits(self) -> tuple[Cell, ...]:
        """The cells of `visit` that no plan stands on."""
        return self._layout.each(self._reasons["missed_visits"])

    @property
    def conflicting_visits(self) -> tuple[Cell, ...]:
        """If each cell of `visit` is within reach, a few that no plan collects together."""
        return self._layout.each(self._reasons["conflicting_visits"])

    @property
    def shortages(self) -> tuple[Shortage, ...]:
        """The items that those barriers call for."""
        shortages = self._reasons["shortages"]
        return tuple(Shortage(item, kind, self._layout.each(at)) for item, kind, at in shortages)

    @property
    def remedies(self) -> tuple[Remedy, ...]:
        """Ways to make the level solvable. Each is enough by itself."""
        return tuple(_remedy(*remedy) for remedy in self._reasons["remedies"])

    def _summary(self) -> str:
        terrains = [barrier.terrain for barrier in self.barriers]
        return f"barred by {terrains}" if terrains else ""


def _remedy(changes: list[tuple[str, str, Any]], least: bool) -> Remedy:
    limit = {name: value for setting, name, value in changes if setting == "limit"}
    holding = {name: value for setting, name, value in changes if setting == "holding"}
    budgets = {setting: value for setting, _, value in changes}
    return Remedy(limit, holding, budgets.get("max_effort"), budgets.get("max_time"), least)
