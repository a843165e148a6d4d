"""The bot of 51. It keeps nothing between actions: each is the first step of the best plan."""

from __future__ import annotations

from ..plugin import GameBot, Score
from .player import score


def _deep() -> Score:
    from . import deep

    return deep.score


PLUGIN = GameBot(score, deep=_deep)
