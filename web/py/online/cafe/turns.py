"""How a seat has used its turns, as the journal shows it."""

from __future__ import annotations

from itertools import takewhile

from ..journal import ACT, STAND_IN, Journal


def has_moved(journal: Journal, seat: int) -> bool:
    offers = journal.terms.rules().any_time
    own = (each for each in journal.events if (each.kind, each.seat) == (ACT, seat))
    return any(each.action not in offers for each in own)


def missed_turns(journal: Journal, seat: int) -> int:
    """How often the timer has played for the seat since its own last move."""
    missed, timer, offers = 0, 1_000 * journal.terms.live_timer, journal.terms.rules().any_time
    for event in (each for each in reversed(journal.events) if each.seat == seat):
        if event.kind == ACT and event.action not in offers:
            break
        missed += event.kind == STAND_IN and event.ms >= timer
    return missed


def turn_ms(journal: Journal, seat: int) -> int:
    """What the seat's actions have taken since anybody else acted."""
    actions = (each for each in reversed(journal.events) if each.kind in (ACT, STAND_IN))
    return sum(each.ms for each in takewhile(lambda each: each.seat == seat, actions))
