"""Level 6. Values are in the unit of the other levels: a plain win is 1."""

from __future__ import annotations

from collections.abc import Collection

from ....engines.core import View
from ....engines.tawli.board import Board
from ....engines.tawli.state import MOVE, Seen
from ....engines.tawli.turn import Turn
from ...effort import Effort, Scored
from ..search import Ranked
from . import doubling, plays, variants


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    if view.table["phase"] != MOVE:
        choices = sorted(doubling.choices(view, effort).items(), key=lambda each: -each[1])
        return [Scored(action, worth) for action, worth in choices]
    turn = Turn.of(view)
    rank = variants.to_play if view.options["variant"] in variants.NAMES else best_plays
    return [Scored(turn.spelled(board), worth) for worth, board in rank(view, effort)]


def best_plays(
    view: View[Seen], effort: Effort, wanted: Collection[Board] = (), least: int = 1
) -> Ranked:
    """Every outcome of the roll. Those `wanted`, and the `least` best, are always looked into."""
    rank = variants.best_plays if view.options["variant"] in variants.NAMES else plays.best_plays
    return rank(view, effort, wanted, least)
