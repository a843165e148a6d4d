"""Stars won in challenges."""

from __future__ import annotations

from collections.abc import Mapping

from .entries import PROGRESS, Stars
from .json_store import JsonStore


def stars(store: JsonStore) -> Stars:
    return store.read(PROGRESS) or {}


def award(store: JsonStore, won: Mapping[str, int]) -> None:
    """Stars are never taken away."""
    best = stars(store)
    if better := {name: count for name, count in won.items() if count > best.get(name, 0)}:
        store.write(PROGRESS, best | better)
