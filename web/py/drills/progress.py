"""Who trains on this device, and how each has been playing."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from ..coach.verdict import FIGURES
from ..storage.coaching import Report
from ..storage.entries import MISTAKES, RATINGS, REPORTS
from ..storage.json_store import JsonStore
from ..storage.people import People
from ..storage.person import UNNAMED, Person, name_key

LATEST = 30  # matches of a game, for its plot and its commonest mistake


def trainees(store: JsonStore, people: People) -> list[Person]:
    """Whoever last played or trained comes first. On a new device, it is the unnamed player."""
    active = [(each.name, each.at) for each in store.read(RATINGS) or []]
    active += [(each.name, each.at) for each in store.read(REPORTS) or []]
    for found in filter(None, map(store.read, store.entries(MISTAKES))):
        active += [(each.name, max(found.at, each.answered)) for each in found.mistakes]
    everyone = {person.key: person for person in people.everyone()}
    keys = {key: person.key for person in everyone.values() for key in person.all_keys}
    for name, at in active:
        key = keys.get(name_key(name), name_key(name))
        person = everyone.get(key) or Person(name, "", at, [], {})
        everyone[key] = person._replace(used=max(person.used, at))
    in_order = sorted(everyone.values(), key=lambda person: -person.used)
    return in_order or [Person(UNNAMED, "", 0, [], {})]


def reports_of(store: JsonStore, person: Person) -> dict[str, list[Report]]:
    """By game, the latest ones, the earliest first."""
    found: dict[str, dict[str, Report]] = {}
    for report in store.read(REPORTS) or []:
        # By match, since a backup from before a new name brings each back under the old one.
        if name_key(report.name) in person.all_keys:
            found.setdefault(report.game, {})[report.match] = report
    return {game: [*reports.values()][-LATEST:] for game, reports in found.items()}


def commonest(reports: Iterable[Report]) -> list[tuple[str, int]]:
    """Each kind of mistake with its count, the commonest first. Bare figures are no kind."""
    counts: Counter[str] = Counter()
    for report in reports:
        counts.update(report.kinds)
    del counts[FIGURES]
    return sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
