"""Soft-locks and seals."""

from __future__ import annotations

from functools import cached_property

from . import _members, _native
from ._answers import AnswerWithCells, Route, WhyNot
from ._member import member
from ._records import FlowPath
from ._types import Cells


class Softlock(_members.Softlock, AnswerWithCells):
    """The answer of `World.softlock`. It is true only if the level is proven `"safe"`.

    Its `index` is that of the `traps`.
    """

    @cached_property
    def _explained(self) -> _native.Answer:
        explained: _native.Answer = _native.call("explain", answer=self._native)
        return explained

    def _subject(self) -> _native.Answer:
        return self._explained

    @cached_property
    def witness(self) -> Route | None:
        """When the status is `"stuck"`, a plan whose last action is the mistake.

        If it has no action, its start is the mistake.
        """
        return next(iter(self._routes()), None)

    @property
    def traps(self) -> Cells | None:
        """A read-only row `(x, y)` for each cell within reach from which there is no way back.

        It is `None` unless the status is `"stuck"` and being stuck depends on the cell alone.
        """
        return self._cells if len(self._cells) else None

    @cached_property
    def why_not(self) -> WhyNot | None:
        """What is within reach and what is missing: after the mistake, or if `"unreachable"`.

        It is searched for when it is first needed: here, by `str`, or for a picture.
        """
        reasons = _native.call("reasons", answer=self._explained)
        return None if reasons is None else WhyNot(reasons)

    def _summary(self) -> str:
        return "" if self.witness is None else f"ends on {self.witness.end}"

    def __bool__(self) -> bool:
        return self.status == "safe"


class Seal(_members.Seal, AnswerWithCells):
    """The answer of `World.seal`. It is true if the status is `"optimal"`.

    Its `index` is that of the `walls`.
    """

    @property
    def walls(self) -> Cells:
        """A read-only row `(x, y)` for each wall, in reading order."""
        return self._cells

    @cached_property
    def enclosed(self) -> Cells:
        """A read-only row `(x, y)` for each cell from which the goal can still be reached."""
        cells: Cells = self._array("enclosed")
        return cells

    @cached_property
    def chokepoints(self) -> Cells | None:
        """With `chokepoints=True`, a read-only row `(x, y)` for each site that seals on its own."""
        cells: Cells | None = self._array("chokepoints")
        return cells

    @cached_property
    def certificate(self) -> tuple[FlowPath, ...] | None:
        """With `certificate=True`, the routes that prove that no seal is cheaper."""
        routes = member(self._native, "certificate")
        return None if routes is None else tuple(FlowPath(**route) for route in routes)

    @cached_property
    def breach(self) -> Route | None:
        """When the status is `"impossible"`, a plan that gets through with a wall on every site."""
        return next(iter(self._routes()), None)

    def _summary(self) -> str:
        return f"effort {self.effort}, time {self.time}" if self else ""

    def __bool__(self) -> bool:
        return self.status == "optimal"
