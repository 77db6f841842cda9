"""Rules of the layout that the import contracts cannot state."""

import ast
import re
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import halfseen as hs

ROOT = Path(__file__).parents[1]
PACKAGES = {"core": ROOT / "core/halfseen", "plugins": ROOT / "plugins/halfseen_builtins"}
MAY_IMPORT_LATE = [PACKAGES["core"] / name for name in ("_cli", "_base/door.py", "__init__.py")]


def mirror(source, package):
    """Where the tests of a source file belong, within the package's folder of tests."""
    folders = (part.lstrip("_") for part in source.relative_to(package).parent.parts)
    name = source.parent.name if source.stem == "__init__" else source.stem
    return Path(*folders, f"test_{name.strip('_')}.py")


@pytest.mark.parametrize("part", PACKAGES)
def test_every_test_file_is_named_after_a_source_file(part):
    folder = ROOT / "tests" / part
    found = {path.relative_to(folder) for path in folder.rglob("*.py") if path.stem != "conftest"}
    assert found
    assert found - {mirror(path, PACKAGES[part]) for path in PACKAGES[part].rglob("*.py")} == set()


def late_imports(source):
    """The lines on which a function imports from halfseen."""
    tree = ast.parse(source.read_text(encoding="utf-8"))
    functions = (n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef | ast.AsyncFunctionDef))
    return [
        node.lineno
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Import | ast.ImportFrom)
        and re.match(r"from (\.|halfseen)|import (.*, )?halfseen", ast.unparse(node))
    ]


def test_only_the_doors_import_halfseen_inside_a_function():
    sources = (path for package in PACKAGES.values() for path in package.rglob("*.py"))
    late = {path: lines for path in sources if (lines := late_imports(path))}
    assert PACKAGES["core"] / "_base/door.py" in late
    assert {p: late[p] for p in late if not any(map(p.is_relative_to, MAY_IMPORT_LATE))} == {}


def answers(graph):
    pairs = list(permutations(graph.names, 2))
    effects = [graph.effect(*pair).table.to_csv() for pair in pairs if graph.kind == "cpdag"]
    return graph.marks.tolist(), graph.edges.to_csv(), [graph.explain(*p) for p in pairs], effects


def curved():
    """A common cause with curved effects, whose estimate has curvature and shrinkage."""
    a, *noise = np.random.default_rng(0).standard_normal((4, 500))
    b, c = a + a**2 + noise[0] / 2, a + a**2 + noise[1] / 2
    frame = pd.DataFrame({"a": a, "b": b, "c": c, "d": c + noise[2]})
    estimate = hs.correlate(frame, jobs=1)
    assert estimate.curvature
    assert estimate.shrinkage
    return estimate


def ring():
    """Four variables in a ring, where a search must force a collider."""
    ahead = np.roll(np.eye(4), 1, axis=1)
    estimate = hs.Estimate.from_matrix(np.linalg.inv(np.eye(4) - 0.4 * (ahead + ahead.T)), 2000)
    assert hs.discover(estimate, search="pc").forced
    return estimate


@pytest.mark.parametrize("search", ["order", "pc", "fci"])
@pytest.mark.parametrize("make", [curved, ring])
def test_diagnostics_change_no_answer(make, search):
    estimate = make()
    bare = replace(estimate, diagnostics={})
    graph = hs.discover(estimate, search=search, jobs=1)
    expected = answers(graph)
    assert answers(hs.discover(bare, search=search, jobs=1)) == expected
    assert answers(replace(graph, diagnostics={}, estimate=bare)) == expected
