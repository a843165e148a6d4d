"""No circle of imports, counting those inside functions and under TYPE_CHECKING."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def circle_in(*packages):
    """The modules of one circle, or nothing."""
    graph = grimp.build_graph(*packages, cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        return sorted(set(error.args[1]))
    return []


def test_no_module_imports_itself_by_way_of_others():
    assert circle_in("joodi", "joodi_tools") == []


@pytest.mark.parametrize(
    ("back", "found"),
    [
        ("from . import first", True),
        ("def later():\n    from . import first", True),
        ("from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from .first import X", True),
        ("import json", False),
    ],
    ids=["at the top", "in a function", "under TYPE_CHECKING", "no circle"],
)
def test_a_circle_is_seen_wherever_its_import_stands(back, found, tmp_path, monkeypatch):
    sources = {"__init__": "", "first": "from . import second", "second": "from . import third"}
    (tmp_path / "toy").mkdir()
    for name, source in {**sources, "third": back}.items():
        (tmp_path / "toy" / f"{name}.py").write_text(source)
    monkeypatch.syspath_prepend(tmp_path)
    assert circle_in("toy") == (["toy.first", "toy.second", "toy.third"] if found else [])
