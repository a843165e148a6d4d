"""The billiards coach. It judges the choice of a shot apart from the hand that played it.

A value is the bot's rough chance of winning the rack.
"""

from ..plugin import DeeperLook, GameCoach
from .hints import explain
from .judge import judge, solves


def _deeper() -> DeeperLook:
    from .deep import DEEPER_LOOK

    return DEEPER_LOOK


PLUGIN = GameCoach(judge, explain, half_loss=0.2, solves=solves, deeper=_deeper)
