"""A stored score pad or evening: the value of the entries `PAD` and `EVENING`."""

from __future__ import annotations

from typing import NamedTuple

from ..engines.core import RecordError
from ..engines.core.reading import check_bool, check_dict, check_int, check_list, check_text
from ..engines.core.registry import GAMES
from ..locales import has
from ..match.names import MAX_NAME
from .entry import MAX_TIME, Fields

MAX_NAMES = 20
MAX_EDITS = 200
MAX_TOTAL = 10**7


class Scorecard(NamedTuple):
    """Enough to list it. `score_pad` and `evening` write and check the rest, in `body`."""

    key: str
    game: str
    variant: str
    names: list[str]  # by seat
    totals: list[int]  # by side. The seats go round the sides, so partners sit opposite
    winners: list[int]  # sides
    over: bool
    body: Fields
    edits: tuple[int, ...] = ()  # when it began, and its latest changes, in ms since 1970

    def write(self) -> Fields:
        return {name: value for name, value in self._asdict().items() if name != "key"}

    @classmethod
    def check(cls, key: str, fields: Fields) -> Scorecard:
        game, variant = (check_text(fields.get(name), 40, name) for name in ("game", "variant"))
        if game not in GAMES or not has(f"{game}.variant.{variant}"):
            raise RecordError("unknown_game")

        def ints(name: str, fewest: int, most: int, low: int, high: int) -> list[int]:
            listed = check_list(fields.get(name), fewest, most, name)
            return [check_int(each, low, high, name) for each in listed]

        names = check_list(fields.get("names"), 2, MAX_NAMES, "names")
        totals = ints("totals", 2, len(names), -MAX_TOTAL, MAX_TOTAL)
        return cls(
            key=key,
            game=game,
            variant=variant,
            names=[check_text(name, MAX_NAME, "names") for name in names],
            totals=totals,
            winners=ints("winners", 0, len(totals), 0, len(totals) - 1),
            over=check_bool(fields.get("over"), "over"),
            body=check_dict(fields.get("body"), "body"),
            edits=tuple(ints("edits", 1, MAX_EDITS, 0, MAX_TIME)),
        )
