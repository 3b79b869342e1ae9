"""Keywords as the plain data that the compiled half reads, and back."""

from __future__ import annotations

import dataclasses
import json
import textwrap
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

import numpy as np

from ._keys import MEANINGS, RULE_TYPES, VALUED_PLACES
from ._native import Error

_T = TypeVar("_T")
_F = TypeVar("_F", bound=Callable[..., Any])


def rule_options(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords of rules, with a table for each terrain, tool, link and unit."""
    options = dict(keywords)
    for key, kind in RULE_TYPES.items():
        if (given := options.get(key)) is not None:
            rules = list(given) if isinstance(given, Iterable) else None
            if rules is None or not all(isinstance(rule, kind) for rule in rules):
                raise TypeError(f"`{key}` must be a list of inroad.{kind.__name__}, not {given!r}")
            options[key] = [_table(rule, kind) for rule in rules]
    if (given := options.get("elevation")) is not None and hasattr(given, "__array__"):
        options["elevation"] = np.ma.filled(np.ma.asarray(given, np.float64), np.nan)
    if (given := options.get("breaking")) is not None:
        if not isinstance(given, Iterable) or len(numbers := list(given)) not in (2, 3):
            raise (Error if isinstance(given, Iterable) else TypeError)(
                f"`breaking` must be (width, height) or (width, height, limit), not {given!r}"
            )
        options["breaking"] = dict(
            zip(("size", "limit"), (numbers[:2], *numbers[2:]), strict=False)
        )
    if (given := options.get("bridging")) is not None and not isinstance(given, Iterable):
        options["bridging"] = {"period": given}
    return options


def _table(rule: object, kind: Any) -> dict[str, Any]:
    values = ((field, getattr(rule, field.name)) for field in dataclasses.fields(kind))
    return {
        field.name.rstrip("_"): value
        for field, value in values
        if field.default is dataclasses.MISSING or not np.array_equal(value, field.default)
    }


def record(kind: type[_T], table: Mapping[str, Any]) -> _T:
    """The dataclass of a table. A key that is a word of Python has an underscore after it."""
    return kind(**{"from_" if key == "from" else key: value for key, value in table.items()})


def query_options(query: Mapping[str, object]) -> dict[str, object]:
    """The keywords of a question, with a plan as JSON, and places with numbers as pairs."""
    options = dict(query)
    if (after := options.get("after")) is not None:
        options["after"] = plan_json(after)
    for key in VALUED_PLACES:
        if (given := options.get(key)) is None:
            continue
        if isinstance(given, Mapping):
            options[key] = list(given.items())
        elif isinstance(given, np.ndarray) and given.dtype.kind == "b" and key == "source":
            options[key] = np.where(np.ma.filled(given, False), 0.0, np.nan)
        elif isinstance(given, np.ndarray):
            options[key] = np.ma.filled(np.ma.asarray(given, np.float64), np.nan)
    return options


def field_options(query: Mapping[str, object], **ends: object) -> dict[str, object]:
    """The same for a field, whose `start` or `goal` becomes its `source` if it has values."""
    options = {key: place for key, place in ends.items() if place is not None} | dict(query)
    for key, direction in ("start", "from"), ("goal", "to"):
        if key not in options or options.setdefault("direction", direction) != direction:
            continue
        place = options[key]
        is_grid = isinstance(place, np.ndarray) and place.dtype.kind == "f" and place.ndim >= 2
        if (is_grid or isinstance(place, Mapping)) and "source" not in options:
            options["source"] = options.pop(key)
    if isinstance(source := options.get("source"), Mapping) and not source:
        raise Error("`source` must be a mapping of one place or more, not {}")
    return query_options(options)


def budget_of(least: float, slack: float) -> float:
    """The budget that is a share more than the least time."""
    if not slack >= 0:
        raise Error(f"`slack` must be a share of 0 or more, such as 0.1, not {slack!r}")
    return least * (1 + slack)


def plan_json(plan: object) -> str:
    """The JSON of an answer, whether that is given as one, as text or parsed."""
    if hasattr(plan, "to_json"):
        return str(plan.to_json())
    return plan if isinstance(plan, str) else json.dumps(plan, default=_plain_json)


def _plain_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    raise TypeError(f"a plan cannot hold {value!r:.200}")


def takes(keys: type) -> Callable[[_F], _F]:
    """Add the meaning of each of these keywords to a function's help."""

    def document(function: _F) -> _F:
        lines = (f"{key}: {MEANINGS[key]}" for key in keys.__annotations__)
        wrap = textwrap.TextWrapper(100, initial_indent=" " * 12, subsequent_indent=" " * 16)
        section = "\n".join(["        Keywords:", *map(wrap.fill, lines)])
        function.__doc__ = f"{(function.__doc__ or '').rstrip()}\n\n{section}\n"
        return function

    return document
