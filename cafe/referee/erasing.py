"""Takes a player out of a table's log. Their moves stay, under a key that leads to nobody."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace

from joodi.match import Player
from joodi.online.server.outcome import MatchOpened, TableChanged, TableEvent, TalkKept

from .state import CafeState


def dismiss(table: CafeState, key: str, now: int) -> None:
    """Leaving in mid-match loses it, as it does with a goodbye."""
    table.forfeit(key, now)
    table.let_go(key, False, now)
    table.filed = [each for each in table.filed if each != key]
    for finished in table.finished:
        finished.unheard[:] = [each for each in finished.unheard if each != key]


def without(keys: Collection[str], events: Iterable[TableEvent]) -> list[TableEvent]:
    """The log of a table that has dismissed these keys, without their names and talk."""
    events = list(events)
    last = next(each for each in reversed(events) if isinstance(each, TableChanged))
    kept: list[TableEvent] = []
    for event in events:
        if isinstance(event, MatchOpened):
            seats = zip(event.terms.keys, event.terms.players)
            players = [Player() if each in keys else player for each, player in seats]
            kept.append(replace(event, terms=event.terms._replace(players=players)))
        elif isinstance(event, TalkKept):
            # Its number stays taken, or a device that has heard it would miss the next.
            kept.append(TalkKept(event.number, event.key, "") if event.key in keys else event)
        elif not isinstance(event, TableChanged):
            kept.append(event)
    return [*kept, last]
