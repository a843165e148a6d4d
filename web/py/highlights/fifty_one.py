"""What is worth telling in 51."""

from __future__ import annotations

from collections.abc import Iterator

from ..engines.core import View
from ..engines.fifty_one.cards import JOKER
from ..engines.fifty_one.state import Seen
from .plugin import GameHighlights, Highlight

BIG_OPENING = 80  # points
LONG_RUN = 6  # cards


def _find(before: View[Seen], after: View[Seen], seat: int) -> Iterator[Highlight]:
    was, now, verb = before.table, after.table, after.action.split()[0]
    laid = now["melds"][len(was["melds"]) :]
    if laid and not was["opened"][seat]:
        value = sum(meld["value"] for meld in laid)
        yield Highlight(
            "big_opening" if value >= BIG_OPENING else "opening", seat, {"value": value}
        )
    longest = max((len(meld["cards"]) for meld in laid if meld["kind"] == "run"), default=0)
    if longest >= LONG_RUN:
        yield Highlight("long_run", seat, {"length": longest})
    if verb == "konkan":
        yield Highlight("announced", seat, {})
    if verb == "swap":
        yield Highlight("joker_taken", seat, {})
    if not (ending := now["ending"]):
        if after.action == f"discard {JOKER}":
            yield Highlight("joker_thrown", seat, {})
        if verb == "discard" and now["held"][seat] == 1:
            yield Highlight("last_card", seat, {})
    elif ending["winner"] is not None:
        yield Highlight(ending["reason"], seat, {})
        for each, (opened, charge) in enumerate(zip(now["opened"], ending["charges"])):
            if not opened and charge["why"] != "partner":
                yield Highlight("unopened", each, {"points": charge["points"]})


PLUGIN = GameHighlights(
    (
        "konkan",
        "hand",
        "out",  # went out in any other way
        "announced",  # a konkan
        "unopened",  # had not opened when an opponent went out
        "joker_taken",  # from a meld on the table
        "big_opening",
        "long_run",  # laid at once
        "opening",  # below BIG_OPENING
        "joker_thrown",
        "last_card",  # ended the turn with one card
    ),
    _find,
)
