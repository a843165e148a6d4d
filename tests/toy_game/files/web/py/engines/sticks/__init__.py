"""Sticks: take some in turn, and whoever takes the last one wins."""

from ..core.plugin import GameRules
from .rows import Rows
from .rules import Sticks

VARIANTS = {"standard": Sticks, "rows": Rows}
PLUGIN = GameRules(VARIANTS)
