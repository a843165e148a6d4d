"""Stars won in challenges, under `<game>.<level id>` and `daily.<day>`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ..engines.core.reading import check_dict, check_int
from .json_store import JsonStore

KEY = "progress"
MOST_STARS = 3


def check_stars(fields: dict[str, Any]) -> dict[str, int]:
    stars = check_dict(fields.get("stars"), "stars")
    return {name: check_int(count, 1, MOST_STARS, "stars") for name, count in stars.items()}


def stars(store: JsonStore) -> dict[str, int]:
    return store.read(KEY, check_stars) or {}


def award(store: JsonStore, won: Mapping[str, int]) -> None:
    """Stars are never taken away."""
    best = stars(store)
    if better := {name: count for name, count in won.items() if count > best.get(name, 0)}:
        store.write(KEY, {"stars": best | better})
