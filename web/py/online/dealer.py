"""The host's side of one match: it gathers shares, keeps the time and writes the events."""

from __future__ import annotations

from ..engines.core import IllegalAction
from ..match.match import FLAG, LEAVE, RESIGN, STAND_IN_LEVEL
from ..match.record import MAX_MS, MAX_SEATS
from .journal import BEGIN, COMMIT, END, LOTS, MAX_EVENTS, STAND_IN, Event
from .ports import Ports
from .referee import Referee

TIMER_LEVEL = 1  # a late player gains nothing by letting the computer move
READING_MS = 60_000  # how long the turn timer waits for someone who reads a round's score sheet
TIMER_STEP_MS = 750  # a waiting timer is set back before it has lost a whole second
SPARE_EVENTS = MAX_SEATS + 1  # a full journal still takes each seat's leaving, and the end


class Dealer:
    def __init__(self, referee: Referee, ports: Ports, seed: bytes, since: int) -> None:
        self.referee = referee
        self.journal = referee.journal
        self.since = since  # when the last event happened
        self.reached = since  # when the host's network was last known to work
        self._ports, self._seed = ports, seed
        self._reading: dict[int, int] = {}  # by seat, when the timer stops waiting
        self._read_at: dict[int, int] = {}  # by seat, the number of events when it last waited
        # A reload loses these, and the players then send the same again.
        self._commitments: dict[int, str] = {}
        self._shares: dict[int, str] = {}

    @property
    def elapsed(self) -> int:
        match = self.referee.match
        if match and match.steps[-1].clocks and not match.record.log:
            return 0  # clocks start with the first move
        return min(max(0, self._ports.now() - self.since), MAX_MS)

    @property
    def guest_deadline(self) -> int | None:
        """When the clock or turn timer of the guest who is to act runs out."""
        match, terms = self.referee.match, self.journal.terms
        if not match or (seat := match.turn) not in self.referee.contributors or seat is None:
            return None
        clocks = match.steps[-1].clocks
        if terms.keys[seat] == terms.host or not (clocks or terms.timer):
            return None
        return self.since + (clocks[seat] if clocks else 1_000 * terms.timer)

    @property
    def _proven_elapsed(self) -> int:
        """A guest is late only if a move could have reached the host until the deadline."""
        if self.guest_deadline is None:
            return self.elapsed
        return min(self.elapsed, max(0, self.reached - self.since))

    @property
    def _full(self) -> bool:
        return len(self.journal.events) >= MAX_EVENTS - SPARE_EVENTS

    def commit(self, seat: int, commitment: str) -> None:
        if not self.journal.events:
            self._commitments[seat] = commitment
            self._advance()

    def reveal(self, seat: int, share: str, commitment: str) -> None:
        """Take a seat's share of this deal or roll, with its commitment for the next."""
        match = self.referee.match
        due = match.chance if match else self.journal.events
        if due and self.referee.opens(seat, share):
            self._shares[seat], self._commitments[seat] = share, commitment
            self._advance()

    def act(self, event: Event) -> None:
        if self._full and event.action not in (RESIGN, LEAVE, FLAG):
            raise IllegalAction("log_full")
        self._enter(event._replace(ms=self.elapsed))
        self._advance()

    def stand_in(self, seat: int, action: str) -> None:
        basis = len(self.journal.events)
        text = self.journal.signed_text(STAND_IN, seat, action, basis)
        signature = self._ports.crypto.sign(self._seed, text).hex()
        self.act(Event(STAND_IN, seat, action, 0, basis, signature))

    def bot_due(self, answers: bool = True) -> tuple[int, int] | None:
        """The seat for which the computer must act, and at which level.

        With `answers`, a bot that has an offer to answer comes first, whoever's turn it is.
        """
        match = self.referee.match
        if not match or match.turn is None or match.chance or self._full:
            return None
        for seat in (match.rules.asked(match.state) if answers else None, match.turn):
            if seat is not None and seat not in self.referee.contributors:
                return seat, match.players[seat].bot or STAND_IN_LEVEL
        late = self.referee.late(match.turn, self._proven_elapsed)
        return (match.turn, TIMER_LEVEL) if late else None

    def watch_flag(self) -> None:
        match = self.referee.match
        if not match or match.turn is None or not (clocks := match.steps[-1].clocks):
            return
        if self._proven_elapsed >= clocks[match.turn]:
            self.stand_in(match.turn, FLAG)

    def set_reading(self, seat: int, reading: bool) -> None:
        """A seat has opened a round's score sheet, or has closed it and sees the next hand."""
        if not reading:
            self.wait_for_reader(0)
            self._reading.pop(seat, None)
        elif self._read_at.get(seat) != len(self.journal.events):
            self._read_at[seat] = len(self.journal.events)
            self._reading[seat] = self._ports.now() + READING_MS

    def wait_for_reader(self, step: int = TIMER_STEP_MS) -> None:
        match, now = self.referee.match, self._ports.now()
        if not match or match.turn is None or match.steps[-1].clocks:
            return
        reading = now < self._reading.get(match.turn, 0)
        if reading and self.journal.terms.timer and now - self.since >= step:
            self.since = now

    def pause(self, ms: int) -> None:
        """Nobody could reach the host for so long. Only the host's own time runs meanwhile."""
        match, terms = self.referee.match, self.journal.terms
        if ms < 0 or not match or match.turn is None or terms.keys[match.turn] != terms.host:
            self.since = min(self.since + ms, self._ports.now())

    def _enter(self, event: Event) -> None:
        self.referee.enter(event)
        self.since = self._ports.now()

    def _advance(self) -> None:
        referee = self.referee
        if not self.journal.events and (commitments := self._gathered(self._commitments)):
            self._enter(Event(COMMIT, commitments=commitments))
        if self.journal.events and not referee.match:
            if not referee.rules.hidden:
                self._enter(Event(BEGIN))
            elif shares := self._gathered(self._shares):
                referee.dealt = shares
                self._enter(Event(BEGIN))
        match = referee.match
        if match and match.chance and not self._full and (shares := self._gathered(self._shares)):
            self._enter(Event(LOTS, shares=shares, commitments=self._gathered(self._commitments)))
        if match and match.result:
            self._enter(Event(END, shares=referee.dealt))

    def _gathered(self, sent: dict[int, str]) -> tuple[str, ...]:
        """One value per seat, taken out of `sent` once every contributor has sent one."""
        due = self.referee.contributors
        if any(seat not in sent for seat in due):
            return ()
        values = tuple(
            sent[seat] if seat in due else "" for seat in range(self.referee.rules.seats)
        )
        sent.clear()
        return values
