"""What an evening can be played at."""

from __future__ import annotations

from typing import NamedTuple

from ..engines.core import Value
from ..engines.core.registry import GAMES, STANDARD
from ..score_pad.games import SCORINGS
from ..score_pad.scoring import Scoring

# The games that have no score pad are played with their usual options.
_TABLE_ONLY = {"billiards": (STANDARD, "tournament")}
VARIANTS = {game: tuple(SCORINGS.get(game) or _TABLE_ONLY.get(game, [STANDARD])) for game in GAMES}


class Game(NamedTuple):
    game: str
    variant: str
    goal: int  # as on the score pad; 0 in a game that has none

    @classmethod
    def usual(cls, game: str, variant: str = STANDARD) -> Game:
        scoring = cls(game, variant, 0).scoring
        return cls(game, variant, scoring.goal if scoring else 0)

    @property
    def scoring(self) -> Scoring | None:
        return SCORINGS.get(self.game, {}).get(self.variant)

    @property
    def known(self) -> bool:
        goals = self.scoring.goals if self.scoring else (0,)
        return self.variant in VARIANTS.get(self.game, ()) and self.goal in goals

    @property
    def size(self) -> int:
        """People to a side."""
        return 2 if self.scoring and self.scoring.pairs else 1

    @property
    def options(self) -> dict[str, Value]:
        """For Joodi's table."""
        goal = {self.scoring.option: self.goal} if self.scoring else {}
        return {"variant": self.variant, **goal}
