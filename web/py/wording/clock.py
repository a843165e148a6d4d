"""A clock in words, and a clock as a player types it."""

from __future__ import annotations

import re

from ..engines.core.time_control import MINUTES, SECONDS, TimeControl, read_time_control
from ..locales import t, typed_digits

_DIRECTION_MARKS = "\u200e\u200f\u061c"  # which an Arabic keyboard may put beside digits


class BadClock(ValueError):
    """Its text tells the player what to type in `field`, which is "minutes" or "seconds"."""

    def __init__(self, field: str, allowed: range) -> None:
        super().__init__(t(f"chess.clock.bad_{field}", least=allowed[0], most=allowed[-1]))
        self.field = field


def clock_words(value: object) -> str:
    control = read_time_control(value)
    if control is None:
        return t("chess.option.clock.none")
    each = t("chess.clock.each", count=control.minutes)
    return t("chess.clock.added", each=each, count=control.seconds) if control.seconds else each


def typed_clock(minutes: str, seconds: str) -> str:
    """The option's value. Blank seconds are none. Raises BadClock."""
    whole_minutes = _whole("minutes", minutes, MINUTES)
    return str(TimeControl(whole_minutes, _whole("seconds", seconds.strip() or "0", SECONDS)))


def _whole(field: str, text: str, allowed: range) -> int:
    plain = typed_digits(text).strip(f" {_DIRECTION_MARKS}")
    if not (re.fullmatch("[0-9]{1,9}", plain) and int(plain) in allowed):
        raise BadClock(field, allowed)
    return int(plain)
