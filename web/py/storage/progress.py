"""Stars won in challenges."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import count

from .entries import PROGRESS, Stars
from .json_store import JsonStore


def stars(store: JsonStore) -> Stars:
    return store.read(PROGRESS) or {}


def daily_key(day: int) -> str:
    return f"daily.{day}"


def streak(won: Stars, today: int) -> int:
    """Days in a row whose challenge was won. Today's is not missed until the day is over."""
    last = today if daily_key(today) in won else today - 1
    return next(days for days in count() if daily_key(last - days) not in won)


def award(store: JsonStore, won: Mapping[str, int]) -> None:
    """Stars are never taken away."""
    best = stars(store)
    if better := {name: each for name, each in won.items() if each > best.get(name, 0)}:
        store.write(PROGRESS, best | better)
