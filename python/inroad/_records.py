"""The small values that answers consist of."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._keys import ShortageKind
from ._types import Cell


@dataclass(frozen=True, slots=True)
class Move:
    """A step `to` a neighbour. If it pushes a block, `push` is where that comes to rest."""

    to: Cell
    push: Cell | None = field(default=None, repr=False)

    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> None:
            """A pickle of a move with no `push` leaves that slot empty."""
            if name != "push":
                raise AttributeError(name)


@dataclass(frozen=True, slots=True)
class TakeLink:
    """The `link` of this name is taken `to` one of its ends."""

    link: str
    to: Cell


@dataclass(frozen=True, slots=True)
class Wait:
    """A stay of some `ticks`."""

    ticks: int


@dataclass(frozen=True, slots=True)
class Use:
    """One use of a tool.

    Attributes:
        tool: The tool's name.
        at: The top left corner of its footprint.
        aim: The neighbour, inside the footprint, from which the change spreads.
        from_: The cell on which its user stands.
    """

    tool: str
    at: Cell
    aim: Cell
    from_: Cell


@dataclass(frozen=True, slots=True)
class Change:
    """A `cell` that becomes `terrain`, by the action or use at position `action`."""

    action: int
    cell: Cell
    terrain: str


@dataclass(frozen=True, slots=True)
class FlowPath:
    """A route of a seal's certificate: its `cells` from start to goal, and the `amount` carried."""

    cells: tuple[Cell, ...]
    amount: float


@dataclass(frozen=True, slots=True)
class Barrier:
    """The `cells` of one `terrain` that bar the way. Only a one-way cell may be within reach."""

    terrain: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Shortage:
    """An `item` that would help, the `kind` of its lack, and the `cells` out of reach with it."""

    item: str
    kind: ShortageKind
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Remedy:
    """New values with which, taken together, a plan was found.

    Attributes:
        limit: The limit of each of these tools.
        holding: How many of each of these items to hold at the start.
        max_effort: The budget of effort, if it must rise.
        max_time: The budget of time, if it must rise.
        least: Whether it is proven that none of the values can be lowered.
    """

    limit: Mapping[str, int]
    holding: Mapping[str, int]
    max_effort: int | None
    max_time: float | None
    least: bool


@dataclass(frozen=True, slots=True)
class Verdict:
    """Whether a plan or network keeps the rules. It is true if it does.

    Attributes:
        message: The verdict in words.
        kind: The rule that the first fault breaks, such as `"blocked"`.
        index: The position of the action or use at fault.
        cell: The cell at fault.
    """

    message: str
    kind: str | None
    index: int | None
    cell: Cell | None

    @property
    def valid(self) -> bool:
        """Whether there is no fault."""
        return self.kind is None

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return self.message


@dataclass(frozen=True, slots=True)
class Trial:
    """A query of a Moving AI benchmark, with the published `length` of its best route."""

    start: Cell
    goal: Cell
    length: float
