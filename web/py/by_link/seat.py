"""One device's seat in a match by link: its secret, and all that it may add to the match."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, replace
from hashlib import blake2s

from ..engines.core import IllegalAction, Options, RecordError
from ..match import Match, Player
from ..match.match import RESIGN
from ..match.names import distinct_name
from ..match.undo import undo_point
from .chain import reveal
from .shared import SEAL_SIZE, SharedMatch, uses_chains

SECRET_SIZE = 32  # bytes
# Nobody can see the other's clock, or the other's real dice.
FIXED_OPTIONS: Options = {"clock": "none", "dice": "rolled"}


@dataclass
class Seat:
    number: int
    secret: bytes
    shared: SharedMatch

    @classmethod
    def invite(
        cls,
        name: str,
        game: str,
        seats: int | None = None,
        options: Options | None = None,
        position: str | None = None,
        number: int = 0,
    ) -> Seat:
        """Start a match, in seat `number`. Raises RecordError for a bad set-up."""
        fixed = {key: FIXED_OPTIONS.get(key, value) for key, value in (options or {}).items()}
        match = Match.new(game, seats, options=fixed, position=position)
        if match.rules.solo:
            raise RecordError("bad_option", option="variant")
        if not match.rules.hidden:
            match = Match(replace(match.record, seed="", handed=uses_chains(match.rules)))
        if match.result:
            raise RecordError("already_over")
        return cls._take(SharedMatch(match, number), number, name)

    @classmethod
    def join(cls, name: str, shared: SharedMatch) -> Seat:
        """Take the free seat that the link is for."""
        number = shared.awaited
        if number is None or number not in shared.free:
            raise RecordError("no_free_seat")
        return cls._take(shared, number, name)

    @classmethod
    def _take(cls, shared: SharedMatch, number: int, name: str) -> Seat:
        if not name:
            raise RecordError("no_name")
        players = shared.match.record.players
        players[number] = Player(distinct_name(name, (each.name for each in players)))
        seat = cls(number, os.urandom(SECRET_SIZE), shared)
        if uses_chains(shared.match.rules):
            shared.chains[number] = reveal(seat.secret, 0)
        seat._sign_off()
        return seat

    # Questions.

    @property
    def match(self) -> Match:
        return self.shared.match

    @property
    def holds_turn(self) -> bool:
        """Whether play goes on at this device: by its player, or by a bot for one who resigned."""
        return self.shared.awaited == self.number

    @property
    def must_send(self) -> bool:
        """Whether the others need a link from this device."""
        return self.shared.sender == self.number and not self.holds_turn

    @property
    def can_resign(self) -> bool:
        """With more than two seats play goes on, so a resignation must wait for its turn."""
        match = self.match
        if match.result or self.number in match.steps[-1].left:
            return False
        return not self.shared.free if match.seats == 2 else match.turn == self.number

    @property
    def can_undo(self) -> bool:
        """Only within a turn: once a link is shown, it may have been sent."""
        match = self.match
        within = match.rules.hidden and match.turn == self.number
        return within and undo_point(match, [self.number]) is not None

    def seal_of(self, match: Match) -> bytes:
        """By this a device knows its own actions in a link, even those that it has not stored."""
        record, upto = match.record, 0
        for at, entry in enumerate(record.log, 1):
            if entry.seat == self.number:
                upto = at
                if entry.action == RESIGN:
                    break  # from here on, other devices play this seat
        log = [(seat, action) for seat, action, _ in record.log[:upto]]
        own = json.dumps([record.id, self.number, record.players[self.number].name, log])
        return blake2s(own.encode(), key=self.secret, digest_size=SEAL_SIZE).digest()

    # Changes.

    def play(self, action: str, seat: int | None = None) -> None:
        """`seat` may name one whose player resigned. Raises IllegalAction, and changes nothing."""
        match, seat = self.match, self.number if seat is None else seat
        if match.result:
            raise IllegalAction("match_over")
        if seat in match.steps[-1].left:
            allowed = self.holds_turn and seat == match.turn
        else:
            allowed = seat == self.number and (action != RESIGN or self.can_resign)
        if not allowed:
            raise IllegalAction("not_your_turn")
        match.play(action, seat)
        self._sign_off()

    def undo(self) -> None:
        if self.can_undo:
            self.match.rewind(len(self.match.steps) - 2)
            self._sign_off()

    def accept(self, shared: SharedMatch) -> None:
        """Go on from a link that `judge` has passed."""
        self.shared = shared
        if self.holds_turn:
            self._sign_off()

    def _sign_off(self) -> None:
        """Make this device the sender. Its next value is given only once that draw is due."""
        shared = self.shared
        if shared.match.chance and not shared.free:
            due = shared.draws + 1
            shared.chains[self.number] = reveal(self.secret, due)
            if all(chain.number == due for chain in shared.chains.values()):
                shared.draw()
        shared.sender = self.number
        shared.seals[self.number] = self.seal_of(shared.match)
