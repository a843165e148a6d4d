"""One connected device, from its `Hello` on, and what it has yet to be told."""

from __future__ import annotations

from collections.abc import Iterator

from ..messages import Denied, Hello, Presence, Reply
from .feed import Feed
from .state import TableState

PHRASE_GAP_MS = 1_000


class Session:
    def __init__(self, key: str, hello: Hello) -> None:
        self.key, self.hello = key, hello
        self.listening = True
        self._feed = Feed(key, hello.seen, hello.head)
        self._denied_reason = ""  # as last sent
        self._lagging = False
        self._next_phrase = 0

    def set_presence(self, presence: Presence) -> None:
        if self._lagging and not presence.lagging:
            self._feed.resend_time()
        self.listening, self._lagging = presence.listening, presence.lagging

    def may_speak(self, now: int) -> bool:
        """True at most once a second."""
        if 0 < self._next_phrase - now <= PHRASE_GAP_MS:
            return False
        self._next_phrase = now + PHRASE_GAP_MS
        return True

    def ask_admission(self, table: TableState) -> str:
        """Blank if the person is in, else why not. Asked again at every change."""
        if not (reason := table.admit(self.key, self.hello.name)):
            table.knows[self.key] = list(self.hello.knows)
        return reason

    def updates(self, table: TableState, now: int) -> Iterator[Reply]:
        feed, live, reason = self._feed, table.live, self.ask_admission(table)
        if table.informs(self.key):
            for finished in table.finished:
                yield from feed.rest_of(finished.referee)
            if reason and live:
                if table.playing and not table.closed and self.key in live.journal.terms.keys:
                    return  # one who left in mid-match hears the rest when it is over
                yield from feed.rest_of(live.referee)
        if reason and reason != self._denied_reason:
            yield Denied(reason)
        self._denied_reason = reason
        if not reason:
            yield from feed.messages(table.lobby, table.known, live, now)

    def note_delivered(self, table: TableState) -> None:
        """Stop keeping what this device has stored."""
        if self._denied_reason and self.key in table.untold:
            table.untold.remove(self.key)
        for referee, unheard in table.finished:
            if self.key in unheard and not self._feed.behind(referee.journal):
                unheard.remove(self.key)
