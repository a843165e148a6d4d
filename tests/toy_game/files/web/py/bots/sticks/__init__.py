"""Level 1 plays at random, and the others without fault. A value of 1 is a won game."""

from __future__ import annotations

from typing import Any

from ...engines.core import View
from ...engines.sticks.rules import MOST
from ..effort import Effort, Scored
from ..plugin import GameBot


def score(view: View[Any], effort: Effort) -> list[Scored]:
    left = view.table["left"]
    return _ranked({move: (left - int(move[-1])) % (MOST + 1) == 0 for move in view.moves}, effort)


def score_rows(view: View[Any], effort: Effort) -> list[Scored]:
    rows = view.table["rows"]
    odd = rows[0] ^ rows[1] ^ rows[2]
    return _ranked({move: int(move[6]) == rows[int(move[-1])] ^ odd for move in view.moves}, effort)


def _ranked(wins: dict[str, bool], effort: Effort) -> list[Scored]:
    scored = [Scored(move, float(won)) for move, won in wins.items()]
    if effort.level == 1:
        return effort.chance.shuffled(scored)
    return sorted(scored, key=lambda each: -each.value)


PLUGIN = GameBot(score, variants={"rows": GameBot(score_rows)})
