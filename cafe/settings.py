"""All that an operator can set."""

from __future__ import annotations

from dataclasses import dataclass, field

# A name that starts with a dot stands for every host under it.
PUSH_SERVICES = (
    "https://fcm.googleapis.com",
    "https://updates.push.services.mozilla.com",
    "https://.push.apple.com",
    "https://.notify.windows.com",
)


@dataclass(frozen=True)
class Limits:
    """Each worker counts for itself, but for `tables_per_key` and `groups_per_key`."""

    message_bytes: int = 8_192
    messages_per_key: int = 20  # a second, with bursts of five seconds' worth
    messages_per_address: int = 500
    connections_per_key: int = 8
    connections_per_address: int = 256  # a mobile network puts many phones behind one
    connections: int = 20_000
    tables_per_key: int = 50  # unfinished ones
    tables_per_address: int = 300  # opened in an hour
    tables_per_connection: int = 16  # followed at once
    groups_per_key: int = 20
    groups_per_address: int = 30  # made in an hour
    lines_per_key: int = 30  # typed in a minute
    unsent_bytes: int = 16_000_000  # a device that reads no more is dropped


@dataclass(frozen=True)
class Settings:
    database: str  # a URL
    limits: Limits = field(default_factory=Limits)
    idle_days: int = 60
    bots: int = 1  # processes
    proxies: int = 0  # in front of the café, each adding to `X-Forwarded-For`
    push_services: tuple[str, ...] = PUSH_SERVICES
    contact: str = ""  # the operator's `mailto:` or `https:` address, for push services
    turn_urls: tuple[str, ...] = ()  # of the operator's own relay for voice
    turn_secret: str = field(default="", repr=False)
