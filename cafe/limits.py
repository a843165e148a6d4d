"""Counts what each key and each address uses. Addresses are never stored or logged."""

from __future__ import annotations

import time
from collections import Counter
from ipaddress import IPv6Address, ip_address, ip_network

from .settings import Limits

BURST = 5  # s
HOUR = 3_600


class Refusal(Exception):
    """A request that is turned down. The device words its `reason` for the player."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class Rate:
    """At most `most` at once, and as many again every `seconds`, for each name."""

    def __init__(self, most: int, seconds: float) -> None:
        self._seconds, self._each = seconds, seconds / most
        self._full_at: dict[str, float] = {}

    def allows(self, name: str) -> bool:
        now = time.monotonic()
        full_at = max(self._full_at.get(name, now), now) + self._each
        if allowed := full_at - now <= self._seconds + self._each / 2:
            self._full_at[name] = full_at
        return allowed

    def forget_idle(self) -> None:
        now = time.monotonic()
        self._full_at = {name: at for name, at in self._full_at.items() if at > now}


class Usage:
    def __init__(self, limits: Limits) -> None:
        self.key_messages = Rate(BURST * limits.messages_per_key, BURST)
        self.address_messages = Rate(BURST * limits.messages_per_address, BURST)
        self.address_tables = Rate(limits.tables_per_address, HOUR)
        self.address_connections: Counter[str] = Counter()
        self._rates = [self.key_messages, self.address_messages, self.address_tables]

    def rate(self, most: int, seconds: float) -> Rate:
        """A feature's own."""
        self._rates.append(Rate(most, seconds))
        return self._rates[-1]

    def forget_idle(self) -> None:
        for rate in self._rates:
            rate.forget_idle()
        self.address_connections = +self.address_connections


def address_of(peer: str, forwarded: list[str], proxies: int) -> str:
    """Only what our own proxies added counts. A device has a whole IPv6 /64 to itself."""
    hops = [*(hop.strip() for header in forwarded for hop in header.split(",")), peer]
    try:
        address = ip_address(hops[max(0, len(hops) - 1 - proxies)])
    except ValueError:
        return peer
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)
