"""What a game's module in `analysis` exports as `PLUGIN`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ..engines.core import View
from ..engines.core.registry import plugin
from ..match import Match
from .arrangement import Arrangement
from .worth import Scale


@dataclass(frozen=True)
class GameAnalysis:
    # The match in a pasted text, or RecordError. The variant is the one to try first.
    read: Callable[[str, str], Match]
    arrange: Callable[[Match, int], Arrangement]  # the position after a step, to be changed
    options: Callable[[str], dict[str, Any]]  # of a board in this variant
    scale: Scale
    # A line's actions in the game's notation, where that is not their own text.
    written: Callable[[View[Any], Sequence[str]], list[str]] | None = None
    opening: Callable[[Match, int], str | None] | None = None  # a key of `locales/openings.json`


def analysis_for(game: str) -> GameAnalysis:
    return plugin("analysis", game, GameAnalysis)
