"""One meeting of two entrants."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

BYE = -1  # in place of an entrant


class Outcome(NamedTuple):
    winner: int | None  # an entrant. None for a draw, or if neither came
    played: bool = True


Outcomes = Mapping[int, Outcome]  # by a fixture's number


class Fixture(NamedTuple):
    number: int
    round: int
    sides: tuple[int | None, int | None]  # None until an earlier fixture has decided it
    outcome: Outcome | None
    due: bool  # whether it can be played now
