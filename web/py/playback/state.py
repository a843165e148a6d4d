"""Which step is on the table, whose hand shows, and whether input is taken."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple


class Phase(Enum):
    OPENING = auto()  # the screen has just come up
    MOVING = auto()  # steps are being shown, or the player's own action is
    ROUND_SHEET = auto()  # a round's score waits to be read
    COVERED = auto()  # the device is being passed to `covered_for`
    RESTING = auto()  # the newest step stands on the table


class State(NamedTuple):
    phase: Phase
    step: int  # the last one that has been shown in full
    epoch: int  # the source's, when that step was taken from it
    viewer: int | None  # whose view is shown; None shows no hand
    covered_for: int | None = None
    hurried: bool = False  # a tap asked to skip what is left of the animations

    @property
    def takes_input(self) -> bool:
        """Whether gestures reach the table."""
        return self.phase is Phase.RESTING

    @property
    def moving(self) -> bool:
        """Whether the table is on its way to a view that waits for a player."""
        return self.phase not in (Phase.RESTING, Phase.COVERED)
