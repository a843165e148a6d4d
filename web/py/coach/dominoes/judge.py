"""A verdict on one tile."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from ...bots.dominoes.sampling import round_of
from ...bots.effort import Effort
from ...engines.core import View
from ...engines.dominoes.state import Seen
from .. import reviewing
from ..plugin import Judgement
from ..verdict import figures, mark_for
from .reasons import fault
from .weighing import Weighing

LIMITS = (0.05, 0.12, 0.25)
HALF_LOSS = 0.1
SURE = 3  # standard errors that a loss must reach to be marked
# Below this many it must also stand in fresh deals. So must any inaccuracy, since a sample that
# misses a rare big swing understates its own noise.
CERTAIN = 5
CONFIRMED = 2
AS_GOOD = 0.015


def judge(
    view: View[Seen], played: str, effort: Effort, weigh: type[Weighing] = Weighing
) -> Judgement | None:
    if len(view.moves) < 2 or len(set(map(round_of(view).outcome, view.moves))) < 2:
        return None
    weighing = weigh(view, effort)
    for count in weighing.counts:
        best = weighing.deal(count).best
        loss = round(weighing.gap(best, played), 3)
        sure = loss > SURE * weighing.noise(best, played)
        if sure or loss < LIMITS[0]:
            break
    worth, mark = weighing.worth(played), mark_for(loss, LIMITS) if sure else ""
    if mark and loss < max(LIMITS[1], CERTAIN * weighing.noise(best, played)):
        mark = mark if _stands(replace(view, moves=[best, played]), effort, weigh) else ""
    reason = (fault(view, best, played) or figures(weighing.worth(best), worth)) if mark else None
    return Judgement(best if loss else played, loss, mark, reason, round(worth, 3))


def _stands(pair: View[Seen], effort: Effort, weigh: type[Weighing]) -> bool:
    """The best of several moves was partly the luckiest, so two are tried again on their own."""
    again = weigh(pair, effort)
    again.deal(again.counts[-1])
    return again.gap(*pair.moves) > max(LIMITS[0] / 2, CONFIRMED * again.noise(*pair.moves))


def solves(view: View[Seen], played: str, answers: Sequence[str]) -> bool:
    """Any tile will do that is as good as an answer."""
    if played in answers:
        return True
    legal = [answer for answer in answers if answer in view.moves]
    if played not in view.moves or not legal:
        return False
    weighing = Weighing(view, reviewing.effort())
    return weighing.deal(weighing.counts[-1]).gap(legal[0], played) < AS_GOOD
