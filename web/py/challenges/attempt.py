"""Playing a level. Nothing here is left to luck, so a solution always replays."""

from __future__ import annotations

from ..bots import choose
from ..engines.core.registry import plugin
from ..match import Match, Player
from .level import LOST, PLAYING, PUZZLE, WON, Level, Standing
from .plugin import GameGoals


def start(level: Level) -> Match:
    players = [
        Player(bot=0 if seat == level.seat else level.opponent) for seat in range(level.seats)
    ]
    seed = level.seed or level.id
    match = Match.new(level.game, level.seats, seed, level.options, level.position, players=players)
    for action in level.actions:
        match.play(action)
    return match


def judge(level: Level, match: Match) -> Standing:
    """Asked after every action. A match that is over is never still PLAYING."""
    if level.goal["kind"] == PUZZLE:
        return _judge_puzzle(level, match)
    return _goals(level).judge(level, match)


def _judge_puzzle(level: Level, match: Match) -> Standing:
    from ..coach.plugin import coach_for  # here, since the worker plays levels without it
    from ..coach.words import words_for

    steps = range(len(start(level).steps), len(match.steps))
    prepares = words_for(level.game).prepares
    at = next((at for at in steps if not prepares(match.steps[at].action)), None)
    if at is None:
        return Standing(PLAYING)
    view = match.view(level.seat, at - 1)
    right = coach_for(view).solves(view, match.steps[at].action, level.goal["answers"])
    return Standing(WON, 3) if right else Standing(LOST)


def reply(level: Level, match: Match) -> str:
    """The action of the other seat whose turn it is."""
    if exact_reply := _goals(level).reply:
        return exact_reply(level, match)
    seed = f"{level.id}:{len(match.steps)}"
    return choose(level.game, match.view(match.turn), level.opponent, seed)


def _goals(level: Level) -> GameGoals:
    return plugin("challenges.goals", level.game, GameGoals)
