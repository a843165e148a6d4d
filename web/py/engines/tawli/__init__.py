"""Tawli, الطاولي."""

from ..core.plugin import GameRules, Notation
from .cube import Cube
from .mahbousa import Mahbousa
from .rules import Tawli
from .thirty_one import ThirtyOne

VARIANTS = {"standard": Tawli, "mahbousa": Mahbousa, "thirty_one": ThirtyOne, "cube": Cube}


def _mat() -> Notation:
    from .files import SUFFIX, write

    return Notation(SUFFIX, write)


PLUGIN = GameRules(VARIANTS, _mat, sided=True, pasted_positions=True)
