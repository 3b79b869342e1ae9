"""Soft-locks and seals."""

from __future__ import annotations

from functools import cached_property

from . import _native
from ._answers import AnswerWithCells, Route, WhyNot
from ._records import FlowPath
from ._types import Cells


class Softlock(AnswerWithCells):
    """The answer of `World.softlock`. It is true only if the level is proven `"safe"`.

    Its `index` is that of the `traps`.
    """

    @cached_property
    def _explained(self) -> _native.Answer:
        return _native.explain(self._native)

    def _subject(self) -> _native.Answer:
        return self._explained

    @cached_property
    def witness(self) -> Route | None:
        """When the status is `"stuck"`, a plan whose last action is the mistake.

        If it has no action, its start is the mistake.
        """
        witness = self._native.inner_plan()
        return None if witness is None else Route(witness)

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
        reasons = self._explained.only_reasons()
        return None if reasons is None else WhyNot(reasons)

    def _summary(self) -> str:
        return "" if self.witness is None else f"ends on {self.witness.end}"

    def __str__(self) -> str:
        return self._explained.text().rstrip()

    def __bool__(self) -> bool:
        return self.status == "safe"


class Seal(AnswerWithCells):
    """The answer of `World.seal`. It is true if the status is `"optimal"`.

    Its `index` is that of the `walls`.
    """

    @property
    def walls(self) -> Cells:
        """A read-only row `(x, y)` for each wall, in reading order."""
        return self._cells

    @property
    def effort(self) -> int | None:
        """The number of walls, or `None` if there is no seal."""
        return self._native.effort()

    @property
    def time(self) -> float | None:
        """The sum of the times of their cells, or `None` if there is no seal."""
        return self._native.time()

    @cached_property
    def enclosed(self) -> Cells:
        """A read-only row `(x, y)` for each cell from which the goal can still be reached."""
        return _frozen(self._layout.rows(self._native.enclosed()))

    @cached_property
    def chokepoints(self) -> Cells | None:
        """With `chokepoints=True`, a read-only row `(x, y)` for each site that seals on its own."""
        cells = self._native.chokepoints()
        return None if cells is None else _frozen(self._layout.rows(cells))

    @cached_property
    def certificate(self) -> tuple[FlowPath, ...] | None:
        """With `certificate=True`, the routes that prove that no seal is cheaper."""
        routes = self._native.certificate()
        if routes is None:
            return None
        return tuple(FlowPath(self._layout.each(cells), amount) for cells, amount in routes)

    @cached_property
    def breach(self) -> Route | None:
        """When the status is `"impossible"`, a plan that gets through with a wall on every site."""
        breach = self._native.inner_plan()
        return None if breach is None else Route(breach)

    def _summary(self) -> str:
        return f"effort {self.effort}, time {self.time}" if self else ""

    def __bool__(self) -> bool:
        return self.status == "optimal"


def _frozen(cells: Cells) -> Cells:
    cells.flags.writeable = False
    return cells
