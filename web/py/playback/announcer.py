"""When a roll or a turn is called aloud. Nothing that is called tells of a hand."""

from __future__ import annotations

from typing import Any

from ..engines.core import CHANCE, View
from .sequencer import Sequencer


class Announcer:
    def __init__(self, sequencer: Sequencer) -> None:
        self._sequencer = sequencer
        self._turn_changed = True
        self._called_at: tuple[int, int] | None = None

    def is_roll(self, before: View[Any], after: View[Any]) -> bool:
        """Tell it of every step that is shown. True for an open step of chance."""
        self._turn_changed |= before.turn != after.turn or bool(before.chance and after.moves)
        return after.actor == CHANCE and not self._sequencer.rules.hidden

    def turn_to_call(self) -> int | None:
        """The seat here that has come to act, once for each turn."""
        sequencer, state = self._sequencer, self._sequencer.state
        seat = state.viewer if sequencer.active else state.covered_for
        # The steps that are shown again after a cover is lifted lead to the same turn.
        repeated = self._called_at == (state.epoch, state.step)
        if seat is None:
            return None
        due, self._turn_changed = self._turn_changed and not repeated, False
        self._called_at = (state.epoch, state.step)
        return seat if due else None
