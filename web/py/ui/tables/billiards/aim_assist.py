"""Aiming at a ball for a player who cannot point: does it line up with a pocket?"""

from __future__ import annotations

import math
from typing import NamedTuple

from ....engines.billiards.aim import too_early
from ....engines.billiards.state import Seen
from ....engines.billiards.table import CUE, DIAMETER, POCKETS, Point, on_cloth

THINNEST = 0.3  # the cosine of the thinnest cut that is offered
SQUAREST = 0.62  # and of the widest angle at which a pocket is entered


class AssistedAim(NamedTuple):
    toward: Point
    pocket: int | None  # that the ball would head for


def _places(seen: Seen, ball: int) -> tuple[complex, complex, list[complex]]:
    """Where the cue ball lies, this ball, and the others."""
    lying = {number: complex(*spot) for number, spot in enumerate(seen["balls"]) if spot}
    return lying.pop(CUE), lying.pop(ball), list(lying.values())


def _blocked(start: complex, end: complex, others: list[complex]) -> bool:
    length = abs(end - start)
    back = (end - start).conjugate() / (length or 1)
    for other in others:
        off = (other - start) * back
        if off.real > 0 and abs(off - min(off.real, length)) < DIAMETER:
            return True
    return False


def hidden(seen: Seen, ball: int) -> bool:
    """Whether a shot at its middle would meet another ball first."""
    cue, place, others = _places(seen, ball)
    return _blocked(cue, place + (cue - place) / (abs(cue - place) or 1) * DIAMETER, others)


def aim_at(seen: Seen, ball: int) -> AssistedAim:
    """The easiest straight pot, else the ball's middle."""
    cue, place, others = _places(seen, ball)
    pots = []
    for number, pocket in enumerate(POCKETS):
        run = complex(*pocket.mouth) - place
        if abs(run) < DIAMETER:
            run = complex(pocket.x, pocket.y) - place
        heading = run / abs(run)
        ghost = place - DIAMETER * heading
        approach = abs(ghost - cue) or 1
        cut = ((ghost - cue) / heading).real / approach
        square = (heading / complex(*pocket.inward)).real
        if too_early(seen, (ghost.real, ghost.imag)):
            continue
        if cut > THINNEST and square > SQUAREST and on_cloth(ghost.real, ghost.imag):
            hardness = abs(run) * math.sqrt(approach) / (cut * cut * square)
            pots.append((hardness, number, ghost, place + run))
    for _, number, ghost, goal in sorted(pots):
        if not _blocked(cue, ghost, others) and not _blocked(place, goal, others):
            return AssistedAim((ghost.real, ghost.imag), number)
    return AssistedAim((place.real, place.imag), None)
