"""The state of a pickle: its version, and the bytes of a world or an answer."""

from __future__ import annotations

from typing import Any, Literal

from . import _native, _version_1

# Raise it whenever stored bytes change their meaning, and add a migration.
_VERSION = 2


def dump(subject: _native.World | _native.Answer) -> tuple[int, bytes]:
    """The state of a world or an answer."""
    return _VERSION, _native.call("store", subject=subject)


def load(kind: Literal["world", "answer"], state: Any) -> Any:
    """The world or the answer of a state of this version, or of an earlier one."""
    version, stored = state
    if version == 1:
        migrate = _version_1.world if kind == "world" else _version_1.answer
        stored = _native.call("pack", data=migrate(stored))
    elif version != _VERSION:
        raise _native.Error(
            f"the pickle has version {version}, and this inroad reads up to {_VERSION}: upgrade it"
        )
    return _native.call(f"restore_{kind}", stored=stored)
