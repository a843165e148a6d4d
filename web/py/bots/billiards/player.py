"""A turn at levels 1 to 5.

A turn may take three actions, each chosen afresh. They agree because planning uses no chance,
and each later one plans within what the earlier ones fixed. Only the stroke itself is unsteady.
"""

from __future__ import annotations

from typing import cast

from ...engines.billiards.angles import bearing
from ...engines.billiards.rules import Billiards
from ...engines.billiards.shot import Shot
from ...engines.billiards.state import SAFETY, Seen, State, state_of
from ...engines.billiards.table import CUE, EIGHT, HEAD_STRING, WIDTH, fits
from ...engines.billiards.tournament import BREAK, FROM_HEAD, PLAY_ON, SPOT, SPOT_FROM_HEAD
from ...engines.core import View
from ...engines.core.registry import rules_for
from ..effort import Effort, Scored
from .search import Search
from .skill import SKILLS, unsteady
from .worth import EVEN

PREFERRED = (SPOT, SPOT_FROM_HEAD, BREAK, FROM_HEAD, PLAY_ON)
SHOWN = 5


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    state, skill = state_of(view), SKILLS[effort.level]
    if state.choices:
        return [Scored(f"choose {each}", EVEN) for each in PREFERRED if each in state.choices]
    called = bool(state.call or state.safety)
    placing = bool(state.hand) and not called and not view.action.startswith("place")
    if state.breaking:
        return [Scored(_break(state, effort, placing), EVEN)]
    rules = cast(Billiards, rules_for(view.game, view.seats, view.options))
    must_call = bool(view.table["callable"])
    work = skill.work // (1 + bool(state.hand) + must_call)
    plans = Search(rules, state, effort, work).plans(placing)
    actions: dict[str, float] = {}
    for plan in plans[:SHOWN]:
        if placing and (spot := plan.state.balls[CUE]):
            action = f"place {spot[0]} {spot[1]}"
        elif must_call and not called:
            action = call_for(plan.state)
        else:
            action = str(unsteady(plan.shot, skill, effort.chance))
        actions.setdefault(action, plan.value)
    return [Scored(*each) for each in actions.items()]


def call_for(planned: State) -> str:
    if planned.call is None:
        return f"call {SAFETY}"
    ball, pocket = planned.call
    return f"call {pocket}" if ball == EIGHT else f"call {pocket} {ball}"


def _break(state: State, effort: Effort, placing: bool) -> str:
    """From near the middle of the head string, full on the nearest ball."""
    spot = (HEAD_STRING, WIDTH // 2 - 1500 + effort.chance.below(3001))
    if placing and fits(state.balls, CUE, *spot):
        return f"place {spot[0]} {spot[1]}"
    (x, y), *others = (spot for spot in state.balls if spot)
    apex, skill = min(others), SKILLS[effort.level]
    shot = Shot(bearing(apex[0] - x, apex[1] - y), skill.break_power, 0, -10)
    return str(unsteady(shot, skill, effort.chance))
