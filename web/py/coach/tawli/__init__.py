"""Tawli's coach. Worths are in points a round, with the cube's present value as 1."""

from __future__ import annotations

from dataclasses import replace

from ..plugin import DeeperLook, GameCoach
from .judge import judge, lines, solves
from .luck import luck
from .merits import explain
from .scale import SCALES

HALF_LOSS = 0.06  # of a plain win


def _deeper() -> DeeperLook:
    from .deep import DEEPER_LOOK

    return DEEPER_LOOK


_COACH = GameCoach(judge, explain, HALF_LOSS, solves, luck, lines, deeper=_deeper)
PLUGIN = replace(
    _COACH,
    variants={
        variant: replace(_COACH, half_loss=HALF_LOSS * scale.points)
        for variant, scale in SCALES.items()
    },
)
