"""Pads in storage. Every change starts from what is stored, so that two tabs share one pad."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..engines.core import RecordError
from ..engines.core.reading import check_bool, check_int, check_list, check_text
from ..storage import scorecards
from ..storage.entries import PAD
from ..storage.json_store import JsonStore
from ..storage.scorecard import Scorecard
from .games import SCORINGS
from .pad import MAX_LINES, Draft, Pad, seat_names
from .scoring import MAX_FIGURE, UNOPENED, Line, Scoring


def new_key() -> str:
    return os.urandom(6).hex()


def start(store: JsonStore, game: str, variant: str, goal: int, names: Sequence[str]) -> Pad:
    pad = Pad(new_key(), game, variant, goal, seat_names(names))
    scorecards.keep(store, PAD, card_of(pad))
    return pad


def read(store: JsonStore, key: str) -> Pad | None:
    """None if there is none. One that cannot be read is set aside, with a warning."""
    card = store.read(PAD.at(key))
    try:
        return _check(card) if card else None
    except RecordError as error:
        store.reject(PAD.at(key).key, error)
        return None


def change(store: JsonStore, key: str, tap: Callable[[Pad], Pad]) -> Pad | None:
    before = read(store, key)
    if before is None:
        return None
    after = tap(before)
    if after != before:
        edited = replace(after, draft=before.draft) != before
        scorecards.keep(store, PAD, card_of(after), edited)
    return after


def card_of(pad: Pad) -> Scorecard:
    body = {"goal": pad.goal, "lines": pad.lines, "draft": pad.draft, "stopped": pad.stopped}
    totals, winners = pad.score.totals, pad.score.winners or []
    return Scorecard(
        pad.key, pad.game, pad.variant, list(pad.names), totals, winners, pad.over, body
    )


def _check(card: Scorecard) -> Pad:
    scoring, body, seats = SCORINGS.get(card.game, {}).get(card.variant), card.body, len(card.names)
    goal = check_int(body.get("goal"), 0, 10**6, "goal")
    if scoring is None or goal not in scoring.goals or seats not in scoring.seat_counts:
        raise RecordError("newer_version")
    listed = check_list(body.get("lines"), 0, MAX_LINES, "lines")
    lines = tuple(_check_line(each, scoring, seats) for each in listed)
    for line in lines:
        if any(line.figures[slot] is None for slot in scoring.slots(line)) or scoring.fault(line):
            raise RecordError("bad_field", field="lines")
    given = body.get("draft")
    draft = None if given is None else _check_draft(given, scoring, seats, len(lines))
    stopped = check_bool(body.get("stopped"), "stopped")
    return Pad(card.key, card.game, card.variant, goal, tuple(card.names), lines, draft, stopped)


def _check_line(value: object, scoring: Scoring, seats: int) -> Line:
    kind, winner, figures = check_list(value, 3, 3, "lines")
    if not check_text(kind, 40, "lines") or kind not in (*scoring.kinds, scoring.undecided):
        raise RecordError("newer_version")
    if kind != scoring.undecided:
        check_int(winner, 0, scoring.sides(seats) - 1, "lines")
    elif winner is not None:
        raise RecordError("bad_field", field="lines")
    line = Line(kind, winner, tuple(check_list(figures, seats, seats, "lines")))
    for figure in (each for each in line.figures if each is not None):
        if not scoring.allows(line, check_int(figure, UNOPENED, MAX_FIGURE, "lines")):
            raise RecordError("bad_field", field="lines")
    return line


def _check_draft(value: object, scoring: Scoring, seats: int, lines: int) -> Draft:
    line, at, slot, held, by_pieces = check_list(value, 5, 5, "draft")
    hands = [check_list(it, 0, 28, "draft") for it in check_list(held, seats, seats, "draft")]
    if any(check_text(it, 3, "draft") not in scoring.pieces for hand in hands for it in hand):
        raise RecordError("bad_field", field="draft")
    return Draft(
        _check_line(line, scoring, seats),
        check_int(at, 0, lines, "draft"),
        check_int(slot, 0, seats - 1, "draft"),
        tuple(map(tuple, hands)),
        check_bool(by_pieces, "draft"),
    )
