"""Giving people the feats that their matches earned."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from ..match import Match
from ..storage.people import People
from ..storage.person import Person
from ..storage.played import AWAY, HELPED, TYPED, Played
from ..storage.saved import Saved
from .feats import catalogue, feats_in
from .ladder import matches_of
from .milestones import milestones
from .story import Story, moments

BATCH = 20  # matches between two writes, each of which stores every result


def award_milestones(people: People, names: Iterable[str]) -> None:
    _give(people, [(name, milestones(matches_of(people, name))) for name in names])


def unsearched(people: People) -> list[Saved]:
    """The matches in the history whose moves are still to be searched, the earliest first."""
    due = {match for match, played in people.results().items() if played and not played.searched}
    first: dict[str, Saved] = {}
    for saved in reversed(people.library.history() if due else []):
        if saved.turn is None and id_of(saved) in due:
            first.setdefault(id_of(saved), saved)
    return list(first.values())


def search(people: People, matches: list[Saved]) -> Iterator[int]:
    """Award what their moves earned. Their games' code must be loaded.

    It yields how many are done at every step of a match, so that a page can stay responsive.
    """
    for start in range(0, len(matches), BATCH):
        results, found = people.results(), {}
        for done, saved in enumerate(matches[start : start + BATCH], start):
            played, seen = results.get(id_of(saved)), []
            match = people.library.open(saved) if played and _may_earn(played, saved) else None
            seats = _earning_seats(played, saved, match) if played and match else []
            for moment in moments(match) if match and seats else ():
                seen.append(moment)
                yield done
            found[id_of(saved)] = {seat: feats_in(Story(seen, seat)) for seat in seats}
            yield done + 1
        _keep(people, found)


def earned_in(person: Person, match: str) -> list[str]:
    """The feats that this match was the first to earn, a game's own first."""
    known = [feat for feats in reversed(catalogue().values()) for feat in feats]
    return [feat for feat in known if feat in person.feats and person.feats[feat][1] == match]


def id_of(saved: Saved) -> str:
    return saved.key.partition("-")[0]


def _may_earn(played: Played, saved: Saved) -> bool:
    """The save may be another copy than the one that was counted, so both are asked."""
    own = Played.of(saved)
    return bool(own) and not saved.helped and played.kind not in (HELPED, TYPED)


def _earning_seats(played: Played, saved: Saved, match: Match) -> list[int]:
    # A shared link does not say what help its sender had. Play between devices offers none; in
    # a save from an earlier release, its only sign is that the rolls are logged.
    if played.kind == AWAY and not (saved.seated or match.record.handed):
        return []
    left = {seat for step in match.steps for seat in step.left}
    sitters = played.seats[: match.seats]
    named = [seat for seat, it in enumerate(sitters) if isinstance(it, str)]
    return [seat for seat in named if seat not in left and sitters.count(sitters[seat]) == 1]


def _keep(people: People, found: dict[str, dict[int, list[str]]]) -> None:
    """Seats are read again, since a person may have been renamed or forgotten meanwhile."""
    results, earned, searched = people.results(), [], {}
    for match, by_seat in found.items():
        if played := results.get(match):
            searched[match] = played._replace(searched=True)
            for seat, feats in by_seat.items():
                if isinstance(name := played.seats[seat], str):
                    earned.append((name, dict.fromkeys(feats, (played.at, match))))
    _give(people, earned)
    # Feats that found no room are searched for again, and so outlast the tab.
    if not people.unsaved:
        people.keep(people.everyone(), results | searched)


def _give(people: People, earned: list[tuple[str, dict[str, tuple[int, str]]]]) -> None:
    everyone = {person.key: person for person in people.everyone()}
    for name, feats in earned:
        if person := people.find(name):
            everyone[person.key] = everyone[person.key].joined(person._replace(feats=feats))
    people.keep(list(everyone.values()))
