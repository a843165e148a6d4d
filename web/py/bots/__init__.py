"""Computer players. Each gets one seat's view and nothing else."""

from __future__ import annotations

from typing import Any

from ..engines.core import Chance, IllegalAction, View
from ..match.record import LEVELS
from .effort import DEEP, Effort, Scored
from .plugin import bot_for

__all__ = ["Effort", "Scored", "choose", "score"]


def score(
    game: str, view: View[Any], level: int = 5, seed: str = "", time_cap: float | None = None
) -> list[Scored]:
    """Actions with their worth, best first. `time_cap`, in seconds, cuts the level's work short."""
    if level not in LEVELS:
        raise ValueError(f"level must be from {LEVELS[0]} to {LEVELS[-1]}")
    if view.game != game:
        raise ValueError(f"this is a view of {view.game}, not of {game}")
    if view.result:
        raise IllegalAction("match_over")
    if view.chance:
        raise IllegalAction("chance_due")
    bot = bot_for(view)
    if view.seat != view.turn and not (bot.asked and bot.asked(view)):
        raise IllegalAction("not_your_turn")
    if level == DEEP and bot.deep:
        return bot.deep()(view, Effort(level, Chance(seed), time_cap))
    return bot.score(view, Effort(min(level, DEEP - 1), Chance(seed), time_cap))


def choose(
    game: str, view: View[Any], level: int = 3, seed: str = "", time_cap: float | None = None
) -> str:
    """An action for the seat to act, or the answer of a seat that has an offer.

    Without a time cap, the same view and seed give the same action.
    """
    return score(game, view, level, seed, time_cap)[0].action
