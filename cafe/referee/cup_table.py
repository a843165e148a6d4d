"""A table of a cup. Others wait for its result, so it ends even if nobody asks."""

from __future__ import annotations

from joodi.competition.cup import LIVE_AWAY, SLOW_GRACE
from joodi.match.match import LEAVE

from .absence import Remedies
from .arranged import ArrangedServer, ArrangedState


class CupState(ArrangedState):
    listed_when_over = False

    def remedies(self, key: str, seat: int) -> Remedies:
        """Of two, nobody is replaced, or a bot could win the match for them."""
        found = super().remedies(key, seat)
        return found._replace(replace_at=None) if len(self.reserved) == 2 else found

    def _remove(self, key: str, now: int) -> None:
        self.forfeit(key, now)
        super()._remove(key, now)

    def advance(self, now: int) -> None:
        live = self.live
        waiting = any(key in self.workers for key in self.lobby.seats)
        if not (self.number or self.closed) and now >= self.start_by and waiting:
            # At a live table, having looked in earlier is not enough against someone who waits.
            late = [self.lobby.seats.index(key) for key in self.absent]
            self.came = [seat for seat in self.came if seat not in late]
        while live and (first := min(self._given_up_at(), default=None)) and first[0] <= now:
            if len(self.reserved) == 2:
                self.forfeit(live.journal.terms.keys[first[1]], now)
            else:
                live.stand_in(first[1], LEAVE, now)
        super().advance(now)

    def _given_up_at(self) -> list[tuple[int, int]]:
        """Times, each with the seat that is then waited for no longer."""
        live = self.live
        if not (live and (match := live.referee.match) and self.playing):
            return []
        keys, seats = live.journal.terms.keys, live.referee.contributors
        if self.slow:
            due = live.turn_since + 1_000 * (self.lobby.timer + SLOW_GRACE)
            return [(due, seat) for seat in seats if seat == match.turn]
        away = ((self.away_since.get(keys[seat]), seat) for seat in seats)
        return [(since + 1_000 * LIVE_AWAY, seat) for since, seat in away if since is not None]

    def deadlines(self, now: int) -> list[int]:
        own = [] if self.closed else [at for at, _ in self._given_up_at()]
        return sorted([*super().deadlines(now), *own])


class CupServer(ArrangedServer):
    state_class = CupState
