"""All that is said to a table server, and all that it answers. `wire` turns these into JSON."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from .journal import Event, Terms
from .lobby import Lobby

PHRASES = ("hello", "hurry", "good_move", "lucky", "oops", "thanks", "good_game", "back_soon")
EMOJI = ("👍", "😂", "😮", "😢", "😡", "☕")
DENIED_REASONS = ("locked", "full", "removed", "closed")


class Request:
    """From anybody. The sender's seat follows from their key, never from the message."""


class Command:
    """From the table's owner."""


class RunnerMessage:
    """From the process that runs the server. No wire carries these."""


class Reply:
    """From the server."""


ToServer = Request | Command | RunnerMessage


@dataclass(frozen=True)
class Hello(Request):
    name: str
    seen: int  # how many events of a match the sender holds
    head: str  # the end of their hash chain
    knows: tuple[str, ...] = ()  # those of the wire's newer actions that the sender can replay


@dataclass(frozen=True)
class MatchRequest(Request):
    match: str  # ignored unless this match is the one at the table


@dataclass(frozen=True)
class Commit(MatchRequest):
    commitment: str


@dataclass(frozen=True)
class Reveal(MatchRequest):
    share: str
    commitment: str  # to the next share


@dataclass(frozen=True)
class Act(MatchRequest):
    action: str
    signed: tuple[int, str]  # how many events the signer had seen, and the signature


@dataclass(frozen=True)
class Reading(MatchRequest):
    on: bool  # whether a round's score sheet is open


@dataclass(frozen=True)
class Rematch(MatchRequest):
    pass


@dataclass(frozen=True)
class Say(Request):
    phrase: str


@dataclass(frozen=True)
class Bye(Request):
    listening: bool = False  # the sender still wants to hear how their match ends


@dataclass(frozen=True)
class Lock(Command):
    locked: bool


@dataclass(frozen=True)
class SetTimer(Command):
    seconds: int


@dataclass(frozen=True)
class SetBot(Command):
    seat: int
    level: int  # 0 frees the seat


@dataclass(frozen=True)
class Swap(Command):
    one: int
    other: int


@dataclass(frozen=True)
class Start(Command):
    """Bots take the seats that are still empty."""


@dataclass(frozen=True)
class StartWithoutAbsent(Command):
    """Those who are away become watchers. Other watchers, then bots, take their seats."""


@dataclass(frozen=True)
class Reopen(Command):
    """Back to the lobby, after a match or from one that could not begin."""


@dataclass(frozen=True)
class HandToBot(Command):
    seat: int


@dataclass(frozen=True)
class Remove(Command):
    key: str


@dataclass(frozen=True)
class Close(Command):
    pass


@dataclass(frozen=True)
class Presence(RunnerMessage):
    key: str
    here: bool  # as the others are to see it
    listening: bool = True  # if not, nothing is sent until it is again
    lagging: bool = False  # messages arrive late, so the time is sent again when this ends


@dataclass(frozen=True)
class Disconnected(RunnerMessage):
    """What was on its way to this device may be lost. It gets no more until its next `Hello`."""

    key: str


@dataclass(frozen=True)
class Delivered(RunnerMessage):
    """This device has stored all that it was sent."""

    key: str


@dataclass(frozen=True)
class BotAnswer(RunnerMessage):
    ticket: str
    action: str


@dataclass(frozen=True)
class Pause(RunnerMessage):
    """Nobody could reach the server for so long. Negative if its clock was set back."""

    ms: int


@dataclass(frozen=True)
class Tick(RunnerMessage):
    reached: int | None = None  # when players could last reach the server, if not now


@dataclass(frozen=True)
class LobbyUpdate(Reply):
    lobby: Lobby  # a copy
    knows: tuple[str, ...] = ()  # the newer actions that every device at the table can replay


@dataclass(frozen=True)
class Denied(Reply):
    reason: str


@dataclass(frozen=True)
class NewTerms(Reply):
    terms: Terms


@dataclass(frozen=True)
class NewEvent(Reply):
    number: int
    event: Event
    views: list[Any]  # for each of its steps, how the recipient's view changes
    can_undo: bool


@dataclass(frozen=True)
class ActRefused(Reply):
    signature: str
    reason: str
    facts: dict[str, Any]


@dataclass(frozen=True)
class CommandRefused(Reply):
    reason: str


@dataclass(frozen=True)
class Time(Reply):
    elapsed: int  # ms that the seat to act has used


@dataclass(frozen=True)
class PhraseSaid(Reply):
    key: str
    phrase: str
