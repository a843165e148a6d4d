"""What a game's bot package exports as `PLUGIN`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..engines.core import View
from ..engines.core.registry import STANDARD, plugin
from .effort import Effort, Scored, Verdict

Score = Callable[[View[Any], Effort], list[Scored]]
Judge = Callable[[View[Any], str, Effort], Verdict]  # the view before a move, and that move


@dataclass(frozen=True)
class GameBot:
    # Legal actions for the view's seat; first, the one that this level would play.
    score: Score
    # Whether the seat has an offer to answer out of turn. If so, `score` gives the answer.
    asked: Callable[[View[Any]], bool] | None = None
    judge: Callable[[], Judge] | None = None  # a function, so that play does not import it
    variants: Mapping[str, GameBot] = field(default_factory=dict)  # those with a bot of their own
    deep: Callable[[], Score] | None = None  # imports level 6. Without it, that plays as level 5


def bot_for(view: View[Any]) -> GameBot:
    """The variant's own bot, else its game's."""
    bot = plugin("bots", view.game, GameBot)
    return bot.variants.get(view.options.get("variant", STANDARD), bot)
