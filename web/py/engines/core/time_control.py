"""The value of a "clock" option: "minutes+seconds", where the seconds are added with each move."""

from __future__ import annotations

import re
from typing import NamedTuple

MINUTES = range(1, 181)
SECONDS = range(181)
# No leading zeros, so that each clock has one text.
_WRITTEN = re.compile(r"([1-9][0-9]{0,2})\+(0|[1-9][0-9]{0,2})")


class TimeControl(NamedTuple):
    minutes: int
    seconds: int

    def __str__(self) -> str:
        return f"{self.minutes}+{self.seconds}"


def read_time_control(value: object) -> TimeControl | None:
    """None for "none", and for whatever else is not a clock."""
    found = _WRITTEN.fullmatch(value) if isinstance(value, str) else None
    if found and int(found[1]) in MINUTES and int(found[2]) in SECONDS:
        return TimeControl(int(found[1]), int(found[2]))
    return None


def is_time_control(text: str) -> bool:
    return read_time_control(text) is not None
