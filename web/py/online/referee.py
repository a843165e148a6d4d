"""Checks each event and applies it to the match.

The server runs one while the match is played, and every client runs another when it is over.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ..engines.core import Chance, IllegalAction, RecordError, View
from ..engines.core.reading import check_int, check_list
from ..match import Match
from ..match.match import ABANDONED, FLAG, LEAVE, RESIGN, RETURN, SEAT_ACTIONS
from ..match.record import check_record
from ..match.undo import undo_point
from .journal import (
    ACT,
    BEGIN,
    COMMIT,
    END,
    LOTS,
    RULES_VERSION,
    STAND_IN,
    UNDO,
    Event,
    Journal,
    Terms,
)
from .ports import Crypto

SERVER_ONLY = (FLAG, LEAVE, ABANDONED)


def seed_from_shares(referee: Referee, event: Event) -> str:
    """The seed of a deal or roll, mixed from shares that must match their commitments."""
    if event.kind == BEGIN and not referee.rules.hidden:
        return referee.journal.mix(())
    shares = referee.dealt if event.kind == BEGIN else event.shares
    due = referee.contributors
    for seat, share in enumerate(shares):
        if not (referee.opens(seat, share) if seat in due else share == ""):
            raise IllegalAction("bad_share")
    return referee.journal.mix(shares)


SeedRule = Callable[["Referee", Event], str]  # raises IllegalAction


class Referee:
    def __init__(
        self,
        terms: Terms,
        crypto: Crypto,
        seed_of: SeedRule = seed_from_shares,
        rules_version: int = RULES_VERSION,
    ) -> None:
        self.terms = terms
        self.rules = terms.rules(rules_version)
        self.journal = Journal(terms)
        self.match: Match | None = None
        self.dealt: tuple[str, ...] = ("",) * len(terms.keys)  # a hidden game's shares
        self.allows_undo = True
        self._crypto, self._seed_of = crypto, seed_of
        self._shown: list[range] = []  # for each event, its steps that still stand

    @property
    def contributors(self) -> list[int]:
        """The seats whose shares make the next deal or roll."""
        left = self.match.steps[-1].left if self.match else ()
        return [seat for seat, key in enumerate(self.terms.keys) if key and seat not in left]

    def opens(self, seat: int, share: str) -> bool:
        """Whether this is the share that the seat has committed to."""
        bound = next(each for each in reversed(self.journal.events) if each.commitments)
        return bound.commitments[seat] == self.journal.commitment(seat, self.journal.draws, share)

    def views(self, number: int, seat: int | None) -> list[View[Any]]:
        """What an event shows a seat. One who has left it to a bot sees what a spectator sees."""
        if not (match := self.match):
            return []
        steps = self._shown[number]
        return [match.view(None if seat in match.steps[at].left else seat, at) for at in steps]

    def take_back(self, seat: int | None) -> int | None:
        """The step that `seat` may return to: within its turn, and where no roll is at stake."""
        match = self.match
        if not match or seat is None or seat != match.turn or not self.rules.hidden:
            return None
        return undo_point(match, [seat]) if self.allows_undo else None

    def late(self, seat: int, ms: int) -> bool:
        """Whether the turn timer has run out. It stays so while the seat keeps the turn."""
        last = self.journal.events[-1]
        covered = (last.kind, last.seat) == (STAND_IN, seat) and self._last_actor() == seat
        timer = self.terms.live_timer
        return timer > 0 and (covered or ms >= 1_000 * timer)

    def _last_actor(self) -> int | None:
        return self.match.steps[-1].seat if self.match else None

    def enter(self, event: Event) -> None:
        """Raises IllegalAction, and changes nothing, unless the event may happen now."""
        before = len(self.match.steps) if self.match else 0
        if event.kind not in self._kinds_due():
            raise IllegalAction("match_over" if self.match and self.match.result else "not_begun")
        if event.kind == BEGIN:
            self._begin(self._seed_of(self, event))
        elif self.match and event.kind == LOTS:
            lots = Chance(self._seed_of(self, event))
            self.match.hand(self.rules.draw_lots(self.match.state, lots))
        elif self.match and event.kind in (ACT, STAND_IN):
            self._act(self.match, event)
        after = len(self.match.steps) if self.match else 0
        if after < before:
            self._shown = [range(0) if steps.stop > after else steps for steps in self._shown]
            before = after - 1
        self._shown.append(range(before, after))
        self.journal.add(event)

    def _kinds_due(self) -> tuple[str, ...]:
        if not self.match:
            return (BEGIN,) if self.journal.events else (COMMIT,)
        if self.match.result:
            return () if self.journal.ended else (END,)
        return (ACT, STAND_IN, LOTS) if self.match.chance else (ACT, STAND_IN)

    def _begin(self, seed: str) -> None:
        terms = self.terms
        self.match = Match.new(
            terms.game,
            seed=seed,
            options=terms.options,
            players=terms.players,
            handed=not self.rules.hidden,
            rules_version=self.rules.played_under,
        )

    def _act(self, match: Match, event: Event) -> None:
        seat, action = event.seat, event.action
        if action != " ".join(action.split()):
            raise IllegalAction("unreadable")
        self._check_signature(event)
        if not self._may_sign(match, event):
            raise IllegalAction("not_your_seat")
        if action == UNDO:
            if (point := self.take_back(seat)) is None:
                raise IllegalAction("no_undo")
            match.rewind(point)
            return
        last = len(match.steps) - 1
        match.play(action, seat, event.ms if match.steps[last].clocks else 0)
        # A game may normalise "LEAVE" to "leave", which only the server may play.
        logged = match.steps[last + 1].action
        if logged != action and logged in SEAT_ACTIONS and logged not in (FLAG, RESIGN):
            match.rewind(last)
            raise IllegalAction("not_your_seat")

    def _may_sign(self, match: Match, event: Event) -> bool:
        """Whether the action is the signer's to take: the seat's, or the server's."""
        seat, action, person = event.seat, event.action, event.seat in self.contributors
        if action in (RETURN, ABANDONED) and not self.terms.allows_absence:
            return False
        if action == RETURN:
            return event.kind == ACT
        if event.kind == ACT:
            return person and action not in SERVER_ONLY
        if not person or action in SERVER_ONLY:
            return True
        on_turn = seat == match.turn and action not in (RESIGN, UNDO, *self.rules.any_time)
        return on_turn and self.late(seat, event.ms)

    def _check_signature(self, event: Event) -> None:
        journal = self.journal
        if not 2 <= event.basis <= len(journal.events):
            raise IllegalAction("stale")
        # A signature holds while others act out of turn, but not after the seat's own next action.
        kinds = (ACT,) if event.action == RETURN else (ACT, STAND_IN)
        since = (each for each in journal.events[event.basis :] if each.kind in kinds)
        if event.action != RESIGN and any(each.seat == event.seat for each in since):
            raise IllegalAction("stale")
        signer = bytes.fromhex(
            self.terms.keys[event.seat] if event.kind == ACT else self.terms.host
        )
        text = journal.signed_text(event.kind, event.seat, event.action, event.basis)
        if not self._crypto.verify(signer, text, bytes.fromhex(event.signature)):
            raise IllegalAction("bad_signature")

    def plain(self) -> list[Any]:
        record = self.match.record.plain() if self.match else None
        shown = [(steps.start, steps.stop) for steps in self._shown]
        return [self.journal.plain(), record, self.dealt, shown]

    def load(self, plain: object) -> None:
        """Take up a match of these terms as `plain` wrote it. Nothing is simulated again."""
        stored, record, dealt, shown = check_list(plain, 4, 4, "referee")
        self.journal.load(check_list(stored, 2, 2, "journal")[1])
        count = len(self.journal.events)
        if record is not None:
            if (checked := check_record(record)).game != self.terms.game:
                raise RecordError("bad_field", field="game")
            self.match = Match(checked)
        self.dealt = tuple(check_list(dealt, len(self.dealt), len(self.dealt), "dealt"))
        if (self.match is None) != (count < 2):
            raise RecordError("bad_field", field="referee")
        steps = len(self.match.steps) if self.match else 0
        for pair in check_list(shown, count, count, "shown"):
            start, stop = (
                check_int(each, 0, steps, "shown") for each in check_list(pair, 2, 2, "shown")
            )
            self._shown.append(range(start, stop))
