"""A field, as a NumPy array that remembers its question."""

from __future__ import annotations

import warnings
from functools import cached_property
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._floors import Layout
from ._picture import Drawable
from ._records import TakeLink
from ._types import Cell, Cells, Measure, Status, Stop


class Field(np.ndarray[tuple[int, int], np.dtype[np.float64]], Drawable):
    """The answer of `World.field`: an array of `float64`, indexed `[y, x]` or `[floor, y, x]`.

    A cell that has no plan is `inf`. If a limit stopped the search, every cell is `nan`.

    The members below describe the field as it was found, and a copy keeps them. Slices, results of
    arithmetic and other arrays that are made from it do not have them.
    """

    _answer: _native.Answer | None = None
    # Whether this array took the answer's values, in place of a copy.
    _took_values = False

    def _subject(self) -> _native.Answer:
        return _native.ask_again(self._found()) if self._took_values else self._found()

    def _found(self) -> _native.Answer:
        if self._answer is None:
            raise AttributeError("only the array that `field` returned has this, and copies of it")
        return self._answer

    @property
    def status(self) -> Status:
        """`"optimal"`, or `"unknown"` if a limit stopped the search."""
        return self._found().status()

    @property
    def stopped(self) -> Stop | None:
        """The limit that ended the search, if one did."""
        return self._found().stopped()

    @property
    def measure(self) -> Measure:
        """What the values measure."""
        return self._found().measure()

    @cached_property
    def flow(self) -> NDArray[np.int8] | None:
        """With `flow=True`, the first step `(dx, dy)` of a best plan from each cell, at `[y, x]`.

        It is `(0, 0)` on a goal, where there is no plan, and where one of `flow_links` comes first.
        """
        flow = self._found().flow()
        return None if flow is None else Layout(*self._found().floors()).grid(flow)

    @property
    def flow_links(self) -> dict[Cell, TakeLink]:
        """With `flow=True`, each cell from which a best plan takes a link first, and that link."""
        cell = Layout(*self._found().floors()).cell
        return {cell(at): TakeLink(link, cell(to)) for at, link, to in self._found().next_links()}

    @cached_property
    def allocation(self) -> NDArray[np.int32] | None:
        """With `allocation=True`, each cell's nearest source as a row of `sources`, or else -1."""
        numbers = self._found().allocation()
        return None if numbers is None else Layout(*self._found().floors()).grid(numbers)

    @property
    def sources(self) -> Cells:
        """With `allocation=True`, a row `(x, y)` for each source, in the order that was given."""
        return Layout(*self._found().floors()).rows(self._found().points())

    def to_json(self) -> str:
        """The line that the command prints with `--json`."""
        return self._subject().json().rstrip()

    def copy(self, order: Literal["K", "A", "C", "F"] | None = "C") -> Field:
        """A field with the same values and members, which is edited apart from this one."""
        copy = super().copy(order)
        copy._answer, copy._took_values = self._answer, self._took_values
        # These are arrays too, which may have been edited since they were first asked for.
        for name in "flow", "allocation":
            if (member := vars(self).get(name)) is not None:
                setattr(copy, name, member.copy())
        return copy

    def __copy__(self) -> Field:
        return self.copy("K")

    def __deepcopy__(self, memo: dict[int, Any] | None, /) -> Field:
        return self.copy("K")

    def _repr_png_(self) -> tuple[bytes, dict[str, int]] | None:
        return None if self._answer is None else super()._repr_png_()

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        plain = np.asarray(array)
        return plain[()] if plain.ndim == 0 else plain

    def __getitem__(self, key: Any) -> Any:
        return np.asarray(self)[key]

    def __reduce_ex__(self, protocol: SupportsIndex, /) -> tuple[Any, ...]:
        if self._answer is None:
            return np.asarray, (np.asarray(self),)
        answer = self._subject()
        edited = not np.array_equal(self, _values(answer), equal_nan=True)
        return Field, (self.shape,), (answer.state(), np.asarray(self) if edited else None)

    def __setstate__(self, state: Any, /) -> None:
        answer, values = state
        self._answer = _native.Answer.from_state(answer)
        self[...] = _values(self._answer) if values is None else values


def _values(native: _native.Answer) -> NDArray[np.float64]:
    return Layout(*native.floors()).grid(native.values())


def field_of(native: _native.Answer, taken: NDArray[np.float64] | None = None) -> Field:
    """The array of a new answer. It warns if there are no values, since few would look."""
    if stopped := native.stopped():
        message = f"the {stopped} limit stopped the search, so every value of the field is nan"
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    values = _values(native) if taken is None else Layout(*native.floors()).grid(taken)
    field = values.view(Field)
    field._answer, field._took_values = native, taken is not None
    return field
