"""The coach of dominoes, for every variant. It deals the unseen tiles as the bot does."""

from __future__ import annotations

from ..plugin import DeeperLook, GameCoach
from .judge import HALF_LOSS, judge, solves
from .reasons import explain


def _deeper() -> DeeperLook:
    from .deep import DEEPER_LOOK

    return DEEPER_LOOK


PLUGIN = GameCoach(judge, explain, HALF_LOSS, solves, deeper=_deeper)
