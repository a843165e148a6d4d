"""Level 6. It has level 5's hand, break and unit of value, and plans to clear the table."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from ....engines.billiards.rack import return_cue
from ....engines.billiards.rules import Billiards
from ....engines.billiards.state import Seen, State, state_of
from ....engines.billiards.table import CUE, moved
from ....engines.core import View
from ....engines.core.registry import rules_for
from ...effort import DEEP, Effort, Scored
from ..player import SHOWN, call_for
from ..player import score as level_5_score
from ..skill import unsteady
from .hand import HAND
from .search import WORK, Plan, Search

# The turn that was last planned. Planning it again would give the same, so this only saves time.
_planned: dict[tuple[type[Billiards], str, State], list[Plan]] = {}


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    state = state_of(view)
    if state.choices or state.breaking:
        return level_5_score(view, Effort(DEEP - 1, effort.chance))
    rules = cast(Billiards, rules_for(view.game, view.seats, view.options))
    called = bool(state.call or state.safety)
    placing = bool(state.hand) and not called and not view.action.startswith("place")
    begun = called or (bool(state.hand) and not placing)
    plans = _turn(rules, state, effort, begun)
    if begun and _follows(plans[0].state, state, called):
        plans = [plan for plan in plans if _follows(plan.state, state, called)]
    elif begun:  # by somebody else
        plans = Search(rules, state, effort, False, WORK // 6).best_plans()
    actions: dict[str, float] = {}
    for plan in plans[:SHOWN]:
        if placing:
            action = "place {} {}".format(*plan.idea.cue)
        elif view.table["callable"] and not called:
            action = call_for(plan.state)
        else:
            action = str(unsteady(plan.shot, HAND, effort.chance))
        actions.setdefault(action, min(plan.value, plans[0].value))
    return [Scored(*each) for each in actions.items()]


def _turn(rules: Billiards, state: State, effort: Effort, begun: bool) -> list[Plan]:
    """The plans for the whole turn, whatever has been placed or called in it so far."""
    balls = return_cue(moved(state.balls, CUE, None)) if state.hand else state.balls
    start = replace(state, balls=balls, call=None, safety=False)
    key = (type(rules), str(rules.options), start)
    if not begun or key not in _planned:
        plans = Search(rules, start, effort, bool(state.hand)).best_plans()
        _planned.clear()
        _planned[key] = plans
    return _planned[key]


def _follows(planned: State, state: State, called: bool) -> bool:
    return planned.balls == state.balls and (not called or planned.call == state.call)
