"""Ranking a roll's outcomes: all at a glance, the likely ones a roll ahead, the close ones two."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from ....engines.core import View
from ....engines.tawli.board import Board
from ....engines.tawli.state import Seen
from ....engines.tawli.turn import Turn
from ...effort import Effort
from .. import race
from ..search import TIDY, Ranked, most_off_first, ranked
from .search import Outlook, Search
from .stakes import stake_of


class Stage(NamedTuple):
    candidates: int
    margin: float  # how far behind the best a candidate may seem
    trust: float  # the share of this stage in a value; the earlier ones err in other ways


IN_CONTACT = Stage(8, 0.07, 0.5), Stage(5, 0.027, 0.85)
IN_RACE = Stage(5, 0.02, 0.5), Stage(3, 0.004, 0.85)
WORK = 130_000  # after so much, no further candidate is taken up


class Ranking:
    def __init__(self, view: View[Seen], effort: Effort) -> None:
        turn = Turn.of(view)
        self.search, self.stake = Search(effort), stake_of(view, 1 - turn.seat)
        self.outlooks = {board: Outlook.of(board.flipped()) for board in turn.plays}
        self.racing = all(map(race.is_race, turn.plays))
        self.tidiest = min(race.effort(board.mine) for board in turn.plays)
        self.found = ranked((self._worth(board), board) for board in turn.plays)

    def _worth(self, board: Board) -> float:
        untidy = TIDY * (race.effort(board.mine) - self.tidiest) if self.racing else 0.0
        return -self.stake.worth(self.outlooks[board]) - untidy

    def deepen(self, stage: Stage, wanted: Collection[Board], least: int) -> None:
        found, search = self.found, self.search
        close = sum(worth > found[0][0] - stage.margin for worth, _ in found[: stage.candidates])
        if close == least == 1 and not wanted:
            return
        deeper: dict[Board, float] = {}
        last = 0  # of the candidates at the top
        for at, (worth, board) in enumerate(found):
            on_top = at < least or (at < close and search.work < WORK)
            if on_top or board in wanted:
                self.outlooks[board] = search.deepened(self.outlooks[board], self.stake.prices)
                if search.effort.out_of_time():
                    break
                deeper[board] = worth + stage.trust * (self._worth(board) - worth)
                last = at if on_top else last
        if deeper:
            # The others keep their distance from the last candidate, and stay behind them all.
            shift = min(deeper[board] for _, board in found[: last + 1]) - found[last][0]
            self.found = ranked((deeper.get(board, worth + shift), board) for worth, board in found)


def best_plays(view: View[Seen], effort: Effort, wanted: Collection[Board], least: int) -> Ranked:
    ranking = Ranking(view, effort)
    for stage in IN_RACE if ranking.racing else IN_CONTACT:
        ranking.deepen(stage, wanted, least)
    return most_off_first(ranking.found) if ranking.racing else ranking.found
