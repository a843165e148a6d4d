"""Level 6: a net plays each move out, in deals that explain the others' choices."""

from __future__ import annotations

from ....engines.core import View
from ....engines.dominoes.state import Seen
from ...effort import Effort, Scored
from .endgame import solved
from .outlook import Outlook
from .race import Race

WORK, MOST_DEALS = 40_000, 1000  # for one decision


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    if len(view.moves) == 1:
        return [Scored(view.moves[0], 0.0)]
    outlook = Outlook(view)
    values = solved(outlook, effort) or Race(outlook).run(effort, WORK, MOST_DEALS)
    return [
        Scored(move, values[lay])
        for lay in sorted(values, key=lambda lay: -values[lay])
        for move in view.moves
        if outlook.lays[move] == lay
    ]
