"""Computer players. Each gets one seat's view and nothing else.

A game's bot is the package `bots/<game>`, with one function that all else stands on:

    def score(view: View, effort: Effort) -> list[Scored]

It gives legal actions for the seat to act, the one that this level would play first.
Where a seat can be asked something out of turn, the package also has `asked(view) -> bool`,
and `score` then gives that seat's answer.
"""

from __future__ import annotations

from typing import Any

from ..engines.core import Chance, IllegalAction, View
from ..engines.core.registry import part
from ..match.record import LEVELS
from .effort import Effort, Scored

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
    bot = part("bots", game)
    if view.seat != view.turn and not (hasattr(bot, "asked") and bot.asked(view)):
        raise IllegalAction("not_your_turn")
    scored: list[Scored] = bot.score(view, Effort(level, Chance(seed), time_cap))
    return scored


def choose(
    game: str, view: View[Any], level: int = 3, seed: str = "", time_cap: float | None = None
) -> str:
    """An action for the seat to act, or the answer of a seat that has an offer.

    Without a time cap, the same view and seed give the same.
    """
    return score(game, view, level, seed, time_cap)[0].action
