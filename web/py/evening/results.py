"""Taking results from Joodi's tables and from the score pad."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from ..storage import entries
from ..storage.json_store import JsonStore
from ..storage.library import Library
from ..storage.scorecards import evening_of
from .changes import decide, fix, strike
from .evening import DRAWN, ELSEWHERE, PAD, Evening, Meeting


class Source(NamedTuple):
    """What a match's table or pad says."""

    winner: int | None  # as a meeting's
    scores: list[float]  # by side


def source_of(meeting: Meeting, store: JsonStore, library: Library) -> Source | None:
    """None if it was deleted, or was played with neither."""
    if meeting.place == PAD:
        card = store.read(entries.PAD.at(meeting.key))
        return card and Source(_side(card.winners) if card.over else None, list(card.totals))
    saved = None if meeting.place == ELSEWHERE else library.find(meeting.key)
    if saved is None:
        return None
    return Source(_side(saved.winners) if saved.turn is None else None, saved.scores[:2])


def _side(seats: Iterable[int]) -> int:
    sides = {seat % 2 for seat in seats}
    return sides.pop() if len(sides) == 1 else DRAWN


def follow(evening: Evening, store: JsonStore, library: Library) -> Evening:
    """A match that was deleted keeps its result. If it had none, it is due again."""
    for meeting in (each for each in evening.meetings if not each.by_hand):
        key, source = meeting.key, source_of(meeting, store, library)
        if source is None:
            # An old backup may bring the match back unfinished.
            evening = strike(evening, key) if meeting.winner is None else fix(evening, key)
        elif source.winner == meeting.winner or (evening.over and source.winner is None):
            continue
        elif meeting.winner is not None and evening_of(store, key) != evening.key:
            evening = fix(evening, key)  # a backup's copy: the match here went another way
        else:
            evening = decide(evening, key, source.winner, by_hand=False)
    return evening
