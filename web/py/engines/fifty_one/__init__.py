"""Fifty-one, ورقة الحادي والخمسين."""

from ..core import Options
from ..core.plugin import GameRules
from .hand import Hand
from .melds import Melding
from .rules import FiftyOne

VARIANTS = {"standard": FiftyOne, "hand": Hand}
PLUGIN = GameRules(VARIANTS)


def melding_for(options: Options) -> Melding:
    """How melds are judged in the match that has these options."""
    return VARIANTS[str(options["variant"])].melding
