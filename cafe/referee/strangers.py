"""A table of strangers. Nobody watches or undoes, and nobody need ask to be rid of the absent."""

from __future__ import annotations

from typing import Any

from joodi.match.match import RESIGN
from joodi.online import messages as m
from joodi.online.cafe.strangers import AWAY_MS, MISSED_TURNS
from joodi.online.cafe.turns import has_moved, missed_turns, turn_ms
from joodi.online.journal import Terms
from joodi.online.lobby import Lobby
from joodi.online.server import ServerConfig
from joodi.online.server.live_match import LiveMatch
from joodi.online.server.table_server import Addressed

from .absence import Remedies
from .arranged import ArrangedServer, ArrangedState

LONGEST_TURN_MS = 600_000  # each action restarts the timer, and some can be repeated for ever
TOGETHER_MS = 10_000  # if all vanish within this, the fault is hardly theirs


class StrangersState(ArrangedState):
    open_to_watchers = False
    listed_when_over = False

    def __init__(self, config: ServerConfig, lobby: Lobby) -> None:
        super().__init__(config, lobby)
        self.muted: list[list[int]] = []  # each a seat, and one that it does not hear

    def new_match(self, terms: Terms, since: int) -> LiveMatch:
        live = super().new_match(terms, since)
        live.referee.allows_undo = False
        return live

    def remedies(self, key: str, seat: int) -> Remedies:
        return Remedies()

    def seat_of(self, player: str) -> int | None:
        return next((at for at, each in enumerate(self.reserved) if each.player == player), None)

    # Talk.

    def mute(self, seat: int, other: int, on: bool) -> None:
        self.muted = [each for each in self.muted if each != [seat, other]] + [[seat, other]] * on

    def hears(self, key: str, speaker: str) -> bool:
        seats = [self.seat_of(self.players.get(each, "")) for each in (key, speaker)]
        return seats not in self.muted

    # Leaving.

    @property
    def _remaining(self) -> dict[int, str]:
        """By seat, the keys of those who still play."""
        if not self.live or not self.playing or self.closed:
            return {}
        return {seat: self.live.journal.terms.keys[seat] for seat in self.live.referee.contributors}

    def call_off_unless_moved(self, seat: int) -> bool:
        """Returns whether it did."""
        if unmoved := bool(
            self.live and seat in self._remaining and not has_moved(self.live.journal, seat)
        ):
            self.call_off()
        return unmoved

    def withdraw(self, player: str) -> None:
        """For one who stopped looking just too late."""
        if (seat := self.seat_of(player)) is None or self.closed:
            return
        if self.number:
            self.call_off_unless_moved(seat)
        else:
            self.call_off()

    def forfeit(self, key: str, now: int) -> None:
        for seat in [seat for seat, each in self._remaining.items() if each == key]:
            if not self.call_off_unless_moved(seat):
                super().forfeit(key, now)

    def _remove(self, key: str, now: int) -> None:
        self.forfeit(key, now)
        super()._remove(key, now)

    def _hand_to_bot(self, seat: int, now: int) -> None:
        if not self.closed:
            super()._hand_to_bot(seat, now)

    def advance(self, now: int) -> None:
        if self.live:
            self.live.keep_time(now)
        while key := self._overdue(now):
            self.forfeit(key, now)
            if self._remaining:
                self._remove(key, now)
        if not self.closed:
            super().advance(now)

    def _overdue(self, now: int) -> str | None:
        """Someone who has stayed away, or who leaves it all to the timer."""
        live, remaining = self.live, self._remaining
        away = sorted((self.away_since[k], k) for k in remaining.values() if k in self.away_since)
        if not (live and live.referee.match and remaining):
            return None
        if away and now >= away[0][0] + AWAY_MS:
            if len(away) == len(self.reserved) and away[-1][0] - away[0][0] <= TOGETHER_MS:
                self.call_off()
                return None
            return away[0][1]
        seat, journal = live.referee.match.turn, live.journal
        if seat is None or seat not in remaining:
            return None
        late = live.elapsed(now) >= 1_000 * self.lobby.timer
        gone = late and (
            not has_moved(journal, seat) or missed_turns(journal, seat) + 1 >= MISSED_TURNS
        )
        return remaining[seat] if gone or turn_ms(journal, seat) > LONGEST_TURN_MS else None

    def deadlines(self, now: int) -> list[int]:
        away = (self.away_since.get(key) for key in self._remaining.values())
        return sorted([*super().deadlines(now), *(at + AWAY_MS for at in away if at is not None)])

    # Storing.

    def extra_fields(self) -> dict[str, Any]:
        return {**super().extra_fields(), "muted": list(self.muted)}

    def load_extra_fields(self, fields: dict[str, Any]) -> None:
        super().load_extra_fields(fields)
        self.muted = list(fields["muted"])


class StrangersServer(ArrangedServer):
    state_class = StrangersState
    table: StrangersState

    def _match_request(
        self, live: LiveMatch, sender: str, request: m.MatchRequest, now: int
    ) -> Addressed:
        resigns = isinstance(request, m.Act) and request.action == RESIGN
        if resigns and self.table.call_off_unless_moved(live.journal.terms.keys.index(sender)):
            return []
        return super()._match_request(live, sender, request, now)
