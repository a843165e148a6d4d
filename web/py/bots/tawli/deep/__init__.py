"""Level 6. Values are in the unit of the other levels: a plain win is 1."""

from __future__ import annotations

from collections.abc import Collection

from ....engines.core import View
from ....engines.tawli.board import Board
from ....engines.tawli.state import MOVE, Seen
from ....engines.tawli.turn import Turn
from ...effort import Effort, Scored
from .. import cube
from ..search import Ranked, at_a_glance, ranked, reconsidered
from ..worth import valuer
from . import variants

CANDIDATES = 8


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    if view.table["phase"] != MOVE:
        choices = sorted(cube.choices(view).items(), key=lambda each: -each[1])
        return [Scored(action, worth) for action, worth in choices]
    turn = Turn.of(view)
    plays = variants.to_play if view.options["variant"] in variants.NAMES else best_plays
    return [Scored(turn.spelled(board), worth) for worth, board in plays(view, effort)]


def best_plays(
    view: View[Seen], effort: Effort, wanted: Collection[Board] = (), least: int = 1
) -> Ranked:
    """Every outcome of the roll. Those `wanted`, and the `least` best, are always looked into."""
    if view.options["variant"] in variants.NAMES:
        return variants.best_plays(view, effort, wanted, least)
    valuing = valuer(view.options["variant"])
    found = at_a_glance(valuing, Turn.of(view).plays)
    return ranked(
        (reconsidered(valuing, worth, board), board)
        if (at < max(least, CANDIDATES) or board in wanted) and not effort.out_of_time()
        else (worth, board)
        for at, (worth, board) in enumerate(found)
    )
