"""The billiards bot. A value is a rough chance of winning the rack."""

from __future__ import annotations

from ..plugin import GameBot, Score
from .player import score


def _deep() -> Score:
    from . import deep

    return deep.score


PLUGIN = GameBot(score, deep=_deep)
