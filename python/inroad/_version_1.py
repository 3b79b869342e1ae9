"""The migration of pickles from version 1, which had tuples where version 2 has named keys."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from . import _native

_Table: TypeAlias = dict[str, Any]
_NO_VALUE = 2**64 - 1
# A next step was stored as its position in a square of three by three.
_HEADINGS = np.array(
    ["north_west", "north", "north_east", "west", None, "east", "south_west", "south", "south_east"]
)


def world(old: _Table) -> _Table:
    """A world with its query."""
    query = dict(old["query"])
    if "source" in query:
        query["source"] = [{"at": at, "value": value} for at, value in query["source"]]
    new = {
        **{key: old[key] for key in ("width", "height", "terrain_ids", "symbols")},
        "rules": _rules(dict(old["rules"])),
        # No question could refer to a place of this name.
        "places": {name: cells for name, cells in old["places"].items() if name != "outside"},
        "floors": old.get("floors", []),
        "floor_sizes": [],
        "query": query,
        "offset": old.get("offset", (0, 0)),
        "georeference": old.get("georeference"),
    }
    return new if old["times"] is None else {**new, "own_times": _own_times(old, new)}


def _rules(old: _Table) -> _Table:
    def table(rule: _Table) -> _Table:
        unused = {"name"} if rule.get("period") else {"name", "period", "phase", "open"}
        return {key.rstrip("_"): value for key, value in rule.items() if key not in unused}

    for kind in "terrain", "tool", "link":
        if (rules := old.pop(f"{kind}s", None)) is not None:
            old[kind] = {rule["name"]: table(rule) for rule in rules}
    return old


def _own_times(old: _Table, new: _Table) -> tuple[bytes, bytes]:
    """Version 1 had the time of every cell. A grid of costs is made of floor and wall, and a cell
    of another terrain has a time of its own only if it differs from that terrain's."""
    ids, times = np.frombuffer(old["terrain_ids"], np.uint8), np.frombuffer(old["times"], "<f8")
    bare = _native.call("pack", data={**new, "floors": [], "query": {}})
    bare = _native.call("restore_world", stored=bare)
    names = [terrain["name"] for terrain in _native.call("rules", world=bare)["terrains"]]
    is_of_costs = np.isin(names, ["floor", "wall"])[ids]
    is_own = is_of_costs | (times != _native.call("costs", world=bare).ravel())
    return ids.tobytes(), np.where(is_own, times, np.nan).astype("<f8").tobytes()


def answer(old: tuple[Any, ...]) -> _Table:
    """An answer with its world, and with its reasons if it has any."""
    (_, its_world), question, found, why_not = old
    if question == "field":
        migrated = _field(found, its_world["width"], its_world["height"])
    else:
        migrated = _ANSWERS[question](*found)
    return {
        "world": world(its_world),
        "found": {"connection" if question == "connect" else question: migrated},
        "why_not": why_not and _why_not(*why_not),
    }


def _named(keys: str, values: tuple[Any, ...]) -> _Table:
    return dict(zip(keys.split(), values, strict=True))


def _head(head: tuple[Any, ...]) -> _Table:
    return _named("status stopped cost bound", head)


def _plan(plan: tuple[Any, ...] | None) -> _Table | None:
    if plan is None:
        return None
    return _named("start actions effort time", plan) | {"actions": list(map(_action, plan[1]))}


def _action(action: Any) -> _Table:
    match action:
        case int():
            return {"wait": action}
        case (int(), int()):
            return {"move": action}
        case (_, _):
            return {"link": _named("link to", action)}
    return {"use": _named("tool at aim", action)}


def _route(first: tuple[Any, ...], *nearest: tuple[Any, ...]) -> _Table:
    head, plan = first
    return _head(head) | {"plan": _plan(plan), "nearest": _route(*nearest) if nearest else None}


def _connection(*state: Any) -> _Table:
    (head, network, parts), edges = state if len(state) == 2 else (state, [])
    if network is not None:
        uses = [(cell, _named("tool at aim", use)) for cell, use in network[1]]
        network = _named("cells uses effort time", network) | {"uses": uses, "edges": edges}
    return _head(head) | {"network": network, "parts": parts}


def _seal(head: tuple[Any, ...], *parts: Any) -> _Table:
    seal = _head(head) | _named("walls enclosed certificate chokepoints plan", parts)
    routes = seal["certificate"] and [_named("cells amount", way) for way in seal["certificate"]]
    measures = {"effort": len(seal["walls"]), "time": seal["cost"] or 0}
    return seal | measures | {"certificate": routes, "plan": _plan(seal["plan"])}


def _field(state: tuple[Any, ...], width: int, height: int) -> _Table:
    (head, measure, is_whole, words, flow), allocation = state if len(state) == 2 else (state, None)
    values = np.frombuffer(words, "<u8" if is_whole else "<f8").astype(object)
    values[np.frombuffer(words, "<u8") == _NO_VALUE] = None
    steps = np.frombuffer(flow[: width * height], np.uint8)
    links = np.frombuffer(flow[width * height :], "<i8").reshape(-1, 5).tolist()
    if allocation is not None:
        numbers = np.frombuffer(allocation[1], "<u8").tolist()
        allocation = allocation[0], [number - 1 if number else None for number in numbers]
    return _head(head) | {
        "measure": measure,
        "size": (width, height),
        "values": values.tolist(),
        "flow": _HEADINGS[steps].tolist() or None,
        "next_links": [((x, y), link, (to_x, to_y)) for x, y, to_x, to_y, link in links],
        "allocation": allocation,
    }


def _why_not(reached: list[Any], reasons: _Table) -> _Table:
    def remedy(changes: list[Any], least: bool) -> _Table:
        raised = [(key if name is None else {key: name}, value) for key, name, value in changes]
        return {"changes": raised, "least": least}

    return {
        **{key: [] for key in ("missed_visits", "conflicting_visits", "locked_links")},
        **reasons,
        "reached": reached,
        "barriers": [_named("terrain cells", barrier) for barrier in reasons["barriers"]],
        "shortages": [_named("item kind cells", shortage) for shortage in reasons["shortages"]],
        "remedies": [remedy(*each) for each in reasons["remedies"]],
    }


_ANSWERS: dict[str, Callable[..., _Table]] = {
    "route": _route,
    "tradeoffs": lambda head, plans: _head(head) | {"plans": list(map(_plan, plans))},
    "connect": _connection,
    "matrix": lambda *state: _named("status stopped measure points rows", state),
    "softlock": lambda head, plan, traps: _head(head) | {"plan": _plan(plan), "traps": traps},
    "seal": _seal,
}
