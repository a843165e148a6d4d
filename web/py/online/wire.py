"""Messages as JSON: one table of their words and fields, for writing and reading alike."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..engines.core import RecordError
from ..engines.core.reading import check_bool, check_dict, check_int, check_list, check_text
from ..match.record import LEVELS, MAX_ACTION, MAX_MS, MAX_SEATS
from . import messages as m
from .client_log import MAX_VIEWS
from .fields import hexed, hexed_or_blank, read_actions, read_name
from .journal import (
    MAX_EVENTS,
    MAX_TIMER,
    RULES_VERSION,
    SIGNATURE_SIZE,
    Terms,
    read_event,
    read_terms,
)
from .lobby import EMPTY, Lobby, read_lobby

Json = dict[str, Any]


class Context(NamedTuple):
    """What a reader must know of the table."""

    game: str
    seats: int  # of the match that the recipient follows
    rules_version: int


Reader = Callable[[Any, str, Context], Any]  # a value, its field's name, the table
Layout = tuple[type, Mapping[str, Reader]]  # the fields come in the order of the class's own


class Wire:
    """A version of the protocol: how messages are written, and what they may hold."""

    def __init__(
        self, layouts: Mapping[str, Layout], rules_version: int, newer_actions: tuple[str, ...]
    ) -> None:
        self.layouts = layouts
        self.rules_version = rules_version
        self.newer_actions = newer_actions  # allowed only while every device says it knows them
        self._words = {kind: word for word, (kind, _) in layouts.items()}

    def read_terms(self, value: object, game: str) -> Terms:
        return read_terms(value, game, self.rules_version)

    def read_lobby(self, value: object, game: str) -> Lobby:
        return read_lobby(value, game, self.rules_version)

    def encode(self, message: m.Request | m.Command | m.Reply) -> Json:
        word = self._words[type(message)]
        values = map(_plain, vars(message).values())
        return {"t": word, **dict(zip(self.layouts[word][1], values, strict=True))}

    def decode_request(self, plain: Json, game: str) -> m.Request | m.Command:
        """Raises RecordError."""
        context = Context(game, 0, self.rules_version)
        request: m.Request | m.Command = self._decode(plain, context, (m.Request, m.Command))
        return request

    def decode_reply(self, plain: Json, game: str, seats: int) -> m.Reply:
        """Raises RecordError."""
        reply: m.Reply = self._decode(plain, Context(game, seats, self.rules_version), (m.Reply,))
        return reply

    def _decode(self, plain: Json, context: Context, wanted: tuple[type, ...]) -> Any:
        layout = self.layouts.get(check_text(plain.get("t"), 32, "t"))
        if not layout or not issubclass(layout[0], wanted):
            raise RecordError("bad_field", field="t")
        kind, fields = layout
        return kind(*(read(plain.get(name), name, context) for name, read in fields.items()))


def _plain(value: object) -> object:
    if isinstance(value, Lobby):
        return value.plain()
    return list(value) if type(value) is tuple else value


def checked(check: Callable[..., Any], *limits: int) -> Reader:
    return lambda value, name, _: check(value, *limits, name)


def read_signed(value: object) -> tuple[int, str]:
    basis, signature = check_list(value, 2, 2, "signed")
    return check_int(basis, 0, MAX_EVENTS, "basis"), hexed(signature, "signature", SIGNATURE_SIZE)


def read_phrase(value: object, name: str, _: Context) -> object:
    if value not in (*m.PHRASES, *m.EMOJI):
        raise RecordError("bad_field", field=name)
    return value


def _denied_reason(value: object, name: str, _: Context) -> object:
    if check_text(value, 32, name) not in m.DENIED_REASONS:
        raise RecordError("newer_version")
    return value


def _knows(value: object, _name: str, _: Context) -> object:
    return tuple(read_actions(value))


HEX, BOOL, REASON = checked(hexed), checked(check_bool), checked(check_text, 64)
SEAT, COUNT = checked(check_int, 0, MAX_SEATS - 1), checked(check_int, 0, MAX_EVENTS)

LAYOUTS: dict[str, Layout] = {
    "hello": (
        m.Hello,
        {
            "name": lambda value, *_: read_name(value),
            "seen": COUNT,
            "head": checked(hexed_or_blank),
            "knows": _knows,
        },
    ),
    "commit": (m.Commit, {"match": HEX, "commitment": HEX}),
    "reveal": (m.Reveal, {"match": HEX, "share": HEX, "commitment": HEX}),
    "act": (
        m.Act,
        {
            "match": HEX,
            "action": checked(check_text, MAX_ACTION),
            "signed": lambda value, *_: read_signed(value),
        },
    ),
    "reading": (m.Reading, {"match": HEX, "on": BOOL}),
    "rematch": (m.Rematch, {"match": HEX}),
    "say": (m.Say, {"phrase": read_phrase}),
    "bye": (m.Bye, {"listening": lambda value, *_: value is True}),
    # The owner's.
    "lock": (m.Lock, {"locked": BOOL}),
    "set_timer": (m.SetTimer, {"timer": checked(check_int, 0, MAX_TIMER)}),
    "set_bot": (m.SetBot, {"seat": SEAT, "level": checked(check_int, EMPTY, LEVELS[-1])}),
    "swap": (m.Swap, {"one": SEAT, "other": SEAT}),
    "start": (m.Start, {}),
    "start_without_absent": (m.StartWithoutAbsent, {}),
    "reopen": (m.Reopen, {}),
    "hand_to_bot": (m.HandToBot, {"seat": SEAT}),
    "remove": (m.Remove, {"key": HEX}),
    "close": (m.Close, {}),
    # The server's.
    "lobby": (
        m.LobbyUpdate,
        {
            "lobby": lambda value, _, at: read_lobby(value, at.game, at.rules_version),
            "knows": _knows,
        },
    ),
    "door": (m.Denied, {"why": _denied_reason}),
    "terms": (
        m.NewTerms,
        {"terms": lambda value, _, at: read_terms(value, at.game, at.rules_version)},
    ),
    "event": (
        m.NewEvent,
        {
            "number": COUNT,
            "event": lambda value, _, at: read_event(value, at.seats),
            "views": checked(check_list, 0, MAX_VIEWS),
            "undo": BOOL,
        },
    ),
    "refused": (
        m.ActRefused,
        {
            "signature": checked(check_text, 2 * SIGNATURE_SIZE),
            "reason": REASON,
            "facts": checked(check_dict),
        },
    ),
    "command_refused": (m.CommandRefused, {"reason": REASON}),
    "time": (m.Time, {"elapsed": checked(check_int, 0, MAX_MS)}),
    "said": (m.PhraseSaid, {"key": HEX, "phrase": read_phrase}),
}

# Tables that a phone hosts. Release 1.0.0 speaks it too, but cannot replay a declined draw.
PHONE_WIRE = Wire(LAYOUTS, RULES_VERSION, newer_actions=("decline_draw",))
