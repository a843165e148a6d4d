"""Replays a finished match from its events, against what this device was shown."""

from __future__ import annotations

from functools import partial
from typing import Any, NamedTuple, Protocol, runtime_checkable

from ..engines.core import CHANCE, IllegalAction
from ..match import Match
from .client_log import ClientLog, mark
from .journal import RULES_VERSION, Event
from .ports import Crypto
from .referee import Referee, SeedRule, seed_from_shares

VERIFIED = "verified"
UNFINISHED = "unfinished"  # the host has not revealed the shares
# What can differ.
SHARE = "share"
SIGNATURE = "signature"
ILLEGAL = "illegal"
DRAW = "draw"
STEP = "step"

_FAULTS = {"bad_share": SHARE} | dict.fromkeys(
    ("bad_signature", "stale", "not_your_seat"), SIGNATURE
)


class AuditResult(NamedTuple):
    finding: str  # VERIFIED, UNFINISHED, what differs, or the log's doubt
    step: int = 0  # the event at which it differs, counted from the match's beginning


@runtime_checkable
class Respelled(Protocol):
    """Rules under which a host on an earlier release logs a few actions with another outcome."""

    old_spelling: bool

    def has_old_spelling(self, state: Any, action: str) -> bool: ...


class Audit:
    """Call `advance` until there is a verdict. Each call replays one event, shots included.

    A host may have run an earlier release up to some event. So after a fault the replay starts
    again, with one more action in its old spelling, until there is none left to try.
    """

    def __init__(
        self,
        log: ClientLog,
        crypto: Crypto,
        seed_of: SeedRule = seed_from_shares,
        rules_version: int = RULES_VERSION,
    ) -> None:
        self.verdict: AuditResult | None = None
        self._log = log
        self._events = log.journal.events
        self._new_referee = partial(Referee, log.terms, crypto, seed_of, rules_version)
        self._furthest = AuditResult(STEP)  # the fault of the replay that got furthest
        self._start(old_until=0)
        if not log.journal.ended:
            self.verdict = AuditResult(UNFINISHED)

    def _start(self, old_until: int) -> None:
        self._old_until = old_until  # the events before this one take the old spelling
        self._fork: int | None = None  # the first event from there on that has two spellings
        self._referee = self._new_referee()
        if self._log.journal.ended:
            self._referee.dealt = self._events[-1].shares

    @property
    def match(self) -> Match | None:
        """The whole match, hands included, once it is found to be what was shown."""
        sound = self.verdict is not None and not self.verdict.step and self._referee.journal.ended
        return self._referee.match if sound else None

    def advance(self) -> None:
        if self.verdict:
            return
        number = len(self._referee.journal.events)
        if fault := self._fault(number, self._events[number]):
            if max(1, number) > self._furthest.step:
                self._furthest = AuditResult(fault, max(1, number))
            if self._fork is None:
                self.verdict = self._furthest
            else:
                self._start(old_until=self._fork + 1)
        elif number == len(self._events) - 1:
            self.verdict = AuditResult(self._log.doubt or VERIFIED)

    def _fault(self, number: int, event: Event) -> str | None:
        log, referee = self._log, self._referee
        if not log.holds_own_share(event, referee):
            return SHARE
        try:
            self._enter(number, event)
        except IllegalAction as refusal:
            return _FAULTS.get(refusal.reason, ILLEGAL)
        marks = log.marks[number]
        # An event may come without views, while a device catches up; but never the last of play.
        if not marks and not (referee.match and referee.match.result and not referee.journal.ended):
            return None
        views = referee.views(number, log.seat)
        for view, shown in zip(views, marks):
            if mark(view) != shown:
                return DRAW if view.actor == CHANCE else STEP
        return None if len(views) == len(marks) else STEP

    def _enter(self, number: int, event: Event) -> None:
        match = self._referee.match
        if not match or not isinstance(rules := match.rules, Respelled):
            self._referee.enter(event)
            return
        state, old = match.state, number < self._old_until
        rules.old_spelling = old
        self._referee.enter(event)
        rules.old_spelling = False
        if not old and self._fork is None and rules.has_old_spelling(state, event.action):
            self._fork = number
