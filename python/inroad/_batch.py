"""Many questions in one call."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, TypeAlias, overload

from . import _native
from ._answers import Connection, Route, Tradeoffs
from ._field import Field, field_of
from ._matrix import Matrix
from ._options import field_options, query_options
from ._verdicts import Seal, Softlock
from ._world import World

Jobs: TypeAlias = Iterable[World | tuple[World, Mapping[str, Any]]]

_ANSWERS: dict[str, Callable[[_native.Answer], object]] = {
    "route": Route,
    "tradeoffs": Tradeoffs,
    "field": field_of,
    "matrix": Matrix,
    "connect": Connection,
    "softlock": Softlock,
    "seal": Seal,
}


@overload
def ask_all(
    question: Literal["route"], jobs: Jobs, *, threads: int | None = None, **query: Any
) -> list[Route]: ...
@overload
def ask_all(
    question: Literal["tradeoffs"], jobs: Jobs, *, threads: int | None = None, **query: Any
) -> list[Tradeoffs]: ...
@overload
def ask_all(
    question: Literal["field"], jobs: Jobs, *, threads: int | None = None, **query: Any
) -> list[Field]: ...
@overload
def ask_all(
    question: Literal["matrix"], jobs: Jobs, *, threads: int | None = None, **query: Any
) -> list[Matrix]: ...
@overload
def ask_all(
    question: Literal["connect"], jobs: Jobs, *, threads: int | None = None, **query: Any
) -> list[Connection]: ...
@overload
def ask_all(
    question: Literal["softlock"], jobs: Jobs, *, threads: int | None = None, **query: Any
) -> list[Softlock]: ...
@overload
def ask_all(
    question: Literal["seal"], jobs: Jobs, *, threads: int | None = None, **query: Any
) -> list[Seal]: ...
def ask_all(question: str, jobs: Jobs, *, threads: int | None = None, **query: Any) -> list[Any]:
    """Ask one question of many worlds, or many times of one, on all cores.

    Args:
        question: The name of a method of `World`: `"route"`, `"tradeoffs"`, `"field"`, `"matrix"`,
            `"connect"`, `"softlock"` or `"seal"`.
        jobs: Each is a world, or a world and a mapping of keywords for that job alone.
        threads: How many to use. The default is one for each core.
        query: The keywords that all jobs share. A limit applies to each job by itself.

    Returns:
        The answers, in the order of the jobs.

    Raises:
        Error: For the first job that is at fault, with its position.

    >>> world = World.from_text("S.+.G")
    >>> routes = ask_all("route", [(world, {"goal": (x, 0)}) for x in (1, 4)], minimize="time")
    >>> [route.time for route in routes]
    [1, 4]
    """
    if threads is not None and threads < 1:
        raise _native.Error(f"`threads` must be 1 or more, not {threads!r}")
    prepared = [_prepare(question, job, query) for job in jobs]
    return [_ANSWERS[question](answer) for answer in _native.ask_all(question, prepared, threads)]


def _prepare(
    question: str, job: object, shared: dict[str, object]
) -> tuple[_native.World, dict[str, object]]:
    match job:
        case World():
            world, query = job, shared
        case (World() as world, Mapping() as own):
            query = {**shared, **own}
        case _:
            raise TypeError(f"a job must be a World, or a World and a mapping, not {job!r:.200}")
    return world._native, (field_options if question == "field" else query_options)(query)


def release_memory() -> None:
    """Free the tables that are kept between questions to make later ones faster."""
    _native.release_memory()
