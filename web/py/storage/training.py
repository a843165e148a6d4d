"""Adding to people's reports, mistakes and puzzle ratings: after a review, or from a backup."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import TypeVar

from .coaching import MatchMistakes, Mistake, PuzzleRating, Report
from .entries import MISTAKES, RATINGS, REPORTS
from .entry import Entry
from .json_store import JsonStore
from .person import name_key

T = TypeVar("T")
Named = TypeVar("Named", Report, Mistake, PuzzleRating)
REPORTS_KEPT = 1000  # the latest ones


def add_reports(store: JsonStore, theirs: Iterable[Report], replace: bool = False) -> None:
    """A person has one report of a match. Without `replace`, the one that is here stands."""
    ours = store.read(REPORTS) or []
    listed = [*ours, *theirs] if replace else [*theirs, *ours]
    unique = {(each.match, name_key(each.name)): each for each in listed}
    in_order = sorted(unique.values(), key=lambda each: (each.at, each.match, each.name))
    _write(store, REPORTS, in_order[-REPORTS_KEPT:])


def add_ratings(store: JsonStore, theirs: Iterable[PuzzleRating]) -> None:
    _write(store, RATINGS, _most_tried([*(store.read(RATINGS) or []), *theirs]))


def add_mistakes(store: JsonStore, entry: Entry[MatchMistakes], theirs: MatchMistakes) -> None:
    """Of two copies of a mistake, the one that was answered last stands."""
    if (ours := store.read(entry)) is None:
        store.write(entry, theirs)
    elif ours.code == theirs.code:
        merged = {each.checksum: each for each in ours.mistakes}
        for each in theirs.mistakes:
            if each.checksum not in merged or each.answered > merged[each.checksum].answered:
                merged[each.checksum] = each
        if list(merged.values()) != ours.mistakes:
            store.write(entry, ours._replace(mistakes=list(merged.values())))


def reassign(store: JsonStore, keys: Collection[str], name: str | None) -> None:
    """Give `name` all that is stored under these names' keys. None deletes it."""

    def passed_on(listed: list[Named]) -> list[Named]:
        if name is None:
            return [each for each in listed if name_key(each.name) not in keys]
        return [
            each._replace(name=name) if name_key(each.name) in keys else each for each in listed
        ]

    _write(store, REPORTS, passed_on(store.read(REPORTS) or []))
    _write(store, RATINGS, _most_tried(passed_on(store.read(RATINGS) or [])))
    for entry in store.entries(MISTAKES):
        if (ours := store.read(entry)) and (left := passed_on(ours.mistakes)) != ours.mistakes:
            if left:
                store.write(entry, ours._replace(mistakes=left))
            else:
                store.remove(entry.key)


def _most_tried(ratings: list[PuzzleRating]) -> list[PuzzleRating]:
    """One for each person and game."""
    kept: dict[tuple[str, str], PuzzleRating] = {}
    for each in ratings:
        key = name_key(each.name), each.game
        if key not in kept or each.tried > kept[key].tried:
            kept[key] = each
    return list(kept.values())


def _write(store: JsonStore, entry: Entry[list[T]], listed: list[T]) -> None:
    if listed != (store.read(entry) or []):
        store.write(entry, listed)
