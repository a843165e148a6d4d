"""What a bot is given to think with, and what it gives back."""

from __future__ import annotations

from time import monotonic
from typing import NamedTuple

from ..engines.core import Chance

DEEP = 6  # the level whose code and data, in `<game>/deep`, load only when it is first used


class Scored(NamedTuple):
    action: str
    value: float  # for the seat to act, in the game's own unit


class Verdict(NamedTuple):
    """What a bot's judge thinks of one move."""

    best: str
    loss: float  # how much worse the move played is than `best`, on the scale of `advantage`
    advantage: float  # for seat 0 after the move played, from -1 to 1
    mark: str  # "", "inaccuracy", "mistake" or "blunder"


class Effort:
    """A level is a budget of work. The time cap only protects slow phones."""

    def __init__(self, level: int, chance: Chance, time_cap: float | None = None) -> None:
        self.level = level
        self.chance = chance
        self._deadline = None if time_cap is None else monotonic() + time_cap

    def out_of_time(self) -> bool:
        return self._deadline is not None and monotonic() >= self._deadline
