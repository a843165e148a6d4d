"""What can be done to a person: a new picture, a new name, joining two into one, forgetting."""

from __future__ import annotations

from ..engines.core import RecordError
from ..engines.core.registry import GAMES
from ..match.names import read_name
from ..storage.people import People
from ..storage.person import Person, name_key
from ..storage.played import Results
from ..storage.settings import Settings
from .ladder import matches_of


def choose_picture(people: People, name: str, picture: str) -> None:
    everyone, person = people.everyone(), people.find(name)
    people.keep([it._replace(picture=picture) if it == person else it for it in everyone])


def holder(people: People, name: str, typed: str) -> Person | None:
    """Another person whose present name is the typed one."""
    key, everyone, person = name_key(_read(typed)), people.everyone(), people.find(name)
    return next((it for it in everyone if it.key == key and it != person), None)


def have_met(people: People, name: str, other: str) -> bool:
    """Whether they sat at one table, and so cannot be one person."""
    theirs = {match for match, _, _ in matches_of(people, other)}
    return any(match in theirs for match, _, _ in matches_of(people, name))


def rename(people: People, name: str, typed: str) -> None:
    """If the new name is another person's, the two become one, with that person's picture.

    The old name still leads here, so a match that is under way counts when it ends.
    """
    new, everyone, person = _read(typed), people.everyone(), people.find(name)
    if person is None:
        return
    other, key = holder(people, name, typed), name_key(new)
    if other and have_met(people, name, other.name):
        raise RecordError("two_people")
    renamed = (other or person._replace(name=new)).joined(person)
    rest = [it for it in everyone if it not in (person, other)]
    rest = [it._replace(former=[each for each in it.former if each != key]) for it in rest]
    people.keep([renamed, *rest], _reseated(people.results(), person, renamed.name))
    people.reassign_training(person, renamed.name)


def forget(people: People, name: str, settings: Settings) -> None:
    """Their seats stay in the results, empty, so that the history does not bring them back."""
    everyone, person = people.everyone(), people.find(name)
    if person is None:
        return
    _leave_setups(settings, person.all_keys)
    rest = [it for it in everyone if it != person]
    people.keep(rest, _reseated(people.results(), person, None))
    people.reassign_training(person, None)


def _leave_setups(settings: Settings, keys: set[str]) -> None:
    """A remembered set-up would seat them again at the next match."""
    settings.reload()
    for game in GAMES:
        if setup := settings.setup(game):
            players = [
                it._replace(name="") if name_key(it.name) in keys else it for it in setup.players
            ]
            if players != setup.players:
                settings.set(setup.name(game), setup._replace(players=players).write())


def _read(typed: str) -> str:
    if not name_key(name := read_name(typed[:255])):
        raise RecordError("no_name")
    return name


def _reseated(results: Results, person: Person, name: str | None) -> Results:
    keys, changed = person.all_keys, dict(results)
    for match, played in results.items():
        if played:
            own = [isinstance(it, str) and name_key(it) in keys for it in played.seats]
            seats = [name if theirs else it for it, theirs in zip(played.seats, own)]
            changed[match] = played._replace(seats=seats)
    return changed
