"""The score pads and the evenings on this device. `kind` is the entry `PAD` or `EVENING`."""

from __future__ import annotations

import time

from .entries import EVENING
from .entry import Entry
from .json_store import JsonStore
from .scorecard import MAX_EDITS, Scorecard


def listed(store: JsonStore, kind: Entry[Scorecard], over: bool) -> list[Scorecard]:
    """The latest to begin first."""
    found = _containing(store, kind, f'"over":{str(over).lower()}')
    return sorted(found, key=lambda card: -card.edits[0])


def evening_of(store: JsonStore, key: str) -> str:
    """The key of the evening that this match or pad is played for, or blank."""
    return next((card.key for card in _containing(store, EVENING, f'"{key}"]')), "")


def _containing(store: JsonStore, kind: Entry[Scorecard], part: str) -> list[Scorecard]:
    """Checking hundreds would slow the menu, so their text is searched first."""
    entries = (each for each in store.entries(kind) if part in (store.text(each.key) or ""))
    return list(filter(None, map(store.read, entries)))


def keep(store: JsonStore, kind: Entry[Scorecard], card: Scorecard, edited: bool = True) -> None:
    before = store.read(kind.at(card.key))
    edits = before.edits if before else ()
    if edited or not edits:
        now = max([int(time.time() * 1000), *(last + 1 for last in edits[-1:])])
        edits = (*edits[:1], *edits[1:][2 - MAX_EDITS :], now)
    store.write(kind.at(card.key), card._replace(edits=edits))


def restore(
    store: JsonStore, entry: Entry[Scorecard], theirs: Scorecard
) -> tuple[Entry[Scorecard], bool]:
    """Take a later state, but never an earlier one. Gives its entry, and whether it was taken.

    If both have changed since they were one, theirs is kept as a copy.
    """
    ours = store.read(entry)
    if ours and theirs.edits[-1] in ours.edits:
        return entry, False
    if ours and ours.edits[-1] not in theirs.edits:
        return restore(store, entry.at(f"{entry.name}-2"), theirs)
    store.write(entry, theirs)
    return entry, True
