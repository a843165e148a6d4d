"""Aznif's four arms fitted to an area, with a numbered mark at each open end."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache

from ...engines.dominoes.layout import Layout
from ..geometry import Point
from .line import SHRUNK, WORTH_MOVING, End, Line, Space, centred, unit_for
from .pinwheel import Plan, pinwheel
from .snake import Place

# The longest first, so that of two plans that give tiles of one size the straighter is taken.
PLANS = [
    Plan(across, along, spin)
    for along in (13, 11, 9, 8, 7, 6, 5)
    for across in (12.5, 10.5, 8.5, 6.5, 5.5, 4.5)
    for spin in (1, -1)
]
CRAMPED = 18  # px; with a smaller unit, a small gain is worth moving the tiles for
WORTH_MOVING_CRAMPED = 1.05


def plan_for(layout: Layout, sides: Sequence[str], space: Space) -> Plan:
    """`sides` are the ends that tiles were laid at, in order. A plan is kept while it serves."""
    return _plan(layout, tuple(sides), space)[0]


@lru_cache(maxsize=64)
def _plan(layout: Layout, sides: tuple[str, ...], space: Space) -> tuple[Plan, float]:
    """The plan, and the unit that it gave when it was last compared with the others."""

    def unit(plan: Plan) -> float:
        places, ends = _laid(layout, plan, space.radius)
        return unit_for(places, list(ends.values()), space)

    before = layout.without_last(sides[-1]) if sides else None
    if before is None or not before.arms_open:
        plan = max(PLANS, key=unit)
        return plan, unit(plan)
    plan, compared = _plan(before, sides[:-1], space)
    now = unit(plan)
    if now >= compared * (SHRUNK if now >= CRAMPED else 1):
        return plan, compared
    best = max(PLANS, key=unit)
    enough = now * (WORTH_MOVING if now >= CRAMPED else WORTH_MOVING_CRAMPED)
    return (best, unit(best)) if unit(best) > enough else (plan, now)


def fit_arms(layout: Layout, plan: Plan, space: Space, centre: Point) -> Line:
    return centred(*_laid(layout, plan, space.radius), space, centre)


def _laid(layout: Layout, plan: Plan, radius: float) -> tuple[list[Place], dict[str, End]]:
    places, joints = pinwheel(layout, plan)
    return places, {side: End(end, *joints[side], radius) for side, end in layout.ends.items()}
