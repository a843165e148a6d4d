"""The dominoes bot: deal the unseen tiles many times over, and try each move in each deal."""

from __future__ import annotations

from ...engines.core import View
from ...engines.dominoes.state import Seen, as_aznif
from ..effort import Effort, Scored
from ..plugin import GameBot, Score
from .aznif import AznifRound
from .bits import INDEX, PIPS
from .sampling import Budget, trials

BUDGETS = {3: Budget(2), 4: Budget(48), 5: Budget(1000, careful=True, solved=10)}
# Four ends make a wider search, and level 2 already takes the points that are in sight.
AZNIF_BUDGETS = {3: Budget(10), 4: Budget(48), 5: Budget(300, careful=True, solved=7)}


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    moves = effort.chance.shuffled(view.moves)
    if len(moves) == 1 or effort.level == 1:
        return [Scored(move, 0.0) for move in moves]
    moves.sort(key=lambda move: -PIPS[INDEX[move[:3]]])
    if as_aznif(view.table):
        rest = AznifRound(view, careful=False)
        moves.sort(key=lambda move: -rest.outcome(move)[1].points)
    if effort.level == 2:
        return [Scored(move, 0.0) for move in moves]
    totals, played = [0.0] * len(moves), 0
    for values in trials(view, moves, budget(view, effort.level), effort.chance):
        totals, played = [total + value for total, value in zip(totals, values)], played + 1
        if effort.out_of_time():
            break
    scored = (Scored(move, total / played) for move, total in zip(moves, totals))
    return sorted(scored, key=lambda each: -each.value)


def budget(view: View[Seen], level: int) -> Budget:
    return (AZNIF_BUDGETS if as_aznif(view.table) else BUDGETS)[level]


def _deep() -> Score:
    from . import deep

    return deep.score


PLUGIN = GameBot(score, deep=_deep)
