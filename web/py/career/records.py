"""A person's record beyond the ladders: in all, against other people, and after one match."""

from __future__ import annotations

from typing import NamedTuple

from ..storage.people import People
from ..storage.person import Person, name_key
from ..storage.played import DRAWN, HELPED, LOST, RATED, WON, Played
from .ladder import Matches, Tally, climb


class Standing(NamedTuple):
    """Where one match against the computer left a person."""

    rating: int
    change: int
    streak: int
    helped: bool


def overall(matches: Matches) -> Tally:
    outcomes = [played.outcomes[seat] for _, played, seat in matches]
    return Tally(*map(outcomes.count, (WON, DRAWN, LOST)))


def people_faced(played: Played, seat: int) -> list[tuple[str, int]]:
    """The name and the seat of each opponent who is one of the device's people."""
    sitters = ((played.seats[each], each) for each in played.opponents(seat))
    return [(sitter, each) for sitter, each in sitters if isinstance(sitter, str)]


def rivals(people: People, matches: Matches) -> list[tuple[Person, Tally]]:
    """The most played first. Where a third won, the match says nothing of these two."""
    known = {key: it for it in people.everyone() for key in it.all_keys}
    tallies: dict[str, Tally] = {}
    for _, played, seat in matches:
        own = played.outcomes[seat]
        for name, other in people_faced(played, seat):
            theirs = played.outcomes[other]
            if (rival := known.get(name_key(name))) and (own, theirs) != (LOST, LOST):
                outcome = DRAWN if own == theirs else WON if theirs == LOST else LOST
                tallies[rival.key] = tallies.get(rival.key, Tally()).plus(outcome)
    found = [(known[key], tally) for key, tally in tallies.items()]
    return sorted(found, key=lambda it: (-sum(it[1]), it[0].key))


def standing_after(matches: Matches, match: str) -> Standing | None:
    """None if the match was not this person's, alone against the computer."""
    for count, (each, played, seat) in enumerate(matches):
        if each == match and played.kind in (RATED, HELPED):
            climbed = climb(matches[:count], played.game)
            before = climbed.rating
            climbed.count(played, seat)
            change, helped = climbed.rating - before, played.kind == HELPED
            return Standing(climbed.rating, change, climbed.streak, helped)
    return None
