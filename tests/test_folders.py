"""Tests, benchmarks and datagen share code only through `support`."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
OUTSIDE = {"tests", "bench", "datagen", "support"}
IMPORTERS = ("import_module", "run_module", "importorskip")
MAY_IMPORT = {
    "web/py": set(),
    "tools": set(),
    "cafe": set(),
    "support": {"support"},
    "datagen": {"datagen", "support"},
    "bench": {"bench", "datagen", "support"},  # bench keeps other names for datagen's commands
    "tests": {"tests", "support"},
}


def imported(source):
    """The top-level packages that it imports anywhere, by a statement or by a written name."""
    names = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and not node.level:
            names.append(node.module)
        elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(IMPORTERS):
            texts = [n.value for n in ast.walk(node.args[0]) if isinstance(n, ast.Constant)]
            names += map(str, texts[:1])
    return {name.partition(".")[0] for name in names}


@pytest.mark.parametrize(
    "source",
    [
        "import tests.playouts",
        "from tests import cases",
        "def later():\n    from tests.cases import case",
        "import_module('tests.cases')",
        "importlib.import_module(f'tests.engines.{game}')",
    ],
)
def test_each_way_to_import_is_seen(source):
    assert imported(source) == {"tests"}


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_a_folder_imports_only_what_it_may(folder):
    forbidden = OUTSIDE - MAY_IMPORT[folder]
    found = {
        path: imported(path.read_bytes()) & forbidden for path in ROOT.glob(f"{folder}/**/*.py")
    }
    assert found
    assert {path: names for path, names in found.items() if names} == {}
