"""Chess, الشطرنج."""

from ..core.plugin import GameRules, Notation, Reader
from .rules import Chess

VARIANTS = {"standard": Chess}


def _pgn() -> Notation:
    from .files import OPTIONS, SUFFIX, read, recognise, stated_result, write

    return Notation(SUFFIX, write, Reader(recognise, read, OPTIONS, stated_result))


PLUGIN = GameRules(VARIANTS, _pgn, sided=True, pasted_positions=True)
