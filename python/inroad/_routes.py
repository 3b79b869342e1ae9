"""Many routes in one call, and one route in slices."""

from __future__ import annotations

import operator
from collections.abc import Iterator
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._answers import Route
from ._keys import Status
from ._types import Cells

_A = TypeVar("_A", bound=NDArray[Any])


class Routes:
    """The answer of `World.routes`. It can be iterated and indexed for each `Route`."""

    def __init__(self, native: _native.Routes) -> None:
        self._native = native

    @cached_property
    def statuses(self) -> tuple[Status, ...]:
        """What is proven of each route."""
        return tuple(self._native.statuses())

    @cached_property
    def times(self) -> NDArray[np.float64]:
        """The time of each route, which is infinite where there is no plan."""
        return _read_only(self._native.times())

    @cached_property
    def efforts(self) -> NDArray[np.float64]:
        """The effort of each route, which is infinite where there is no plan."""
        return _read_only(self._native.efforts())

    @cached_property
    def next(self) -> Cells:
        """A row `(x, y)` for the first cell that each route goes to, or for its start if none.

        A route may wait or use a tool before it goes there.
        """
        return _read_only(self._native.next())

    def __len__(self) -> int:
        return len(self._native)

    def __getitem__(self, position: int) -> Route:
        return Route(self._native.route(range(len(self))[operator.index(position)]))

    def __iter__(self) -> Iterator[Route]:
        return (self[position] for position in range(len(self)))

    def __repr__(self) -> str:
        return f"<Routes: {np.isfinite(self.times).sum()} of {len(self)} have a plan>"


class RouteSearch:
    """A route that is worked out over several frames. `World.route_search` makes one."""

    def __init__(self, native: _native.RouteSearch) -> None:
        self._native = native

    def advance(self, steps: int) -> Route:
        """Work for about so many steps, of some 10 ns each, on the world as it is now.

        The answer is `"unknown"` until the search is `done`, and then that of `World.route`.
        A search that needs tools, links, schedules or items cannot pause. It saves up its steps,
        so that its last slice takes about as long as one call.
        """
        if operator.index(steps) < 0:
            raise _native.Error(f"`steps` must be 0 or more, not {steps}")
        return Route(self._native.advance(min(steps, 2**63)))

    @property
    def done(self) -> bool:
        """Whether the latest slice gave the final answer."""
        return self._native.is_done()

    @property
    def partial(self) -> Cells:
        """A row `(x, y)` for each cell of the walk that ends nearest to the goal so far, if any."""
        return _read_only(self._native.partial())


def coordinates(cells: ArrayLike, key: str, each: int) -> NDArray[np.int64]:
    """The numbers of one cell or of a row for each of many, of which each has `each`."""
    array = np.asarray(cells)
    if array.size and array.dtype.kind not in "iu":
        raise TypeError(f"`{key}` must hold whole numbers, not {array.dtype}")
    if array.shape != (0,) and (array.ndim not in (1, 2) or array.shape[-1] != each):
        raise _native.Error(f"`{key}` must have the shape (n, {each}), not {array.shape}")
    return np.ascontiguousarray(array, np.int64).ravel()


def _read_only(array: _A) -> _A:
    array.flags.writeable = False
    return array
