"""Playing a level. Nothing here is left to luck, so a solution always replays."""

from __future__ import annotations

from ..bots import choose
from ..engines.core.registry import plugin
from ..match import Match, Player
from .level import Level, Standing
from .plugin import GameGoals


def start(level: Level) -> Match:
    players = [
        Player(bot=0 if seat == level.seat else level.opponent) for seat in range(level.seats)
    ]
    seed = level.seed or level.id
    return Match.new(level.game, level.seats, seed, level.options, level.position, players=players)


def judge(level: Level, match: Match) -> Standing:
    """Asked after every action. A match that is over is never still PLAYING."""
    return _goals(level).judge(level, match)


def reply(level: Level, match: Match) -> str:
    """The action of the other seat whose turn it is."""
    if exact_reply := _goals(level).reply:
        return exact_reply(level, match)
    seed = f"{level.id}:{len(match.steps)}"
    return choose(level.game, match.view(match.turn), level.opponent, seed)


def _goals(level: Level) -> GameGoals:
    return plugin("challenges.goals", level.game, GameGoals)
