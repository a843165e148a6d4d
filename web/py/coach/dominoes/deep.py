"""The deeper look: level 6 picks a rival for the move, and the same judge weighs the two."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import repeat

from ...bots.dominoes import deep
from ...bots.dominoes.deep.endgame import solved
from ...bots.dominoes.deep.outlook import Outlook
from ...bots.dominoes.sampling import round_of
from ...bots.effort import Effort
from ...engines.core import View
from ...engines.dominoes.state import Seen
from ..plugin import DeeperLook, Judgement
from .judge import judge
from .weighing import Weighing

WORK = 80_000  # for one weighing, as level 6 counts it


class DeepWeighing(Weighing):
    DEALS = AZNIF_DEALS = (800, 2000)

    def _tried(self, view: View[Seen], careful: bool) -> Iterator[list[float]]:
        outlook = self._outlook = Outlook(view)
        lays = [outlook.lays[move] for move in view.moves]
        if exact := solved(outlook, self._effort):
            yield [exact[lay] for lay in lays]
            return
        outlook.net.work = 0  # an exact search that was given up does not count
        for times, deal in outlook.deals(self._effort.chance):
            yield from repeat([outlook.value(deal, lay) for lay in lays], times)

    def _spent(self) -> bool:
        return super()._spent() or self._outlook.net.work >= WORK


def _judge(view: View[Seen], played: str, effort: Effort) -> Judgement | None:
    if len(view.moves) < 2:
        return None
    outcome = round_of(view).outcome
    others = (each.action for each in deep.score(view, effort))
    rival = next((move for move in others if outcome(move) != outcome(played)), None)
    if rival is None:
        return None
    return judge(replace(view, moves=[played, rival]), played, effort, DeepWeighing)


DEEPER_LOOK = DeeperLook(_judge)
