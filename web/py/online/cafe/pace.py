"""How long a move may take at a café's table, and how long someone may stay away."""

from __future__ import annotations

from ..journal import MAX_TIMER

DAY = 86_400  # s
NO_LIMIT = 10_000_000  # s; longer than an idle table is kept
SLOW_TIMERS = (DAY, 3 * DAY, NO_LIMIT)

# Seconds of absence. At a slow table with a limit, that limit counts instead.
REPLACE_AFTER = 60
CLAIM_AFTER = 180
NO_LIMIT_AFTER = 14 * DAY


def is_slow(timer: int) -> bool:
    return timer > MAX_TIMER
