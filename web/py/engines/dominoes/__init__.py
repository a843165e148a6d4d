"""Dominoes, الدومينو."""

from ..core.plugin import GameRules
from .partners import Partners
from .rules import Dominoes

VARIANTS = {"standard": Dominoes, "partners": Partners}
PLUGIN = GameRules(VARIANTS)
