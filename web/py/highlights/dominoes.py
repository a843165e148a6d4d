"""What is worth telling in dominoes."""

from __future__ import annotations

from collections.abc import Iterator

from ..engines.core import View
from ..engines.dominoes.state import Seen, SeenEnding, as_aznif
from ..engines.dominoes.tiles import BY_NAME
from .plugin import GameHighlights, Highlight

BIG_ROUND = 40  # points
LONG_DRAW = 4  # tiles in one turn


def _find(before: View[Seen], after: View[Seen], seat: int) -> Iterator[Highlight]:
    table, word = after.table, after.action.split()[0]
    earlier, teams = before.table["events"], table["teams"]
    if word == "pass" and earlier:
        last = earlier[-1]
        if last["action"] not in ("draw", "pass") and teams[last["seat"]] != teams[seat]:
            yield Highlight("forced_pass", last["seat"], {"passed": seat})
    elif word == "draw":
        own = [each["seat"] == seat and each["action"] == "draw" for each in table["events"]]
        if own[-LONG_DRAW - 1 :] == [False] + [True] * LONG_DRAW:
            yield Highlight("long_draw", seat, {"count": LONG_DRAW})
    elif word == "6-6" and before.table["line"]:
        yield Highlight("double_six", seat, {})
    if table["ending"]:
        yield from _ending(table, table["ending"], seat)
    elif not table["held"][seat]:  # in Aznif, with a tile that reached the target
        yield from _going_out(table, seat, 0)


def _ending(table: Seen, ending: SeenEnding, seat: int) -> Iterator[Highlight]:
    points, winners = ending["points"], ending["winners"]
    if points >= BIG_ROUND:
        winner, aznif = seat if seat in winners else winners[0], as_aznif(table)
        in_all = points + (aznif["scored"][winner] if aznif else 0)
        yield Highlight("big_round", winner, {"points": in_all})
    if ending["reason"] == "tie":
        yield Highlight("tie", seat, {})
    elif ending["reason"] == "blocked":
        # A last draw can show the block too. It is the work of who laid the last tile.
        laid = [each["seat"] for each in table["events"] if each["action"] not in ("draw", "pass")]
        for blocker in laid[-1:]:
            yield Highlight(
                "block" if blocker in winners else "bad_block", blocker, {"points": points}
            )
    else:
        yield from _going_out(table, seat, points)


def _going_out(table: Seen, seat: int, points: int) -> Iterator[Highlight]:
    yield Highlight("out", seat, {"points": points})
    last = table["events"][-1]
    high, low = BY_NAME[last["action"].split()[0]]
    if high == low:
        yield Highlight("double_out", seat, {"number": high})
    elif set(last["ends"]) == {high, low}:
        yield Highlight("both_ends", seat, {})


PLUGIN = GameHighlights(
    (
        "big_round",  # hands worth BIG_ROUND or more; `points` is all that the round gave
        "both_ends",  # went out with the one tile that has the only two open numbers
        "double_out",  # went out with a double
        "block",  # blocked the line, and won by it
        "bad_block",  # blocked it, and lost
        "tie",
        "out",
        "long_draw",
        "forced_pass",  # laid a tile after which the next opponent passed
        "double_six",  # laid it, other than to open
    ),
    _find,
)
