"""A table's voice call, as messages on the line. `Status.call` says who is in it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...engines.core import RecordError
from ...engines.core.reading import check_bool, check_int, check_list, check_text
from ..fields import MAX_NUMBER, hexed
from ..messages import Reply, Request
from ..wire import BOOL, REASON, Layout
from .messages import Caller
from .readers import ID, ID_SIZE, NUMBER, WORD

MAX_CALLERS = 4
MAX_SIGNAL = 3_000  # characters
SIGNAL_BYTES = 2 * MAX_SIGNAL + 200  # the longest message, were each character escaped
MAX_TURN_URLS = 4
OFFER, ANSWER, CANDIDATES = "offer", "answer", "candidates"
FULL, MOVED, NO_VOICE = "call_full", "call_moved", "no_voice"  # refusals

_PLAIN = re.compile("[ -~\r\n]*")


@dataclass(frozen=True)
class JoinCall(Request):
    """Also sent to mute, to renew the credentials, and on a new connection."""

    table: str
    device: str  # drawn each time that the player asks for the call
    muted: bool
    again: bool  # it has been in, so it gives way to another device of the player's


@dataclass(frozen=True)
class CallJoined(Reply):
    device: str
    refusal: str = ""
    turn_urls: tuple[str, ...] = ()
    username: str = ""
    credential: str = ""


@dataclass(frozen=True)
class LeaveCall(Request):
    table: str
    device: str


@dataclass(frozen=True)
class Signal(Request, Reply):
    """From one caller to another, by their numbers. It holds network addresses."""

    table: str
    sender: int
    to: int
    attempt: int  # at connecting these two
    kind: str
    text: str  # a session description, or ICE candidates one to a line


def fits_signal(text: str) -> bool:
    return len(text) <= MAX_SIGNAL and bool(_PLAIN.fullmatch(text))


def read_call(value: object, *_: object) -> tuple[Caller, ...]:
    found = (check_list(each, 4, 4, "call") for each in check_list(value, 0, MAX_CALLERS, "call"))
    return tuple(
        Caller(
            hexed(key, "key"),
            hexed(device, "device", ID_SIZE),
            check_int(number, 0, MAX_NUMBER, "number"),
            check_bool(muted, "muted"),
        )
        for key, device, number, muted in found
    )


def _kind(value: object, name: str, _: object) -> object:
    if value not in (OFFER, ANSWER, CANDIDATES):
        raise RecordError("bad_field", field=name)
    return value


def _signal_text(value: object, name: str, _: object) -> object:
    if not (isinstance(value, str) and fits_signal(value)):
        raise RecordError("bad_field", field=name)
    return value


def _urls(value: object, name: str, _: object) -> object:
    return tuple(check_text(each, 300, name) for each in check_list(value, 0, MAX_TURN_URLS, name))


_PAIR = {"table": ID, "sender": NUMBER, "to": NUMBER, "attempt": NUMBER}
_CREDENTIALS = {"turn_urls": _urls, "username": WORD, "credential": WORD}

VOICE_LAYOUTS: dict[str, Layout] = {
    "join_call": (JoinCall, {"table": ID, "device": ID, "muted": BOOL, "again": BOOL}),
    "call_joined": (CallJoined, {"device": ID, "refusal": REASON, **_CREDENTIALS}),
    "leave_call": (LeaveCall, {"table": ID, "device": ID}),
    "signal": (Signal, {**_PAIR, "kind": _kind, "text": _signal_text}),
}
