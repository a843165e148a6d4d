"""Tells a silent peer from a silent network, by probes that a device sends to its own topic."""

from __future__ import annotations

RETRY_MS = 1_000
LOST_AFTER = 3  # probes in a row


class BrokerProbe:
    def __init__(self) -> None:
        self.heard = 0  # when the broker last answered
        self.recovered = 0  # when it first answered after a loss
        self._sent = 0
        self._unanswered = 0

    @property
    def lost(self) -> bool:
        return self._unanswered >= LOST_AFTER

    def due(self, now: int, gap: int | None) -> bool:
        """Whether to send one now. With no `gap`, only one that went unanswered is repeated."""
        gap = RETRY_MS if self._unanswered else gap
        if gap is None or abs(now - self._sent) < gap:
            return False
        self._sent = now
        self._unanswered += 1
        return True

    def hear(self, now: int) -> None:
        self.heard, self._unanswered = now, 0
