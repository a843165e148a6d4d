"""The deeper look: the same judge, on level 6's values."""

from __future__ import annotations

from functools import partial

from ...bots.effort import Effort
from ...bots.tawli import deep
from ...bots.tawli.deep import doubling
from ...bots.tawli.search import Ranked
from ...engines.core import View
from ...engines.tawli.board import Board
from ...engines.tawli.state import Seen
from ..plugin import DeeperLook
from .judge import LINES, Values, judge, lines


class DeepValues(Values):
    def rivals(self, view: View[Seen], outcome: Board, effort: Effort) -> dict[Board, float]:
        worths = {board: worth for worth, board in deep.best_plays(view, effort, [outcome])}
        return {outcome: worths[outcome], **worths}

    def best_plays(self, view: View[Seen], effort: Effort) -> Ranked:
        return deep.best_plays(view, effort, least=LINES)[:LINES]

    def cube_choices(self, view: View[Seen], effort: Effort) -> dict[str, float]:
        return doubling.choices(view, effort)


DEEPER_LOOK = DeeperLook(partial(judge, values=DeepValues()), partial(lines, values=DeepValues()))
