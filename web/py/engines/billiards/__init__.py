"""8-ball billiards, بلياردو."""

from ..core.plugin import GameRules
from .practice import Practice
from .rules import Billiards
from .tournament import Tournament

VARIANTS = {"standard": Billiards, "tournament": Tournament, "practice": Practice}
PLUGIN = GameRules(VARIANTS)
