"""A finished match, with a cursor in place of play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..engines.core import IllegalAction, View
from ..match import Match, Player
from .source import MatchSource


class ReviewedMatch(MatchSource):
    pauses = False

    def __init__(self, match: Match) -> None:
        self.match, self.game = match, match.game
        self.end = self.cursor = len(match.steps) - 1
        self.watching = next((s for s, each in enumerate(match.record.players) if not each.bot), 0)

    @property
    def players(self) -> Sequence[Player]:
        return self.match.record.players

    @property
    def left(self) -> Sequence[int]:
        return self.match.steps[self.cursor].left

    @property
    def here(self) -> Sequence[int]:
        return ()

    @property
    def last(self) -> int:
        return self.cursor

    def view(self, seat: int | None, at: int) -> View[Any]:
        return self.match.view(seat, at)

    def play(self, action: str, seat: int) -> None:
        raise IllegalAction("match_over")

    def clocks(self) -> Sequence[int] | None:
        return self.match.steps[self.cursor].clocks

    def over(self, view: View[Any]) -> bool:
        return False

    def go(self, at: int) -> None:
        """One step on is animated; any other move of the cursor is a jump."""
        at = max(0, min(self.end, at))
        self.epoch += at != self.cursor + 1
        self.cursor = at
        self.changed()

    def watch(self, seat: int | None) -> None:
        self.watching = seat
        self.changed()
