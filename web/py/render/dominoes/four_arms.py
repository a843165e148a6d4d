"""Aznif's four arms fitted to an area, with a numbered mark at each open end."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache, lru_cache, partial
from itertools import combinations
from math import dist

from ...engines.dominoes.layout import Layout
from ..geometry import Box, Point
from .line import SHRUNK, WORTH_MOVING, End, Line, Space, centred, unit_for
from .pinwheel import Plan, pinwheel
from .snake import Place

# The longest first, so that of two plans that give tiles of one size the straighter is taken.
PLANS = [
    Plan((across, across, along, along), spin)
    for along in (13, 9, 7, 5)
    for across in (12.5, 8.5, 6.5, 4.5)
    for spin in (1, -1)
]
ACROSS, ALONG = (10.5, 8.5, 7.5, 6.5, 5.5, 4.5), (11, 9, 8, 7, 6, 5)  # for one arm alone
CRAMPED = 18  # px; with a smaller unit, a small gain is worth moving the tiles for
WORTH_MOVING_CRAMPED = 1.05


def plan_for(layout: Layout, sides: Sequence[str], space: Space) -> Plan:
    """`sides` are the ends that tiles were laid at, in order. A plan is kept while it serves."""
    return _plan(layout, tuple(sides), space)[0]


@lru_cache(maxsize=64)
def _plan(layout: Layout, sides: tuple[str, ...], space: Space) -> tuple[Plan, float]:
    """The plan, and the unit that it gave when it was last compared with the others."""

    unit = cache(partial(_unit, layout, space))
    before = layout.without_last(sides[-1]) if sides else None
    if before is None or not before.arms_open:
        plan = _best(unit)
        return plan, unit(plan)
    plan, compared = _plan(before, sides[:-1], space)
    now = unit(plan)
    if now >= compared * (SHRUNK if now >= CRAMPED else 1):
        return plan, compared
    best = _best(unit)
    enough = now * (WORTH_MOVING if now >= CRAMPED else WORTH_MOVING_CRAMPED)
    return (best, unit(best)) if unit(best) > enough else (plan, now)


def _best(unit: Callable[[Plan], float]) -> Plan:
    """The best of PLANS; if that is cramped, with each arm's reach then fitted on its own."""
    best = max(PLANS, key=unit)
    for arm, reaches in enumerate((ACROSS, ACROSS, ALONG, ALONG) if unit(best) < CRAMPED else ()):
        others = ((*best.reaches[:arm], reach, *best.reaches[arm + 1 :]) for reach in reaches)
        best = max(best, *(Plan(each, best.spin) for each in others), key=unit)
    return best


def _unit(layout: Layout, space: Space, plan: Plan) -> float:
    """Halved if a mark would touch another or a tile, as it can among far smaller tiles."""
    places, ends = _laid(layout, plan, space.radius)
    unit = unit_for(places, list(ends.values()), space)
    if unit >= space.radius:
        return unit
    boxes = [Box.around(*(n * unit for n in (p.x, p.y, *p.size))) for p in places]
    centres = [e._replace(tip=(e.tip[0] * unit, e.tip[1] * unit)).centre for e in ends.values()]
    touching = any(dist(a, b) < 2 * space.radius for a, b in combinations(centres, 2))
    touching |= any(box.distance(*centre) < space.radius for box in boxes for centre in centres)
    return unit / 2 if touching else unit


def fit_arms(layout: Layout, plan: Plan, space: Space, centre: Point) -> Line:
    return centred(*_laid(layout, plan, space.radius), space, centre)


def _laid(layout: Layout, plan: Plan, radius: float) -> tuple[list[Place], dict[str, End]]:
    places, joints = pinwheel(layout, plan)
    return places, {side: End(end, *joints[side], radius) for side, end in layout.ends.items()}
