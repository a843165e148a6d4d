"""What is good about a hint. It is said of the very stroke that the hint sets."""

from __future__ import annotations

from ...engines.billiards.intent import straight_line
from ...engines.billiards.pots import is_open, margin_from
from ...engines.billiards.shot import FOUR_RAILS, Shot, shot_of
from ...engines.billiards.simulation import CUSHION, simulate
from ...engines.billiards.state import Seen, State, must_cross, state_of
from ...engines.core import View
from ..verdict import Reason
from .reasons import EASY, leaves_nothing, pot_facts
from .steady import SteadyHand, cue_of


def explain(view: View[Seen], action: str) -> Reason | None:
    hand, state = SteadyHand(view), state_of(view)
    if action.startswith("shoot"):
        return _stroke(hand, state, shot_of(action))
    ready = hand.rules.apply(state, hand.seat, action)
    if ready.ending or ready.breaking or must_cross(ready.hand, ready.breaking):
        return None
    if ready.call and action.startswith("call"):
        line, cue = straight_line(ready.balls, *ready.call), cue_of(ready)
        on = line and margin_from(cue, line) and is_open(ready.balls, cue, line)
        return Reason("open_line", pot_facts(line)) if line and on else None
    chance, line = hand.easiest(ready)
    on = line and chance >= EASY and not ready.safety
    return Reason("open_line", pot_facts(line)) if line and on else None


def _stroke(hand: SteadyHand, state: State, shot: Shot) -> Reason | None:
    trial = hand.trial(state, shot)
    if state.breaking:
        return Reason("spreads", {}) if trial.outcome.rails == FOUR_RAILS else None
    if hand.scores(trial):
        own = [pot for pot in trial.outcome.pots if pot[0] in hand.rules.targets(state)]
        ball, pocket = state.call or own[0]
        facts = {"ball": ball, "pocket": pocket}
        if trial.after.ending:
            return Reason("finishes", facts)
        chance, following = hand.easiest(trial.after)
        if following and chance >= EASY:
            return Reason("pots_and_leaves", {**facts, "next": following.ball})
        return Reason("pots", facts)
    if trial.foul or trial.scratch or trial.after.ending or not trial.outcome.first:
        return None
    if leaves_nothing(hand, trial):
        return Reason("safe", {})
    run = simulate(state.balls, shot)
    run.outcome()
    kicked = run.impacts[0].kind == CUSHION
    return Reason("kick", {"ball": trial.outcome.first}) if kicked else None
