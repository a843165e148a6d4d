"""How a match at a venue's table came out, for whatever counts it: standings, a cup, ratings."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from joodi.match import Player
from joodi.online.journal import END
from joodi.online.server.outcome import EventLogged, TableChanged, TableEvent

from .arranged import ArrangedState
from .state import CafeState


class MatchResult(NamedTuple):
    players: list[str]  # by seat, the lasting key; blank for a bot, or for someone erased
    record: str  # without names. Blank if an arranged table closed with no result
    winners: list[int]
    left: list[int]  # seats that a bot had at the end; with no record, those who never came


def result_in(table: CafeState, events: list[TableEvent], was_closed: bool) -> MatchResult | None:
    """The result that these events, the table's latest, have brought."""
    match = table.live.referee.match if table.live else None
    ended = any(isinstance(each, EventLogged) and each.event.kind == END for each in events)
    if ended and table.live and match and match.result:
        players = [table.players.get(key, "") for key in table.live.journal.terms.keys]
        nameless = replace(match.record, players=[Player("", p.bot) for p in match.record.players])
        winners, left = list(match.result.winners), list(match.steps[-1].left)
        return MatchResult(players, nameless.dumps(), winners, left)
    closed = table.closed and not was_closed and any(isinstance(e, TableChanged) for e in events)
    if closed and isinstance(table, ArrangedState) and not (match and match.result):
        missing = [seat for seat in range(len(table.reserved)) if seat not in table.came]
        return MatchResult([each.player for each in table.reserved], "", [], missing)
    return None
