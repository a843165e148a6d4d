"""What a game's module in `goals` exports as `PLUGIN`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from ..match import Match
from .level import Level, Standing


@dataclass(frozen=True)
class GameGoals:
    judge: Callable[[Level, Match], Standing]
    # The other side's move, where the defence must be exact. Without it, a bot plays.
    reply: Callable[[Level, Match], str] | None = None
