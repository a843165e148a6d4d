"""The coach of 51, for every variant. Its unit is a point of the score sheet."""

from ..plugin import DeeperLook, GameCoach
from .hints import explain
from .judge import judge, solves


def _deeper() -> DeeperLook:
    from .deep import DEEPER_LOOK

    return DEEPER_LOOK


PLUGIN = GameCoach(judge, explain, half_loss=3.0, solves=solves, deeper=_deeper)
