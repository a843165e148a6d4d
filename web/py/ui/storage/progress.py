"""Stars won in challenges, under `<game>.<level id>` and `daily.<day>`."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from ...engines.core.reading import mapping, whole
from .shelf import Shelf

KEY = "progress"
MOST_STARS = 3


def check_stars(fields: dict[str, Any]) -> dict[str, int]:
    stars = mapping(fields.get("stars"), "stars")
    return {name: whole(count, 1, MOST_STARS, "stars") for name, count in stars.items()}


def stars(shelf: Shelf) -> dict[str, int]:
    return shelf.read(KEY, check_stars) or {}


def award(shelf: Shelf, won: Mapping[str, int]) -> None:
    """Stars are never taken away."""
    best = stars(shelf)
    if better := {name: count for name, count in won.items() if count > best.get(name, 0)}:
        shelf.write(KEY, {"stars": best | better})
