"""Attributes that are read from an answer's JSON, or from a world's rules."""

from __future__ import annotations

from typing import Any, Generic, TypeVar, overload

from . import _native

_T = TypeVar("_T")


def member(answer: _native.Answer, name: str, of_why_not: bool = False) -> Any:
    """One key of an answer or of its reasons, with tuples for lists, or `None` if it has none."""
    return _frozen(_native.call("member", answer=answer, name=name, of_why_not=of_why_not))


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(inner) for key, inner in value.items()}
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


class Member(Generic[_T]):
    """A read-only attribute that has the value of the key of its name."""

    def __init__(self, doc: str, absent: object = None, of_why_not: bool = False) -> None:
        self.__doc__, self._absent, self._of_why_not = doc, absent, of_why_not

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, answer: None, owner: type) -> Member[_T]: ...
    @overload
    def __get__(self, answer: object, owner: type) -> _T: ...
    def __get__(self, answer: Any, owner: type) -> Any:
        return self if answer is None else self._read(answer)

    def _read(self, answer: Any) -> Any:
        value = member(answer._native, self._name, self._of_why_not)
        return self._absent if value is None else value

    def __set__(self, answer: object, value: object) -> None:
        raise AttributeError(f"{self._name} cannot be set")


class OfRules(Member[_T]):
    """The same for a key of a world's rules."""

    def _read(self, world: Any) -> Any:
        return world._rule(self._name)
