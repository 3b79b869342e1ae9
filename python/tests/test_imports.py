"""No modules of the package import each other in a cycle."""

import ast
import graphlib

import pytest


def imports(source):
    found = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.ImportFrom) and node.level == 1:
            found |= {node.module} if node.module else {name.name for name in node.names}
    return found


def check(sources):
    graphlib.TopologicalSorter({name: imports(text) for name, text in sources.items()}).prepare()


def test_the_package_has_no_import_cycle(root):
    paths = list((root / "python/inroad").glob("*.py*"))
    assert len(paths) > 10
    check({path.stem: path.read_text("utf-8") for path in paths})


def test_a_cycle_that_only_a_type_checker_follows_is_found():
    with pytest.raises(graphlib.CycleError):
        check({"a": "from .b import B", "b": "if TYPE_CHECKING:\n    from . import a"})
