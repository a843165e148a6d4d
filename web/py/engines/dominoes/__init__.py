"""Dominoes, الدومينو."""

from ..core.plugin import GameRules
from .aznif import Aznif, AznifPartners
from .partners import Partners
from .rules import Dominoes

VARIANTS = {
    "standard": Dominoes,
    "partners": Partners,
    "aznif": Aznif,
    "aznif_partners": AznifPartners,
}
PLUGIN = GameRules(VARIANTS)
