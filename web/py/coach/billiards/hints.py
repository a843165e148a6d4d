"""What is good about a hint. It is said of the very stroke that the hint sets."""

from __future__ import annotations

from ...engines.billiards.aim import too_early
from ...engines.billiards.intent import lined_up, straight_line
from ...engines.billiards.pots import is_open, margin_from
from ...engines.billiards.shot import FOUR_RAILS, Shot, shot_of
from ...engines.billiards.simulation import CUSHION, simulate
from ...engines.billiards.state import Seen, State, state_of
from ...engines.core import View
from ..verdict import Reason
from .reasons import EASY, leaves_nothing, pot_facts
from .steady import SteadyHand, cue_of


def explain(view: View[Seen], action: str) -> Reason | None:
    hand, state = SteadyHand(view), state_of(view)
    if action.startswith("shoot"):
        return _stroke(hand, state, shot_of(action))
    ready = hand.rules.apply(state, hand.seat, action)
    if ready.ending or ready.breaking or ready.safety:
        return None
    seen, cue = hand.rules.table(ready, hand.seat), cue_of(ready)
    called = ready.call if action.startswith("call") else None
    line = straight_line(ready.balls, *called) if called else lined_up(seen, cue)
    if not line or too_early(seen, line.ghost) or not margin_from(cue, line):
        return None
    return Reason("open_line", pot_facts(line)) if is_open(ready.balls, cue, line) else None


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
