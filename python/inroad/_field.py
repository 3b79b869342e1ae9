"""A field, as a NumPy array that remembers its question."""

from __future__ import annotations

import warnings
from functools import cached_property
from typing import Any, Literal, SupportsIndex

import numpy as np
from numpy.typing import NDArray

from . import _native, _pickles
from ._field_members import FieldMembers
from ._keys import Status, Stop
from ._member import Member, member
from ._native import Answer as _Answer
from ._picture import Drawable
from ._sparse_field import SparseField


class Field(np.ndarray[tuple[int, int], np.dtype[np.float64]], FieldMembers, Drawable):
    """The answer of `World.field`: an array of `float64`, indexed `[y, x]` or `[floor, y, x]`.

    A cell that has no plan is `inf`. If a limit stopped the search, every cell is `nan`.

    The members below describe the field as it was found, and a copy keeps them. Slices, results of
    arithmetic and other arrays that are made from it do not have them.
    """

    _answer: _Answer | None = None

    status = Member[Status]('`"optimal"`, or `"unknown"` if a limit stopped the search.')
    stopped = Member[Stop | None]("The limit that ended the search, if one did.")

    @property
    def _native(self) -> _Answer:
        if self._answer is None:
            raise AttributeError("only the array that `field` returned has this, and copies of it")
        return self._answer

    def _subject(self) -> _Answer:
        return self._native

    def _array(self, name: str) -> Any:
        return _native.call("array", answer=self._native, name=name)

    @cached_property
    def flow(self) -> NDArray[np.int8] | None:
        """With `flow=True`, the first step `(dx, dy)` of a best plan from each cell, at `[y, x]`.

        It is `(0, 0)` on a goal, where there is no plan, and where one of `flow_links` comes first.
        """
        flow: NDArray[np.int8] | None = self._array("flow")
        return flow

    @cached_property
    def allocation(self) -> NDArray[np.int32] | None:
        """With `allocation=True`, each cell's nearest source as a row of `sources`, or else -1."""
        allocation: NDArray[np.int32] | None = self._array("allocation")
        return allocation

    def to_json(self) -> str:
        """The line that the command prints with `--json`."""
        return str(_native.call("json", answer=self._native), "utf-8")

    def copy(self, order: Literal["K", "A", "C", "F"] | None = "C") -> Field:
        """A field with the same values and members, which is edited apart from this one."""
        copy = super().copy(order)
        copy._answer = self._answer
        # These are arrays too, which may have been edited since they were first asked for.
        for name in "flow", "allocation":
            if (array := vars(self).get(name)) is not None:
                setattr(copy, name, array.copy())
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
        edited = not np.array_equal(self, self._array("values"), equal_nan=True)
        state = _pickles.dump(self._answer), np.asarray(self) if edited else None
        return Field, (self.shape,), state

    def __setstate__(self, state: Any, /) -> None:
        answer, values = state
        self._answer = _pickles.load("answer", answer)
        self[...] = self._array("values") if values is None else values


def field_of(native: _Answer, values: NDArray[np.float64] | None = None) -> Any:
    """A new answer's `SparseField`, or its array. That warns if it has no values: few look."""
    if native.is_sparse():
        return SparseField(native)
    if stopped := member(native, "stopped"):
        message = f"the {stopped} limit stopped the search, so every value of the field is nan"
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    if values is None:
        values = _native.call("array", answer=native, name="values")
    field = values.view(Field)
    field._answer = native
    return field
