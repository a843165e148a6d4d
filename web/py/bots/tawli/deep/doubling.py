"""Doubles and takes, with both sides' rolls and doubles played out for two turns."""

from __future__ import annotations

from ....engines.core import View
from ....engines.tawli.state import ANSWER, Seen, board_seen
from ...effort import Effort
from .. import cube
from .search import Outlook, Search
from .stakes import stake_of

PLAIN = 0.15  # a choice that is so clear after one roll is not looked into further


def choices(view: View[Seen], effort: Effort) -> dict[str, float]:
    """What each of the two actions is worth to the seat to act."""
    answering = view.table["phase"] == ANSWER
    doubler = (view.turn or 0) ^ answering
    stake, search = stake_of(view, doubler), Search(effort)
    if stake.cube is None:
        return cube.choices(view)
    outlook = Outlook.of(board_seen(view.table, doubler))
    held, taken = stake.cube.prospects(outlook)
    for _ in range(2):
        outlook = search.deepened(outlook, stake.prices)
        if effort.out_of_time():
            break
        held, taken = stake.cube.prospects(outlook)
        if abs(taken - 1 if answering else min(taken, 1) - held) > PLAIN:
            break
    if answering:
        return {"take": -taken, "drop": -1.0}
    # Where the two are equal it waits, unless the match already hangs on this round.
    urge = cube.CERTAIN if stake.cube.their_need <= stake.cube.value else 0.0
    return {"roll": round(held, 6), "double": round(min(taken, 1.0) + urge, 6)}
