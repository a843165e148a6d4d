"""The route of a person's page. It holds no name, which an address would have to escape."""

from __future__ import annotations

from hashlib import sha256

from ..storage.people import People
from ..storage.person import Person

EVERYONE = "#/people"


def route_of(person: Person) -> str:
    return f"{EVERYONE}/{code_of(person)}"


def code_of(person: Person) -> str:
    return _code(person.key)


def person_at(people: People, code: str) -> Person | None:
    """The route of an earlier name still leads to them."""
    return next((it for it in people.everyone() if code in map(_code, it.all_keys)), None)


def _code(key: str) -> str:
    return sha256(key.encode("utf-8", "surrogatepass")).hexdigest()[:10]
