"""The verdict on a shot or a choice.

A placing and a call can be changed until the shot, so they get no verdict of their own: they are
judged with it. The better action may then be another placing or call, with the rest in `line`.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ...bots.billiards.worth import EVEN
from ...bots.effort import Effort
from ...engines.billiards.shot import Shot, shot_of
from ...engines.billiards.state import Seen, State, state_of
from ...engines.billiards.table import BALLS, GROUPS
from ...engines.core import View
from .. import reviewing
from ..plugin import Judgement
from ..verdict import Reason, mark_for
from . import opening
from .reasons import Choice, pot_facts, reason_for
from .search import actions, best_plans
from .steady import Plan, SteadyHand, Trial

LIMITS = (0.15, 0.3, 0.5)
NOISE = 0.02  # a smaller loss is none

PlanSearch = Callable[[SteadyHand, State, Effort], "tuple[Plan | None, Plan | None]"]


def judge(
    view: View[Seen],
    played: str,
    effort: Effort,
    hand_for: type[SteadyHand] = SteadyHand,
    search: PlanSearch = best_plans,
) -> Judgement | None:
    hand, state = hand_for(view), state_of(view)
    verb, _, rest = played.partition(" ")
    if verb == "choose":
        return _choice(hand, state, rest, effort)
    if verb != "shoot":
        return None
    if state.breaking:
        return _break(hand, state, shot_of(played))
    return _shot(hand, state, shot_of(played), search(hand, state, effort))


def solves(view: View[Seen], played: str, answers: Sequence[str]) -> bool:
    """No finger repeats a shot exactly, so any will do that earns no mark and comes off."""
    hand, state, effort = SteadyHand(view), state_of(view), reviewing.effort()
    # After another placing or call, an answer's stroke is no longer its shot.
    if played.partition(" = ")[0] in answers and not (state.hand or state.call or state.safety):
        return True
    if not played.startswith("shoot") or state.breaking:
        found = judge(view, played, effort)
        return found is not None and not found.mark
    best = best_plans(hand, state, effort)[1]
    return is_as_good(hand, state, shot_of(played), best.value if best else 0.0)


def is_as_good(hand: SteadyHand, state: State, shot: Shot, best: float) -> bool:
    meant = hand.meant(state, shot)
    return best - meant.value < LIMITS[0] and _came_off(hand, meant, hand.trial(state, shot))


def _came_off(hand: SteadyHand, meant: Plan, actual: Trial) -> bool:
    exact = meant.trials[0]
    if hand.scores(exact):
        return hand.scores(actual) and (not meant.pot or actual.pots(meant.pot))
    return not actual.foul and not actual.scratch and actual.worth > 0


def _shot(hand: SteadyHand, state: State, shot: Shot, plans: Sequence[Plan | None]) -> Judgement:
    meant, actual = hand.meant(state, shot), hand.trial(state, shot)
    here, best = (plan if plan and plan.value >= meant.value + NOISE else meant for plan in plans)
    loss = round(best.value - meant.value, 3)
    slip = round(max(0.0, meant.trials[0].worth - actual.worth), 3)
    line, mark = actions(state, best), mark_for(loss, LIMITS)
    if mark:
        code, facts = reason_for(Choice(hand, meant, here, best))
        reason: Reason | None = Reason(code, {**facts, "line": line})
    else:
        reason = _of_the_hand(hand, meant, actual, slip)
    advice = line[0] if loss or reason else str(shot)
    return Judgement(advice, loss, mark, reason, _advantage(hand, actual), slip)


def _of_the_hand(hand: SteadyHand, meant: Plan, actual: Trial, slip: float) -> Reason | None:
    """For a good choice that did not go as it was meant."""
    if _came_off(hand, meant, actual):
        return None
    missed = meant.pot if meant.pot and not actual.pots(meant.pot) else None
    if missed and hand.scores(actual):
        # A plain combination may have been meant after all.
        combined = any(ball != missed.ball for ball, _ in actual.foreseeable)
        return None if combined else Reason("fluke", pot_facts(missed))
    return Reason("slip", {}) if slip or missed else None


def _break(hand: SteadyHand, state: State, shot: Shot) -> Judgement:
    value, reason = opening.break_value(hand, state, shot)
    loss, best = round(EVEN - value, 3), opening.full_break(state) if reason else shot
    advantage = _advantage(hand, hand.trial(state, shot))
    return Judgement(str(best), loss, mark_for(loss, LIMITS), reason, advantage)


def _choice(hand: SteadyHand, state: State, played: str, effort: Effort) -> Judgement:
    plans = {each: opening.choice_plan(hand, state, each, effort) for each in state.choices}
    values = {each: opening.choice_value(each, plan) for each, plan in plans.items()}
    best = max(values, key=lambda each: values[each] + NOISE * (each == played))
    loss = round(values[best] - values[played], 3)
    mark = mark_for(loss, LIMITS)
    reason = opening.choice_reason(best, plans, played) if mark else None
    return Judgement(f"choose {best}", loss, mark, reason, round(values[played] - EVEN, 3))


def _advantage(hand: SteadyHand, actual: Trial) -> float:
    """In this rack, as the shot really left it: by who has fewer balls, and who has the table."""
    after = actual.after
    if hand.rules.solo:
        return round(after.balls[1:].count(None) / (BALLS - 1), 3)
    if after.ending:
        return 2 * actual.worth - 1
    lead = 0.0
    if after.groups:
        own, other = (
            sum(bool(after.balls[ball]) for ball in GROUPS[after.groups[seat]])
            for seat in (hand.seat, 1 - hand.seat)
        )
        lead = (other - own) / (other + own + 4)
    return round(0.8 * lead + actual.worth - EVEN, 3)
