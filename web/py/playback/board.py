"""An analysis board's study as a table's match: both sides are here, and nothing ends it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..analysis.study import Study
from ..engines.core import Chance, View
from ..locales import t
from ..match import Player
from ..match.record import new_seed
from ..storage.json_store import JsonStore
from ..storage.notes import MatchNotes
from .source import MatchSource


def board_notes(store: JsonStore, game: str) -> MatchNotes:
    """Apart from the table's own notes, which are under the source's key."""
    return MatchNotes(store, f"board.{game}.study")


class StudiedMatch(MatchSource):
    pauses = False
    plays_forced = False  # else no step back could pass a forced move

    def __init__(self, study: Study, notes: MatchNotes) -> None:
        self.study, self.game, self._notes = study, study.match.game, notes
        self.key = f"board.{self.game}"
        self._keep()

    @property
    def players(self) -> Sequence[Player]:
        return [Player(t(f"{self.game}.seat.{seat}")) for seat in self.here]

    @property
    def here(self) -> Sequence[int]:
        return range(self.study.match.seats)

    @property
    def last(self) -> int:
        return self.study.cursor

    def view(self, seat: int | None, at: int) -> View[Any]:
        return self.study.match.view(seat, at)

    @property
    def to_act(self) -> View[Any]:
        return self.view(self.view(None, self.last).turn, self.last)

    def over(self, view: View[Any]) -> bool:
        return False

    def knows(self, action: str) -> bool:
        return action not in self.study.match.rules.any_time

    def can_resign(self) -> bool:
        return False

    def play(self, action: str, seat: int) -> None:
        self.study.play(action)
        self._moved()

    def hand(self, outcome: str) -> None:
        self.study.hand(outcome)
        self._moved()

    def throw(self) -> None:
        match = self.study.match
        self.hand(match.rules.draw_lots(match.steps[self.last].state, Chance(new_seed())))

    def go(self, at: int) -> None:
        """One step on is animated; any other move of the cursor is a jump."""
        before = self.last
        self.study.go(at)
        self._moved(jumped=self.last not in (before, before + 1))

    def resume(self) -> None:
        self.study.resume()
        self._moved(jumped=True)

    def _moved(self, jumped: bool = False) -> None:
        self.epoch += jumped
        self._keep()
        self.changed()

    def _keep(self) -> None:
        self._notes.set("study", self.study.plain())
