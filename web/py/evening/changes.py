"""What can be done to an evening. Each function gives the evening after it.

One that does not apply changes nothing, since another tab may have gone on meanwhile.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ..engines.core import RecordError
from ..match.names import read_name
from ..storage.person import name_key
from ..storage.scorecard import MAX_NAMES
from .evening import COME, GO, LAP, MAX_LOG, MOST, Evening, Event, Meeting, Pairing
from .games import Game


def new_name(typed: str, here: Sequence[str]) -> str:
    """The name of someone who comes. Raises RecordError if they cannot."""
    name = read_name(typed[:255])
    if not name_key(name):
        raise RecordError("no_name")
    if name_key(name) in map(name_key, here):
        raise RecordError("name_taken")
    if len(here) >= MOST:
        raise RecordError("full", limit=MOST)
    return name


def begin(key: str, form: str, games: Sequence[Game], names: Sequence[str]) -> Evening:
    log = tuple(Event(COME, person) for person in range(len(names)))
    return Evening(key, form, tuple(games), tuple(names), log)


def come(evening: Evening, typed: str) -> Evening:
    """Someone who has been here keeps their results. Raises RecordError as `new_name` does."""
    name = new_name(typed, [evening.names[each] for each in evening.form.here])
    keys = [name_key(each) for each in evening.names]
    if name_key(name) in keys:
        return _logged(evening, Event(COME, keys.index(name_key(name))))
    if len(keys) >= MAX_NAMES:
        raise RecordError("too_many", limit=MAX_NAMES)
    return _logged(replace(evening, names=(*evening.names, name)), Event(COME, len(keys)))


def go(evening: Evening, person: int) -> Evening:
    """A match of theirs that is under way stays, to be finished or called off."""
    return _logged(evening, Event(GO, person)) if person in evening.form.here else evening


def next_lap(evening: Evening) -> Evening:
    busy = evening.upcoming or evening.under_way or evening.too_few
    return evening if busy else _logged(evening, Event(LAP))


def may_seat(evening: Evening, pairing: Pairing) -> bool:
    return any(each.sides == pairing.sides for each in evening.ready)


def seat(evening: Evening, pairing: Pairing, place: str, key: str) -> Evening:
    if not may_seat(evening, pairing):
        return evening
    return _logged(evening, Meeting(place, pairing.game, pairing.sides, None, False, False, key))


def decide(evening: Evening, key: str, winner: int | None, by_hand: bool = True) -> Evening:
    """Give a match its result, or another. None puts it under way again."""
    before = evening.meeting(key)
    if before is None or before.winner == winner:
        return evening
    after = before._replace(winner=winner, by_hand=by_hand, ended=True)
    if before.ended:
        return replace(evening, log=tuple(after if it is before else it for it in evening.log))
    return replace(evening, log=(*strike(evening, key).log, after))


def fix(evening: Evening, key: str) -> Evening:
    """The match's result stands, whatever its table or pad says later."""
    fixed = evening.meeting(key)
    log = (fixed._replace(by_hand=True) if fixed and it is fixed else it for it in evening.log)
    return replace(evening, log=tuple(log))


def strike(evening: Evening, key: str) -> Evening:
    """As if the match had never begun."""
    struck = evening.meeting(key)
    return replace(evening, log=tuple(each for each in evening.log if each is not struck))


def due_again(evening: Evening, meeting: Meeting) -> bool:
    """Once it is struck. Not if one of its people has gone, or the queue or lap has moved on."""
    sides = {*map(frozenset, meeting.sides)}
    return any({*map(frozenset, it.sides)} == sides for it in strike(evening, meeting.key).upcoming)


def end(evening: Evening) -> Evening:
    """Matches that are under way are called off."""
    unfinished = evening.under_way
    return replace(evening, log=tuple(it for it in evening.log if it not in unfinished), over=True)


def reopen(evening: Evening) -> Evening:
    return replace(evening, over=False)


def _logged(evening: Evening, event: Event | Meeting) -> Evening:
    if len(evening.log) >= MAX_LOG:
        raise RecordError("log_full")
    return replace(evening, log=(*evening.log, event))
