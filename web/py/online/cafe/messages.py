"""What a café's wire adds to `online.messages`: on the line itself, and at a table."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ...engines.core import Value
from ..messages import DENIED_REASONS, Command, Hello, Reply, Request

OUTSIDE = "outside"  # has not joined, or has left, and may join
EXPIRED = "expired"  # the café has no such table
CAFE_DENIED_REASONS = (*DENIED_REASONS, OUTSIDE, EXPIRED)

# What a table holds for a player. With the first four it waits for them.
CALLS = ("turn", "start", "rematch", "result")
STANDINGS = (*CALLS, "replaced", "waiting", "lobby", "watching", "over", "closed", "removed")


class Venue(NamedTuple):
    """What a table belongs to. Blank for one that friends reach by its link alone."""

    kind: str = ""  # "group", "cup" or "strangers"
    id: str = ""  # of the group, for its cups too

    @property
    def text(self) -> str:
        return f"{self.kind}:{self.id}" if self.kind else ""

    @classmethod
    def read(cls, text: str) -> Venue:
        return cls(*text.partition(":")[::2])


# On the line.


@dataclass(frozen=True)
class Challenge(Reply):
    wire: int
    nonce: str


@dataclass(frozen=True)
class SignIn(Request):
    wire: int
    player: str  # the lasting key
    signature: str


@dataclass(frozen=True)
class Welcome(Reply):
    push_key: str  # for `PushManager.subscribe`
    idle_days: int  # after which a table expires


@dataclass(frozen=True)
class Problem(Reply):
    """A request was refused, and changed nothing."""

    reason: str
    table: str = ""  # blank if it was about none


@dataclass(frozen=True)
class Ping(Request):
    pass


@dataclass(frozen=True)
class Pong(Reply):
    pass


@dataclass(frozen=True)
class TableRequest(Request):
    table: str


@dataclass(frozen=True)
class Open(TableRequest):
    """The device draws the table's id, so that sending this twice opens one table."""

    key: str  # the player's at this table
    proof: str  # that key's signature of the table and the lasting key
    name: str
    game: str
    seats: int
    options: dict[str, Value]
    timer: int
    group: str = ""


@dataclass(frozen=True)
class Enter(TableRequest):
    key: str
    proof: str
    ticket: int  # comes back in `Entered`, so that the answer to an earlier try is ignored
    views: int  # the version of the views that the device computes
    hello: dict[str, Any]  # a `CafeHello`


@dataclass(frozen=True)
class Exit(TableRequest):
    """Stop following the table. The seat stays."""

    unseen: bool = False  # the page is out of sight, so a turn that has come may need a push


@dataclass(frozen=True)
class ToTable(TableRequest):
    message: dict[str, Any]


@dataclass(frozen=True)
class Entered(Reply):
    table: str
    ticket: int
    rules: int  # the version that the table plays by
    venue: str = ""  # as `Venue.text` gives it


@dataclass(frozen=True)
class FromTable(Reply):
    table: str
    messages: list[Any]


@dataclass(frozen=True)
class ListTables(Request):
    pass


class Listed(NamedTuple):
    table: str
    game: str
    variant: str
    standing: str
    others: list[str]  # names, the seated first
    timer: int
    left_ms: int | None  # for the move that is due, at a slow table with a limit
    idle_ms: int


@dataclass(frozen=True)
class MyTables(Reply):
    tables: list[Listed]  # those that wait for the player first


@dataclass(frozen=True)
class Subscribe(Request):
    """To Web Push, as `PushSubscription.toJSON` gives it."""

    endpoint: str
    p256dh: str
    auth: str
    language: str


@dataclass(frozen=True)
class Unsubscribe(Request):
    endpoint: str


@dataclass(frozen=True)
class Subscribed(Reply):
    on: bool


@dataclass(frozen=True)
class Erase(Request):
    pass


@dataclass(frozen=True)
class Erased(Reply):
    pass


# At a table.


@dataclass(frozen=True)
class CafeHello(Hello):
    joining: bool = False  # else only someone who is already at the table gets in
    held: tuple[str, ...] = ()  # ended matches that the device has whole
    heard: int = 0  # the number of the last talk that it has


@dataclass(frozen=True)
class Share(Request):
    number: int  # of the match
    share: str


@dataclass(frozen=True)
class Filed(Request):
    """The device has checked this ended match, so the café need keep it no longer."""

    match: str


@dataclass(frozen=True)
class Noted(Request):
    """The device knows that it is out, or that the table is closed."""


@dataclass(frozen=True)
class Claim(Command):
    """The win, against a seat that has been away too long."""

    seat: int


class Caller(NamedTuple):
    """Someone in the table's voice call."""

    key: str
    device: str
    number: int  # a new one at each joining
    muted: bool


@dataclass(frozen=True)
class Status(Reply):
    """What the recipient may do at the table. Times are by the café's clock."""

    owner: str
    number: int  # of the next match
    commitment: str  # to the café's share of it
    absent: tuple[str, ...]  # the seated for whom a start would have to wait
    may_start: bool
    replace_at: tuple[int | None, ...]  # by seat, from when `HandToBot` is obeyed
    claim_at: tuple[int | None, ...]
    now: int = field(compare=False)
    call: tuple[Caller, ...] = ()


@dataclass(frozen=True)
class Talk(Reply):
    number: int
    key: str
    text: str
    typed: bool  # else the text names a set phrase
    missed: bool  # it was said before this device came
