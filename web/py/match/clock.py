"""Clocks, worked out from the logged times. A game has them if it has a "clock" option."""

from __future__ import annotations

from ..engines.core import Options
from ..engines.core.time_control import read_time_control

Clocks = tuple[int, ...]


def _control(options: Options) -> tuple[int, int]:
    minutes, seconds = read_time_control(options.get("clock")) or (0, 0)
    return minutes * 60_000, seconds * 1_000


def wind(options: Options, seats: int) -> Clocks | None:
    allowance, _ = _control(options)
    return (allowance,) * seats if allowance else None


def charge(clocks: Clocks, options: Options, seat: int, ms: int, turn_ended: bool) -> Clocks:
    left = max(0, clocks[seat] - ms) + (_control(options)[1] if turn_ended else 0)
    return (*clocks[:seat], left, *clocks[seat + 1 :])
