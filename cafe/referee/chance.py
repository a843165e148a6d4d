"""The café's source of chance. `joodi.online.cafe.chance` has the scheme."""

from __future__ import annotations

from joodi.online.cafe.chance import commitment_to, draw_seed
from joodi.online.fields import digest
from joodi.online.journal import BEGIN, COMMIT, END, LOTS, Event
from joodi.online.messages import Commit, Reveal
from joodi.online.referee import Referee


def cafe_share(secret: bytes, nonce: str) -> str:
    return digest("share", secret.hex(), nonce)


class SharesAhead:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._shares: dict[int, str] = {}  # by seat

    def receive(self, referee: Referee, seat: int, message: Commit | Reveal) -> bool:
        if referee.journal.events or not isinstance(message, Reveal):
            return False
        self._shares[seat] = message.share
        return True

    def next_event(self, referee: Referee) -> Event | None:
        journal, blank = referee.journal, ("",) * referee.rules.seats
        if referee.match:
            return Event(LOTS, shares=blank, commitments=blank)
        if journal.events:
            return Event(BEGIN)
        if any(seat not in self._shares for seat in referee.contributors):
            return None
        shares = enumerate(self._by_seat(referee))
        bound = tuple(share and journal.commitment(seat, 0, share) for seat, share in shares)
        return Event(COMMIT, action=commitment_to(self._own(referee)), commitments=bound)

    def end(self, referee: Referee) -> Event:
        return Event(END, action=self._own(referee), shares=self._by_seat(referee))

    def seed(self, referee: Referee, event: Event) -> str:
        return draw_seed(self._own(referee), self._shares.values(), referee, event)

    def _own(self, referee: Referee) -> str:
        return cafe_share(self._secret, referee.terms.nonce)

    def _by_seat(self, referee: Referee) -> tuple[str, ...]:
        return tuple(self._shares.get(seat, "") for seat in range(referee.rules.seats))
