"""Where a match's deals and rolls come from."""

from __future__ import annotations

from typing import Protocol

from ..journal import BEGIN, COMMIT, END, LOTS, Event
from ..messages import Commit, Reveal
from ..referee import Referee, seed_from_shares


class ChanceSource(Protocol):
    def receive(self, referee: Referee, seat: int, message: Commit | Reveal) -> bool:
        """Take a seat's contribution. Returns whether it was kept."""

    def next_event(self, referee: Referee) -> Event | None:
        """The `commit`, `begin` or `lots` event that is due, or None while it must wait."""

    def end(self, referee: Referee) -> Event:
        """The `end` event, with the secrets that everybody is then shown."""

    def seed(self, referee: Referee, event: Event) -> str:
        """For a `begin` or `lots` event. Clients need the same function for their replay."""


class SharePerDraw:
    """Each person gives a fresh share for the deal, or for each roll, so all must be present."""

    def __init__(self) -> None:
        self._stage: object = None
        # By seat, for the event that is due. Players send them again after a reconnection.
        self._commitments: dict[int, str] = {}
        self._shares: dict[int, str] = {}

    def receive(self, referee: Referee, seat: int, message: Commit | Reveal) -> bool:
        self._forget_spent(referee)
        match, events = referee.match, referee.journal.events
        if isinstance(message, Commit):
            if events:
                return False
        elif (match.chance if match else events) and referee.opens(seat, message.share):
            self._shares[seat] = message.share
        else:
            return False
        self._commitments[seat] = message.commitment
        return True

    def next_event(self, referee: Referee) -> Event | None:
        self._forget_spent(referee)
        shares, commitments = _of_all(referee, self._shares), _of_all(referee, self._commitments)
        if not referee.journal.events:
            return Event(COMMIT, commitments=commitments) if commitments else None
        if referee.match:
            return Event(LOTS, shares=shares, commitments=commitments) if shares else None
        if referee.rules.hidden:
            if not shares:
                return None
            referee.dealt = shares
        return Event(BEGIN)

    def end(self, referee: Referee) -> Event:
        return Event(END, shares=referee.dealt)

    def seed(self, referee: Referee, event: Event) -> str:
        return seed_from_shares(referee, event)

    def _forget_spent(self, referee: Referee) -> None:
        stage = bool(referee.journal.events), bool(referee.match), referee.journal.draws
        if stage != self._stage:
            self._stage, self._commitments, self._shares = stage, {}, {}


def _of_all(referee: Referee, sent: dict[int, str]) -> tuple[str, ...]:
    """One value for each seat, blank for a bot's. Empty until every person has sent theirs."""
    due = referee.contributors
    if any(seat not in sent for seat in due):
        return ()
    return tuple(sent[seat] if seat in due else "" for seat in range(referee.rules.seats))
