"""What is worth telling in tawli."""

from __future__ import annotations

from collections.abc import Iterator

from ..engines.core import View
from ..engines.tawli.board import BAR, HIT, HOME, PIN
from ..engines.tawli.dice import is_turn
from ..engines.tawli.state import Seen, SeenTurn
from .plugin import GameHighlights, Highlight

PRIME = 5  # points in a row
_ENDINGS = {"mars": "mars", "triple": "mars", "mother": "mother"}


def _find(before: View[Seen], after: View[Seen], seat: int) -> Iterator[Highlight]:
    was, now = before.table, after.table
    if (ending := now["ending"]) and ending["winner"] is not None:
        facts = {"points": ending["points"], "worth": ending["worth"]}
        yield Highlight(_ENDINGS.get(ending["reason"], "round"), ending["winner"], facts)
    if not (turn := now["last"]) or not is_turn(after.action):
        return
    effects = [hop["effect"] for hop in turn["hops"]]
    if hits := effects.count(HIT):
        yield Highlight("double_hit" if hits > 1 else "hit", seat, {"count": hits})
    if PIN in effects:
        yield Highlight("pin", seat, {})
    if not effects and now["bar"][seat]:
        yield Highlight("shut_out", seat, {})
    if _lucky(was, now, turn):
        yield Highlight("lucky_double", seat, {"die": turn["dice"][0]})
    if (length := _prime(now, seat)) >= PRIME and length > _prime(was, seat):
        yield Highlight("prime", seat, {"length": length})
    if (
        now["bar"][1 - seat]
        and _closed(now, seat)
        and not (was["bar"][1 - seat] and _closed(was, seat))
    ):
        yield Highlight("closed_home", seat, {})


def _lucky(was: Seen, now: Seen, turn: SeenTurn) -> bool:
    """A double that hit, pinned or entered, or a high one that took the lead in pips."""
    seat, (die, other), hops = turn["seat"], turn["dice"], turn["hops"]
    if die != other:
        return False
    behind = was["pips"][seat] > was["pips"][1 - seat] + 8  # by more than an average roll
    overtook = behind and now["pips"][seat] < now["pips"][1 - seat]
    return overtook or any(hop["effect"] or hop["source"] == BAR for hop in hops)


def _prime(table: Seen, seat: int) -> int:
    """The most points in a row with two checkers each, and an opposing checker yet to pass."""
    theirs = [*table["points"][1 - seat], table["bar"][1 - seat]]
    rearmost = BAR - max((place for place, count in enumerate(theirs, 1) if count), default=0)
    longest = length = 0
    for point, count in enumerate(table["points"][seat], 1):
        length = length + 1 if count > 1 and point > rearmost else 0
        longest = max(longest, length)
    return longest


def _closed(table: Seen, seat: int) -> bool:
    return min(table["points"][seat][:HOME]) > 1


PLUGIN = GameHighlights(
    (
        "mars",  # `worth` is 3 for a triple win
        "mother",
        "round",  # any other round won
        "closed_home",  # all six points, with an opposing checker on the bar
        "double_hit",
        "prime",
        "lucky_double",
        "hit",
        "pin",
        "shut_out",  # could not enter from the bar
    ),
    _find,
)
