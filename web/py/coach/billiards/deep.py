"""The deeper look: the same judge, on level 6's values and with its pots to choose from too."""

from __future__ import annotations

from copy import copy
from dataclasses import replace

from ...bots.billiards.deep.outlook import Outlook
from ...bots.billiards.deep.search import WORK, Search
from ...bots.effort import Effort
from ...engines.billiards.intent import lined_up
from ...engines.billiards.state import Seen, State
from ...engines.core import View
from ..plugin import DeeperLook, Judgement
from ..reviewing import LEVEL
from .judge import judge
from .search import WORTH_MOVING, best_plans, preferred
from .steady import Plan, SteadyHand, cue_of

FINALISTS = 6
MORE_ERRORS = ((0.3, 0.2), (0.9, -0.7), (1.1, 1.0), (0.1, -1.8))


class DeepHand(SteadyHand):
    errors = (*SteadyHand.errors, *MORE_ERRORS, *((-aim, -power) for aim, power in MORE_ERRORS))

    def __init__(self, view: View[Seen]) -> None:
        super().__init__(view)
        self.judge = Outlook(self.rules, self.seat)


def _deep_plans(hand: SteadyHand, state: State, effort: Effort) -> tuple[Plan | None, Plan | None]:
    here, best = best_plans(hand, state, effort)
    uncalled = replace(state, call=None, safety=False)
    found = Search(hand.rules, uncalled, effort, bool(state.hand), WORK // 3).best_plans()
    finalists = found[: 1 if effort.out_of_time() else FINALISTS]
    # Through `meant`, so that the advice would be judged as it is valued here.
    plans = [hand.meant(plan.state, plan.shot) for plan in finalists if plan.pots]
    plans = [plan for plan in plans if hand.scores(plan.trials[0])]
    if not state.hand:
        best = preferred([best, *plans] if best else plans)
        return best, best
    least = here.value + WORTH_MOVING if here else 0.0
    plans = [plan for plan in plans if plan.value > least and _shows_its_pot(hand, plan)]
    return here, preferred([best, *plans] if best else plans)


def _shows_its_pot(hand: SteadyHand, plan: Plan) -> bool:
    """The advice may be given as the placing alone."""
    shown = lined_up(hand.rules.table(plan.state, hand.seat), cue_of(plan.state))
    return shown is not None and shown == plan.pot


def _judge(view: View[Seen], played: str, effort: Effort) -> Judgement | None:
    ordinary = copy(effort)
    ordinary.level = LEVEL  # which pots the ordinary search lists depends on it
    return judge(view, played, ordinary, DeepHand, _deep_plans)


DEEPER_LOOK = DeeperLook(_judge)
