"""What marks a game in the history as imported."""

from __future__ import annotations

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from ..engines.core import RecordError
from ..engines.core.reading import check_dict, check_int, check_list, check_text
from ..match.imported import SEED_LENGTH
from ..match.link import head_of

SHOWN = 60  # characters of an event or a date


class Imported(NamedTuple):
    batch: int  # when its file was read, in ms since 1970; 0 if that is unknown
    number: int  # orders the games of a batch
    event: str
    date: str  # as its file gave it

    @classmethod
    def of(cls, tags: Mapping[str, object], batch: int, number: int) -> Imported:
        named = {name.lower(): str(value)[:SHOWN] for name, value in tags.items()}
        return cls(batch, number, named.get("event", ""), named.get("date", ""))


def check_imported(value: object) -> Imported | None:
    if value is None:
        return None
    batch, number, event, date = check_list(value, 4, 4, "imported")
    return Imported(
        check_int(batch, 0, 10**14, "imported"),
        check_int(number, 0, 10**14, "imported"),
        check_text(event, SHOWN, "imported"),
        check_text(date, SHOWN, "imported"),
    )


def unmarked_import(code: str, updated: int) -> Imported | None:
    """Tell an import in an entry without the field `imported`, and without its game's code.

    Its tags cannot tell: it may have none, and a match played on from it may have them too. But
    an import has a short seed and the id that follows from it, and playing on draws another id.
    """
    try:
        head = head_of(code)
        seed, options = (
            check_text(head["seed"], SEED_LENGTH, "seed"),
            check_dict(head["options"], "options"),
        )
        tags = check_dict(head["tags"], "tags")
    except RecordError:
        return None
    origin = ascii((head["game"], 2, seed, sorted(options.items()), head["position"]))
    if len(seed) < SEED_LENGTH or head["id"] != sha256(origin.encode()).hexdigest()[:12]:
        return None
    return Imported.of(tags, 0, updated)
