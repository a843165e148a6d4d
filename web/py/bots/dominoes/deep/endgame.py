"""Best play by both of two seats, once the bank is empty and each knows the other's hand."""

from __future__ import annotations

from ...effort import Effort
from ..ends import Lay
from .outlook import Outlook
from .round import Round

MOST_POSITIONS = 60_000
BETWEEN_LOOKS = 1000  # positions between two looks at the clock


class _TooLong(Exception):
    pass


def solved(outlook: Outlook, effort: Effort) -> dict[Lay, float] | None:
    """Each lay's exact value. None if some tile's place is unknown, or the search is too long."""
    now, left = outlook.now, MOST_POSITIONS
    if now.banked or len(now.held) > 2:
        return None

    def value(before: Round, lay: Lay, scores: list[int], low: float, high: float) -> float:
        nonlocal left
        left -= 1
        if not left or (left % BETWEEN_LOOKS == 0 and effort.out_of_time()):
            raise _TooLong
        after, scores = before.dealt(before.hands, []), scores[:]
        if (worth := outlook.play(after, lay, scores)) is not None:
            return worth
        ours = after.seat == now.seat
        for reply in reversed(after.lays(after.hands[after.seat])):
            worth = value(after, reply, scores, low, high)
            low, high = (max(low, worth), high) if ours else (low, min(high, worth))
            if low >= high:
                break
        return low if ours else high

    hands = [now.off_line - outlook.hand] * 2
    hands[now.seat] = outlook.hand
    start = now.dealt(hands, [])
    try:
        return {lay: value(start, lay, outlook.scores, -1.0, 1.0) for lay in outlook.first_sight}
    except _TooLong:
        return None
