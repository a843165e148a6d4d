"""The one goal of sticks: to win."""

from __future__ import annotations

from ...match import Match
from ..level import LOST, PLAYING, WON, Level, Standing
from ..plugin import GameGoals


def judge(level: Level, match: Match) -> Standing:
    if match.result is None:
        return Standing(PLAYING)
    return Standing(WON, 3) if level.seat in match.result.winners else Standing(LOST)


PLUGIN = GameGoals(judge)
