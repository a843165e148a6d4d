"""How a link that arrives stands to the match that a device has."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum

from ..engines.core import CHANCE, IllegalAction
from ..match import Match
from ..match.match import RESIGN
from ..match.record import Entry
from .seat import Seat
from .shared import SharedMatch


class Arrival(Enum):
    NEWS = "news"  # the only kind that is accepted without asking
    OWN = "own"
    REPEATED = "repeated"
    OLD = "old"
    ENDED = "ended"  # its sender did not know that the match is over
    FORKED = "forked"
    ANSWERED = "answered"  # it answers a turn of ours from another browser; ours here has no answer
    SEAT_TAKEN = "seat_taken"  # its sender came second to a seat
    SEAT_LOST = "seat_lost"  # our seat in it is not ours
    ALTERED = "altered"


def judge(seat: Seat, theirs: SharedMatch) -> Arrival:
    """`theirs` has the id of the seat's match."""
    ours, me = seat.shared, seat.number
    here, there = ours.match, theirs.match
    if _terms(here) != _terms(there):
        return Arrival.ALTERED
    if me not in theirs.free and theirs.seals[me] != seat.seal_of(there):
        return Arrival.SEAT_LOST
    pairs = enumerate(zip(here.record.log, there.record.log))
    shorter = min(len(here.record.log), len(there.record.log))
    common = next((at for at, (a, b) in pairs if a != b), shorter)
    rival = any(_differs(ours, theirs, each) for each in ours.seals.keys() & theirs.seals.keys())
    if (rival or common < shorter) and _may_switch(seat, theirs):
        standing = Arrival.NEWS
    elif rival:
        return Arrival.SEAT_TAKEN
    else:
        standing = _standing(seat, theirs, here.record.log[common:], there.record.log[common:])
        if standing not in (Arrival.NEWS, Arrival.ANSWERED):
            return standing
        if set(theirs.free) - set(ours.free):
            return Arrival.OLD if me in theirs.free else Arrival.FORKED
    if theirs.awaited == theirs.sender or not _as_played(there, common):
        return Arrival.ALTERED
    return standing


def _may_switch(seat: Seat, theirs: SharedMatch) -> bool:
    """Whether to leave a line that this device has only watched, for one that has gone further.

    In a group chat everybody opens every link. If watching bound them, two answers to one
    invitation could leave each line refused by somebody whom it needs.
    """
    ours, me = seat.shared, seat.number
    if ours.match.seats == 2 or ours.awaited in (me, None):
        return False
    further = len(theirs.match.record.log) > len(ours.match.record.log)
    has_all_ours = theirs.seals.get(me) == ours.seals[me]
    return has_all_ours and (further or theirs.awaited in (me, None))


def _standing(
    seat: Seat, theirs: SharedMatch, only_here: Sequence[Entry], only_there: Sequence[Entry]
) -> Arrival:
    ours, me, any_time = seat.shared, seat.number, seat.match.rules.any_time
    answered = any(entry.seat not in (me, CHANCE) for entry in only_here)
    joined = bool(set(ours.free) - set(theirs.free))
    if not only_there and (only_here or not joined):
        if theirs.sender == me:
            return Arrival.OWN
        return Arrival.OLD if answered else Arrival.REPEATED
    if not only_here:
        return Arrival.NEWS
    # Both went on from one point. An offer or a resignation out of turn may cross a move.
    if ours.match.result and not answered and _all_by(me, only_here, (*any_time, RESIGN)):
        return Arrival.ENDED
    if _all_by(me, only_here, any_time):
        return Arrival.NEWS
    if theirs.sender == me and answered:
        return Arrival.OWN  # with an offer or a move that the other's link crossed
    if theirs.sender != me and _all_by(theirs.sender, only_there, (*any_time, RESIGN)):
        if ours.match.result:
            return Arrival.ENDED
        if not theirs.match.result:
            return Arrival.OLD if theirs.match.seats == 2 else Arrival.FORKED
        return Arrival.FORKED if answered else Arrival.NEWS
    # A value that only our line has given away would show the other a roll to come.
    exposed = me in theirs.chains and ours.chains[me].number > theirs.chains[me].number
    ours_twice = any(entry.seat == me for entry in only_there) and theirs.sender != me
    unanswered = not (answered or ours.match.result or exposed)
    return Arrival.ANSWERED if ours_twice and unanswered else Arrival.FORKED


def _all_by(seat: int, entries: Sequence[Entry], actions: Sequence[str]) -> bool:
    return all(entry.seat == seat and entry.action in actions for entry in entries)


def _terms(match: Match) -> object:
    return match.seats, replace(match.record, players=[], log=[])


def _differs(ours: SharedMatch, theirs: SharedMatch, seat: int) -> bool:
    """Whether two different people, or browsers, sit at this seat."""
    if ours.match.record.players[seat] != theirs.match.record.players[seat]:
        return True
    return seat in ours.chains and ours.chains[seat].end != theirs.chains[seat].end


def _as_played(match: Match, known: int) -> bool:
    """Whether the new actions are what the rules would log. A shot is simulated again."""
    for before, step in zip(match.steps, match.steps[1:]):
        if step.logged <= known or step.seat in (None, CHANCE) or step.action == RESIGN:
            continue
        chosen = step.action.partition(" = ")[0]  # without the outcome that was logged with it
        try:
            if match.rules.spell(before.state, step.seat or 0, chosen) != step.action:
                return False
        except IllegalAction:
            return False
    return True
