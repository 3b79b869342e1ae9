"""Terrains, tools and links."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from ._native import Error
from ._types import Place, Side

_ALL_SIDES: tuple[Side, ...] = ("north", "east", "south", "west")


@dataclass(frozen=True)
class Terrain:
    """A kind of cell. Its values are checked when a world is made with it.

    Attributes:
        name: What tools and places call it.
        symbols: The map characters that stand for it.
        blocked: Whether it cannot be entered.
        time: The time to step into it.
        period: If given, it is open only when `(tick - phase) % period < open`.
        phase: A tick at which it opens.
        open: For how many ticks it stays open.
        fragile: Whether steps between it and other fragile cells are forbidden.
        needs: An item that must be held to enter it, and is not used up.
        gives: An item that each such cell gives, the first time it is stood on.
        exits: The directions in which a step may leave it. North is up; one may stand alone.
        entries: The directions in which a step may be going as it enters.
    """

    name: str
    symbols: str = ""
    _: KW_ONLY
    blocked: bool = False
    time: float = 1
    period: int | None = None
    phase: int = 0
    open: int = 1
    fragile: bool = False
    needs: str | None = None
    gives: str | None = None
    exits: Side | Sequence[Side] = _ALL_SIDES
    entries: Side | Sequence[Side] = _ALL_SIDES

    def __post_init__(self) -> None:
        for key in ("exits", "entries"):
            sides = getattr(self, key)
            object.__setattr__(self, key, (sides,) if isinstance(sides, str) else tuple(sides))


@dataclass(frozen=True)
class Tool:
    """Turns blocked terrain into walkable terrain, for good: a door handle, a bomb, a bridge.

    Attributes:
        name: What plans call it.
        on: The blocked terrains that it changes. One name may stand alone.
        into: The walkable terrain that they become.
        size: The width and height of its footprint, which is never rotated.
        effort: The effort of each use.
        time: The time that each use takes.
        limit: The most uses in one plan.
        spends: An item of which each use takes one.
    """

    name: str
    on: Sequence[str]
    into: str
    _: KW_ONLY
    size: tuple[int, int] = (1, 1)
    effort: int = 1
    time: float = 0
    limit: int | None = None
    spends: str | None = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "on", (self.on,) if isinstance(self.on, str) else tuple(self.on))


@dataclass(frozen=True)
class Link:
    """Joins cells that need not be neighbours: stairs, a lift, a teleporter.

    It leads from any walkable cell of `from_` to any other that is one of `to`.

    Attributes:
        name: What plans call it.
        from_: Where it may be taken.
        to: Where it leads.
        both_ways: Whether it also leads from `to` to `from_`.
        time: The time of taking it. That of the cell arrived at is not paid.
        needs: An item that must be held to take it, and is not used up.
        next_floor: Whether it leads only to the next floor, as stairs do.
        aligned: Whether it leads only to the same column and row of another floor, as a lift does.
    """

    name: str
    from_: Place
    to: Place
    _: KW_ONLY
    both_ways: bool = True
    time: float = 1
    needs: str | None = None
    next_floor: bool = False
    aligned: bool = False


def with_tables(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The same keywords, with each terrain, tool and link as the dictionary that Rust reads."""
    plain = dict(keywords)
    for key, kind in (("terrains", Terrain), ("tools", Tool), ("links", Link)):
        given = plain.get(key)
        if given is None:
            continue
        items = list(given) if isinstance(given, Iterable) else None
        if items is None or not all(isinstance(item, kind) for item in items):
            raise TypeError(f"`{key}` must be a list of inroad.{kind.__name__}, not {given!r}")
        plain[key] = [_table(item) for item in items]
    return plain


def _table(rule: Terrain | Tool | Link) -> dict[str, Any]:
    # An empty name would be an item like any other, and not the lack of one that it looks like.
    for key in ("needs", "gives", "spends"):
        item = getattr(rule, key, None)
        if isinstance(item, str) and not item.strip():
            raise Error(f"{rule.name!r}, `{key}`: an item needs a name; for no item, give None")
    return vars(rule)
