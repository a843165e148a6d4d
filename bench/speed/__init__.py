"""Speed and memory, each beside a peer or a baseline in the same run."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from statistics import median
from typing import Any

# The tests' helpers, which have no type annotations.
browser: Any = import_module("support.browser")
people: Any = import_module("support.person")
stores: Any = import_module("support.stores")


def report(what: str, ours: Sequence[float], peer: Sequence[float], unit: str, most: float) -> None:
    ratio = median(ours) / median(peer)
    print(
        f"{what}: {median(ours):,.0f} against {median(peer):,.0f} {unit}, {ratio:.2f}×; "
        f"target {most}×, {'met' if ratio <= most else 'missed'}",
        flush=True,
    )
