"""The break, and what may be chosen after a tournament's."""

from __future__ import annotations

from ...bots.billiards.worth import EVEN, FOUL
from ...bots.effort import Effort
from ...engines.billiards.angles import bearing
from ...engines.billiards.intent import apart
from ...engines.billiards.pots import toward
from ...engines.billiards.shot import FOUR_RAILS, Shot
from ...engines.billiards.state import State
from ...engines.billiards.table import CUE
from ...engines.billiards.tournament import BREAK, GIVE_BREAK
from ..verdict import Reason, figures
from .search import best_plans
from .steady import Plan, SteadyHand, cue_of

BREAK_POWER = 1100
AT_THE_RACK = 900  # an aim this near to the nearest ball was meant for the rack
SOFT, WEAK = 500, 0.33  # a softer break may be a weak one, which is worth this
RERACKS = {BREAK: EVEN, GIVE_BREAK: EVEN - 0.05}


def full_break(state: State) -> Shot:
    cue = cue_of(state)
    ways = (toward(cue, spot) for spot in state.balls[1:] if spot)
    return Shot(bearing(*min(ways, key=lambda way: way[1])[0]), BREAK_POWER, 0, -10)


def break_value(hand: SteadyHand, state: State, shot: Shot) -> tuple[float, Reason | None]:
    """What drops on a break is luck, so only the aim at the rack and the power are judged."""
    full = full_break(state)
    if apart(shot.angle, full.angle) <= AT_THE_RACK:
        shot = shot._replace(angle=full.angle)
        if shot.power >= SOFT:
            return EVEN, None
    outcome = hand.trial(state, shot).outcome
    if outcome.first == CUE:
        return WEAK if hand.rules.solo else FOUL, Reason("foul", {"foul": "no_contact"})
    return (EVEN, None) if outcome.rails == FOUR_RAILS else (WEAK, Reason("weak_break", {}))


def choice_plan(hand: SteadyHand, state: State, choice: str, effort: Effort) -> Plan | None:
    """The best shot after a choice to play on."""
    if choice in RERACKS:
        return None
    return best_plans(hand, hand.rules.chosen(state, choice), effort)[1]


def choice_value(choice: str, plan: Plan | None) -> float:
    return plan.value if plan else RERACKS.get(choice, FOUL)


def choice_reason(best: str, plans: dict[str, Plan | None], played: str) -> Reason:
    better, own = plans[best], plans[played]
    if better and better.pot:
        return Reason("better_choice", {"ball": better.pot.ball, "pocket": better.pot.pocket})
    return figures(choice_value(best, better), choice_value(played, own))
