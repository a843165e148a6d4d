"""What a table server gives back for each message."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from ...bots.budget import BotJob
from ..journal import Event, Terms
from ..messages import Commit, Reply, Reveal


@dataclass(frozen=True)
class TableChanged:
    fields: dict[str, Any]  # all of the table but its matches, as JSON


@dataclass(frozen=True)
class MatchOpened:
    terms: Terms
    at: int


@dataclass(frozen=True)
class ShareKept:
    seat: int
    message: Commit | Reveal


@dataclass(frozen=True)
class EventLogged:
    event: Event
    at: int
    dealt: tuple[str, ...]  # with `begin`, the secrets that the match is dealt from


@dataclass(frozen=True)
class TurnStartMoved:
    """After a pause, or while the turn timer waits for a reader."""

    since: int


@dataclass(frozen=True)
class TalkKept:
    """At a table that keeps what is said for those who are away."""

    number: int
    key: str
    text: str
    typed: bool = False  # else the text names a set phrase
    id: str = ""  # of a typed one, from its writer


# These hold secrets, and never go to a client. `TableServer.replay` rebuilds a table from them.
TableEvent = TableChanged | MatchOpened | ShareKept | EventLogged | TurnStartMoved | TalkKept


class BotTask(NamedTuple):
    ticket: str  # goes back in the `BotAnswer`
    job: BotJob


class Outcome(NamedTuple):
    events: list[TableEvent]  # store these before any message is sent
    messages: list[tuple[str, Reply]]  # each with its recipient's key
    deadlines: list[int]  # when a `Tick` is wanted, soonest first. They replace all earlier ones
    bot_jobs: list[BotTask]  # each is given once
