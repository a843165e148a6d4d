"""Keeps one client up to date. This is the only place where a view is sent to one."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ..changes import changes
from ..journal import Journal
from ..lobby import Lobby
from ..messages import LobbyUpdate, NewEvent, NewTerms, Reply, Time
from ..referee import Referee
from .live_match import LiveMatch

CATCH_UP = 40  # one who is more events behind skips to the present


class Feed:
    def __init__(self, key: str, seen: int, head: str) -> None:
        """Start after the `seen` events that the client has, whose chain ends in `head`."""
        self._key = key
        self._seen, self._head = seen, head
        self._view: dict[str, Any] | None = None
        self._lobby: LobbyUpdate | None = None
        self._since: int | None = None

    def messages(
        self, lobby: Lobby, known: tuple[str, ...], live: LiveMatch | None, now: int
    ) -> Iterator[Reply]:
        """`known` has the newer actions that every device at the table can replay."""
        if LobbyUpdate(lobby, known) != self._lobby:
            self._lobby = LobbyUpdate(lobby.copy(), known)
            yield self._lobby
        if live:
            if live.slow and self.behind(live.journal):
                self.resend_time()  # a device counts from each event unless it is told otherwise
            yield from self.all_of(live.referee)
            if live.since != self._since:
                self._since = live.since
                yield Time(live.time_used(now))

    def all_of(self, referee: Referee) -> Iterator[Reply]:
        """What the client lacks of this match, from its terms on if it follows another."""
        if not self._follows(referee.journal):
            self._seen, self._view, self._since = 0, None, None
            yield NewTerms(referee.journal.terms)
        yield from self._events(referee)

    def rest_of(self, referee: Referee) -> Iterator[Reply]:
        """What the client lacks of this match, if it is the one that it last heard of."""
        if self.behind(referee.journal):
            yield from self._events(referee)

    def behind(self, journal: Journal) -> bool:
        return self._follows(journal) and self._seen < len(journal.events)

    def resend_time(self) -> None:
        self._since = None

    def _follows(self, journal: Journal) -> bool:
        return journal.heads[self._seen : self._seen + 1] == [self._head]

    def _events(self, referee: Referee) -> Iterator[Reply]:
        journal = referee.journal
        keys, count = journal.terms.keys, len(journal.events)
        seat = keys.index(self._key) if self._key in keys else None
        newcomer = seat is None and not self._seen
        skipping = newcomer or count - self._seen > CATCH_UP
        first_shown = count - 1 - journal.ended if skipping else 0
        for number in range(self._seen, count):
            differences = []
            for view in referee.views(number, seat) if number >= first_shown else ():
                plain = view.plain()
                differences.append(changes(self._view, plain))
                self._view = plain
            can_undo = number == count - 1 and referee.take_back(seat) is not None
            yield NewEvent(number, journal.events[number], differences, can_undo)
        self._seen, self._head = count, journal.heads[-1]
