"""What a whole field and a sparse one have in common."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _keys, _members, _native
from ._answers import Route
from ._keys import Measure
from ._member import member
from ._records import TakeLink
from ._types import Cell, Cells

if TYPE_CHECKING:
    from typing_extensions import Unpack


class FieldMembers(_members.Field):
    """The members that do not depend on how the cells are stored."""

    if TYPE_CHECKING:

        def _subject(self) -> _native.Answer: ...

    @property
    def measure(self) -> Measure:
        """What the values measure."""
        measure: Measure = _native.call("measure", answer=self._subject())
        return measure

    @property
    def flow_links(self) -> dict[Cell, TakeLink]:
        """With `flow=True`, each cell from which a best plan takes a link first, and that link."""
        links = member(self._subject(), "flow_links") or ()
        return {link["from"]: TakeLink(link["link"], link["to"]) for link in links}

    @property
    def sources(self) -> Cells:
        """With `allocation=True`, a row `(x, y)` for each source, in the order that was given."""
        sources: Cells = _native.call("array", answer=self._subject(), name="sources")
        return sources

    def route(self, cell: Cell, **limits: Unpack[_keys.LimitKeys]) -> Route:
        """Find the route that gives a cell `(x, y)` its value, in the world as it was then.

        It leads from the start to the cell, from the cell to the goal, or in a corridor by way of
        the cell. It is `"unreachable"` if the cell has no value, and costs one `World.route`.
        """
        return Route(_native.call("field_route", answer=self._subject(), cell=cell, options=limits))
