"""The coach's verdicts as sentences. A game's are in `coach/wording/<game>.py`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..engines.core import View
from ..engines.core.registry import plugin
from .verdict import Reason

Namer = Callable[[int], str]


@dataclass(frozen=True)
class GameWords:
    """Each view is the one on which the seat decided."""

    written: Callable[[View[Any], str], str]  # an action, as players write or say it
    occasion: Callable[[View[Any]], str]  # when it was played, such as "Move 12"
    reason: Callable[[View[Any], Reason, Namer], str]  # any that the game's coach gives
    # Whether an action only prepares a decision, as placing the cue ball does.
    prepares: Callable[[str], bool] = lambda _: False


def words_for(game: str) -> GameWords:
    return plugin("coach.wording", game, GameWords)
