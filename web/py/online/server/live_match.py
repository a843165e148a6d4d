"""The server's side of one match: it writes the events and keeps the time."""

from __future__ import annotations

from collections.abc import Callable

from ...engines.core import IllegalAction
from ...match.match import ENDINGS, FLAG, STAND_IN_LEVEL
from ...match.record import MAX_MS, MAX_SEATS
from ..journal import BEGIN, MAX_EVENTS, STAND_IN, Event, Terms
from ..messages import Commit, Reveal
from ..referee import Referee
from .config import ServerConfig
from .outcome import EventLogged, ShareKept, TableEvent, TurnStartMoved

TIMER_LEVEL = 1  # a late player gains nothing by letting the computer move
READING_MS = 60_000  # how long the turn timer waits for someone who reads a round's score sheet
TIMER_STEP_MS = 750  # a waiting timer is set back before it has lost a whole second
SPARE_EVENTS = MAX_SEATS + 1  # a full journal still takes each seat's leaving, and the end


class LiveMatch:
    def __init__(
        self, config: ServerConfig, terms: Terms, since: int, emit: Callable[[TableEvent], None]
    ) -> None:
        self.chance = config.chance()
        self.referee = Referee(terms, config.crypto, self.chance.seed, config.wire.rules_version)
        self.journal = self.referee.journal
        self.since = since  # when the seat to act began to use time
        self.turn_since = since  # at a slow table, when the turn came to that seat
        self.reached = since  # when players could last reach the server
        self._config, self._emit = config, emit
        self.reading: dict[int, int] = {}  # by seat, when the timer stops waiting
        self.read_at: dict[int, int] = {}  # by seat, the number of events when it last waited

    # Writing events.

    def contribute(self, seat: int, message: Commit | Reveal, now: int) -> None:
        if self.chance.receive(self.referee, seat, message):
            self._emit(ShareKept(seat, message))
            self.advance(now)

    def act(self, event: Event, now: int) -> None:
        """Raises IllegalAction."""
        if self._full and event.action not in ENDINGS:
            raise IllegalAction("log_full")
        self._enter(event._replace(ms=self.elapsed(now)), now)
        self.advance(now)

    def stand_in(self, seat: int, action: str, now: int) -> None:
        """Act for a seat under the server's signature. Raises IllegalAction."""
        basis = len(self.journal.events)
        text = self.journal.signed_text(STAND_IN, seat, action, basis)
        signature = self._config.crypto.sign(self._config.seed, text).hex()
        self.act(Event(STAND_IN, seat, action, 0, basis, signature), now)

    def advance(self, now: int) -> None:
        """Write the events that need no decision: the deal, a roll, the end."""
        referee = self.referee
        while self._chance_due and (event := self.chance.next_event(referee)):
            self._enter(event, now)
        if referee.match and referee.match.result and not self.journal.ended:
            self._enter(self.chance.end(referee), now)

    @property
    def _chance_due(self) -> bool:
        match = self.referee.match
        return not match or bool(match.chance and not self._full)

    @property
    def _full(self) -> bool:
        return len(self.journal.events) >= MAX_EVENTS - SPARE_EVENTS

    def _enter(self, event: Event, now: int) -> None:
        self.apply(event, now)
        self._emit(EventLogged(event, now, self.referee.dealt if event.kind == BEGIN else ()))

    def apply(self, event: Event, at: int) -> None:
        """A new event, or a stored one. Raises IllegalAction."""
        match = self.referee.match
        before = match.steps[-1:] if match else []
        count = len(match.steps) if match else 0
        self.referee.enter(event)
        self.since = at
        if not match:
            self.turn_since = at
        elif self.slow:
            # The scores tell a new round that the same seat begins.
            rules, states = match.rules, [step.state for step in before + match.steps[count:]]
            if len({(rules.turn(each), *rules.scores(each)) for each in states}) > 1:
                self.turn_since = at

    # Clocks and the turn timer.

    @property
    def slow(self) -> bool:
        return self.journal.terms.timer != self.journal.terms.live_timer

    def time_used(self, now: int) -> int:
        """As devices show it. An offer, a meld or an undo does not begin a slow turn anew."""
        return min(max(0, now - self.turn_since), MAX_MS) if self.slow else self.elapsed(now)

    def elapsed(self, now: int) -> int:
        match = self.referee.match
        if match and match.steps[-1].clocks and not match.record.log:
            return 0  # clocks start with the first move
        return min(max(0, now - self.since), MAX_MS)

    @property
    def remote_deadline(self) -> int | None:
        """When the clock or turn timer runs out, if the person to act is on another device."""
        match, terms = self.referee.match, self.journal.terms
        if not match or (seat := match.turn) not in self.referee.contributors or seat is None:
            return None
        clocks = match.steps[-1].clocks
        if terms.keys[seat] == terms.host or not (clocks or terms.live_timer):
            return None
        return self.since + (clocks[seat] if clocks else 1_000 * terms.live_timer)

    def _proven_elapsed(self, now: int) -> int:
        """A remote player is late only if a move could have arrived until the deadline."""
        if self.remote_deadline is None:
            return self.elapsed(now)
        return min(self.elapsed(now), max(0, self.reached - self.since))

    def deadlines(self, now: int) -> list[int]:
        """When time alone may change something."""
        match, timer = self.referee.match, self.journal.terms.live_timer
        if not match or (seat := match.turn) is None:
            return []
        due = []
        if (clocks := match.steps[-1].clocks) and match.record.log:
            due.append(self.since + clocks[seat])
        if timer and not (match.chance or self._full or self.bot_due(now, answers=False)):
            due.append(self.since + 1_000 * timer)
        if self._waits_for_reader(now):
            due.append(self.since + TIMER_STEP_MS)
        return due

    def keep_time(self, now: int) -> None:
        if self._waits_for_reader(now) and now - self.since >= TIMER_STEP_MS:
            self._move_turn_start(now)
        match = self.referee.match
        if not match or match.turn is None or not (clocks := match.steps[-1].clocks):
            return
        if self._proven_elapsed(now) >= clocks[match.turn]:
            self.stand_in(match.turn, FLAG, now)

    def set_reading(self, seat: int, reading: bool, now: int) -> None:
        """A seat has opened a round's score sheet, or has closed it and sees the next hand."""
        if not reading:
            if self._waits_for_reader(now):
                self._move_turn_start(now)
            self.reading.pop(seat, None)
        elif self.read_at.get(seat) != len(self.journal.events):
            self.read_at[seat] = len(self.journal.events)
            self.reading[seat] = now + READING_MS

    def _waits_for_reader(self, now: int) -> bool:
        match = self.referee.match
        if not match or match.turn is None or match.steps[-1].clocks:
            return False
        return bool(self.journal.terms.live_timer) and now < self.reading.get(match.turn, 0)

    def pause(self, ms: int, now: int) -> None:
        """Give the time back, except to a player at the server's own device, who could move."""
        match, terms = self.referee.match, self.journal.terms
        if ms < 0 or not match or match.turn is None or terms.keys[match.turn] != terms.host:
            self._move_turn_start(min(self.since + ms, now))

    def _move_turn_start(self, since: int) -> None:
        if since != self.since:
            self.since = since
            self._emit(TurnStartMoved(since))

    def bot_due(self, now: int, answers: bool = True) -> tuple[int, int] | None:
        """The seat for which the computer must act, and at which level.

        With `answers`, a bot that has an offer to answer comes first, whoever's turn it is.
        """
        match = self.referee.match
        if not match or match.turn is None or match.chance or self._full:
            return None
        for seat in (match.rules.asked(match.state) if answers else None, match.turn):
            if seat is not None and seat not in self.referee.contributors:
                return seat, match.players[seat].bot or STAND_IN_LEVEL
        late = self.referee.late(match.turn, self._proven_elapsed(now))
        return (match.turn, TIMER_LEVEL) if late else None
