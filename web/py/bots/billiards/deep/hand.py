"""Level 6's hand, which is level 5's, and the errors that stand for it in a rehearsal."""

from __future__ import annotations

from math import sqrt
from typing import NamedTuple

from ..skill import SKILLS

HAND = SKILLS[5]
WILDEST = 3.6  # standard deviations of aim
# Multiples of these fill a cube evenly: the inverse powers of the root of x⁶ = x + 1.
STEPS = (0.8812714616, 0.7766393890, 0.6844301296, 0.6031687407, 0.5315553977)


class Error(NamedTuple):
    aim: float  # in standard deviations
    power: float
    tip: float
    weight: float


def evenly(index: int) -> list[float]:
    """Five numbers from 0 to 1. Any run of indices spreads them evenly, with no use of chance."""
    return [(0.5 + index * step) % 1 for step in STEPS]


def _peaked(share: float) -> float:
    """From -1 to 1, by a triangular law."""
    return sqrt(2 * share) - 1 if share < 0.5 else 1 - sqrt(2 - 2 * share)


def _errors(pairs: int) -> list[Error]:
    """Opposite pairs. Wild aims end most runs, so they come too often, and weigh less for it."""
    errors = []
    for pair in range(pairs):
        left = sqrt(1 - (0.75 + pair * 0.6180339887) % 1)
        aim = WILDEST * (1 - left)
        power = 2.6 * _peaked((0.85 + pair * 0.4142135624) % 1)
        tip = 2.6 * _peaked((0.3 + pair * 0.7320508076) % 1)
        bell = 1 - aim * aim / 128
        for _ in range(6):
            bell *= bell
        errors += [Error(sign * aim, sign * power, sign * tip, bell / left) for sign in (1, -1)]
    return errors


ERRORS = _errors(23)
