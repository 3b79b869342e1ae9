"""A field that is kept: it follows edits, and can be worked out over several frames."""

from __future__ import annotations

import operator
from typing import Any, Generic, TypeVar, cast

from numpy.typing import NDArray

from . import _native
from ._field import Field
from ._sparse_field import SparseField

_F = TypeVar("_F", Field, SparseField)
_NO_LIMIT = 2**64 - 1


class FieldSearch(Generic[_F]):
    """A field that follows the edits of its world. `World.field_search` makes one.

    It gives the same read-only `Field` each time, and rewrites just the cells that change, so take
    a `copy` to keep one. With `sparse=True` it gives a new `SparseField` each time.

    >>> world = World.from_text(["..G", "..."])
    >>> search = world.field_search(goal="G", flow=True)
    >>> search.repair()[0].tolist()
    [2.0, 1.0, 0.0]
    >>> world.set_terrain((1, 0), "wall")
    >>> search.repair()[0].tolist(), search.field.flow[0, 0].tolist()
    ([4.0, inf, 0.0], [0, 1])
    """

    def __init__(self, native: _native.FieldSearch) -> None:
        self._native, self._done = native, False
        self._field: Field | SparseField | None = None
        # The arrays of which the field, its flow and its allocation are read-only views.
        self._layers: dict[str, NDArray[Any]] = {}

    def repair(self) -> _F:
        """Bring the field up to date with the world, or finish it. It is then that of `field`.

        It takes time in the cells that change. Where those are many, or the rules need more than
        one cost for each step, it makes a new field.
        """
        return self.advance(_NO_LIMIT)

    def advance(self, steps: int) -> _F:
        """Work for about so many steps, of some 10 ns each, on the world as it is now.

        Until the search is `done` the field is `"unknown"`, and has the cells that are settled. The
        others are `inf`, or during a repair keep what they had. A field that cannot be repaired
        cannot pause either, and its first slice does all the work.
        """
        if operator.index(steps) < 0:
            raise _native.Error(f"`steps` must be 0 or more, not {steps}")
        self._done = False
        done, (answer, *arrays) = self._native.advance(min(steps, _NO_LIMIT))
        self._field = self._updated(answer, *arrays) if arrays else SparseField(answer)
        self._done = done
        return self.field

    @property
    def done(self) -> bool:
        """Whether the latest call gave the final answer for the world as it was then."""
        return self._done

    @property
    def field(self) -> _F:
        """What the latest call gave. Before the first, it is that of `repair`."""
        return self.repair() if self._field is None else cast(_F, self._field)

    def _updated(
        self, answer: _native.Answer, cells: NDArray[Any] | None, *layers: NDArray[Any] | None
    ) -> Field:
        where = ... if cells is None else tuple(cells.T[::-1])
        for name, layer in zip(("values", "flow", "allocation"), layers, strict=True):
            if layer is not None and self._layers.setdefault(name, layer) is not layer:
                self._layers[name][where] = layer
        field = self._field if isinstance(self._field, Field) else self._view("values").view(Field)
        for name in self._layers.keys() - {"values"} - vars(field).keys():
            setattr(field, name, self._view(name))
        field._answer = answer
        return field

    def _view(self, name: str) -> NDArray[Any]:
        view = self._layers[name].view()
        view.flags.writeable = False
        return view

    def __repr__(self) -> str:
        return f"<FieldSearch {'done' if self.done else 'not done'}>"
