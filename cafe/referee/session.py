"""One device at a café's table, and what it has yet to be told."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from typing import Self

from joodi.online.cafe import messages as c
from joodi.online.messages import Denied, Reply
from joodi.online.server.session import Session
from joodi.online.server.state import TableState

from .state import CafeState


class CafeSession(Session):
    def __init__(self, key: str, player: str, hello: c.CafeHello) -> None:
        super().__init__(key, hello)
        self.player = player
        self._joining = hello.name if hello.joining else None  # until let in, so that leaving holds
        self._held = frozenset(hello.held)
        self._heard, self._greeted = hello.heard, False
        self._status: c.Status | None = None

    def copy(self) -> Self:
        """To go back to, if what follows cannot be stored and so is never sent."""
        twin = copy(self)
        twin._feed = copy(self._feed)
        return twin

    def resend_times(self) -> None:
        self._feed.resend_time()
        self._status = None

    def ask_admission(self, table: TableState) -> str:
        assert isinstance(table, CafeState)
        if (reason := table.come(self.key, self.player, self._joining)) in ("", "removed"):
            self._joining = None
        return reason

    def updates(self, table: TableState, now: int) -> Iterator[Reply]:
        assert isinstance(table, CafeState)
        reason = self.ask_admission(table)
        for referee in table.owed(self.key):
            if referee.journal.id not in self._held:
                self._held |= {referee.journal.id}
                yield from self._feed.all_of(referee)
        if reason and self.key in table.lobby.people:  # the table is closed
            yield from self._missed_talk(table)
        if reason and reason != self._denied_reason:
            yield Denied(reason)
        self._denied_reason = reason
        if reason:
            return
        if (status := self._new_status(table, now)) != self._status:
            self._status = status
            yield status
        yield from self._feed.messages(table.lobby, (), table.live, now)
        yield from self._missed_talk(table)

    def _missed_talk(self, table: CafeState) -> Iterator[Reply]:
        if table.talk and table.talk[-1].number != self._heard:
            for said in table.talk:
                if said.number > self._heard and said.text and table.hears(self.key, said.key):
                    yield c.Talk(said.number, said.key, said.text, said.typed, not self._greeted)
            self._heard = table.talk[-1].number
        self._greeted = True

    def _new_status(self, table: CafeState, now: int) -> c.Status:
        remedies = [table.remedies(self.key, seat) for seat in range(len(table.lobby.seats))]
        return c.Status(
            table.owner,
            table.number,
            table.commitment,
            () if table.live else tuple(table.absent),
            table.may_start(self.key),
            tuple(each.replace_at for each in remedies),
            tuple(each.claim_at for each in remedies),
            now,
            table.callers,
        )
