"""What one device was shown of one match, kept so that it can be checked at the end."""

from __future__ import annotations

from typing import Any

from ..engines.core import CHANCE, RecordError, View
from ..engines.core.reading import check_dict, check_int, check_list, check_text
from ..match.match import LEAVE, RESIGN, RETURN
from ..match.record import MAX_ACTION, MAX_MS
from .changes import changed
from .fields import compact, digest, hexed
from .journal import (
    ACT,
    LOTS,
    MAX_EVENTS,
    STAND_IN,
    Event,
    Journal,
    TermsReader,
    read_journal,
    read_terms,
)
from .referee import Referee

MAX_VIEW = 400_000
MAX_VIEWS = 16  # for one event
MAX_MOVES = 20_000
MARK_SIZE = 16
REDRAWN = "redrawn"  # the host dropped a deal whose shares it may have held
REWRITTEN = "rewritten"  # the host went back on events that it had sent
DOUBTS = ("", REDRAWN, REWRITTEN)


def mark(view: View[Any]) -> str:
    """A short hash, kept in place of the view."""
    return digest(view.plain())[: 2 * MARK_SIZE]


class ClientLog:
    def __init__(self, journal: Journal, key: str, seed: bytes, doubt: str = "") -> None:
        self.journal = journal
        self.terms = journal.terms
        self.hidden = self.terms.rules().hidden
        self.seat = self.terms.keys.index(key) if key in self.terms.keys else None
        self.doubt = doubt
        self.marks: list[list[str]] = []  # for each event, a hash of each view that came with it
        self.view: View[Any] | None = None
        self.left: list[int] = []  # seats that a bot has taken over
        self.filed = False  # whether the ended match has been checked, and kept if sound
        self._seed = seed

    @property
    def playing(self) -> bool:
        return self.seat is not None and self.seat not in self.left and not self.journal.ended

    @property
    def current(self) -> bool:
        """Whether `view` is of the latest event."""
        return bool(self.marks and self.marks[-1])

    def share(self, draw: int) -> str:
        """Derived from the device's stored key, so that a reload resumes the same draw."""
        return digest("share", self._seed.hex(), self.journal.id, draw)

    def holds_own_share(self, event: Event, replay: Referee) -> bool:
        """The host must not have put a share that it chose in the place of this device's."""
        seat = self.seat
        if seat is None or seat not in replay.contributors or not event.commitments:
            return True
        draw = replay.journal.draws + (event.kind == LOTS)
        return event.commitments[seat] == replay.journal.commitment(seat, draw, self.share(draw))

    def add(self, event: Event, differences: object) -> list[View[Any]]:
        """Note an event, and return the views that came with it."""
        if self.journal.ended or len(self.journal.events) >= MAX_EVENTS:
            raise RecordError("bad_field", field="event")
        views: list[View[Any]] = []
        plain = self.view.plain() if self.view else None
        for difference in check_list(differences, 0, MAX_VIEWS, "views"):
            plain = changed(plain, difference)
            views.append(self._read_view(plain))
        self.journal.add(event)
        self._note_leaver(event)
        self.marks.append([mark(view) for view in views])
        self.view = views[-1] if views else self.view
        return views

    def _note_leaver(self, event: Event) -> None:
        resigned = event.action == RESIGN and len(self.terms.keys) > 2
        if event.kind in (ACT, STAND_IN) and (resigned or event.action == LEAVE):
            self.left.append(event.seat)
        elif event.action == RETURN and event.seat in self.left:
            self.left.remove(event.seat)

    def _read_view(self, value: object) -> View[Any]:
        """Check all but the game's own part, which only the replay can judge."""
        fields, terms, seats = check_dict(value, "view"), self.terms, len(self.terms.keys)
        if fields.keys() > View.__dataclass_fields__.keys():
            raise RecordError("newer_version")
        if fields.keys() != View.__dataclass_fields__.keys() or len(compact(fields)) > MAX_VIEW:
            raise RecordError("bad_field", field="view")
        check_int(fields["seats"], seats, seats, "seats")
        if (fields["game"], fields["options"]) != (terms.game, terms.options):
            raise RecordError("bad_field", field="view")
        for name, lowest in (("seat", 0), ("turn", 0), ("actor", CHANCE)):
            if fields[name] is not None:
                check_int(fields[name], lowest, seats - 1, name)
        if fields["seat"] not in (None, self.seat):
            raise RecordError("bad_field", field="seat")
        for text in (*check_list(fields["moves"], 0, MAX_MOVES, "moves"), fields["action"]):
            check_text(text, MAX_ACTION, "action")
        if fields["chance"] is not None:
            check_text(fields["chance"], 32, "chance")
        if fields["clocks"] is not None:
            for left in check_list(fields["clocks"], seats, seats, "clocks"):
                check_int(left, 0, MAX_MS, "clocks")
        _check_scores(fields["scores"], seats)
        check_dict(fields["table"], "table")
        if fields["result"] is not None:
            winners, scores, reason = check_list(fields["result"], 3, 3, "result")
            for winner in check_list(winners, 0, seats, "winners"):
                check_int(winner, 0, seats - 1, "winners")
            _check_scores(scores, seats)
            check_text(reason, 64, "reason")
        return View.from_plain(fields)

    def plain(self) -> list[Any]:
        return [self.journal.plain(), self.doubt, self.marks, self.view and self.view.plain()]

    @classmethod
    def restore(
        cls, plain: object, game: str, key: str, seed: bytes, read: TermsReader = read_terms
    ) -> ClientLog:
        journal, doubt, marks, view = check_list(plain, 4, 4, "witness")
        log = cls(read_journal(journal, game, read), key, seed, doubt)
        if doubt not in DOUBTS:
            raise RecordError("bad_field", field="doubt")
        events = log.journal.events
        for event, shown in zip(events, check_list(marks, len(events), len(events), "marks")):
            hashes = check_list(shown, 0, MAX_VIEWS, "marks")
            log.marks.append([hexed(each, "marks", MARK_SIZE) for each in hashes])
            log._note_leaver(event)
        log.view = None if view is None else log._read_view(view)
        return log


def _check_scores(value: object, seats: int) -> None:
    for score in check_list(value, seats, seats, "scores"):
        if type(score) not in (int, float) or not abs(score) < MAX_MS:
            raise RecordError("bad_field", field="scores")
