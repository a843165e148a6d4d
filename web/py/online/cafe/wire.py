"""The café's messages as JSON. Each WebSocket text frame holds one message of `LINE`."""

from __future__ import annotations

from functools import cache

from ...engines.core import RecordError
from ...engines.core.reading import check_dict, check_int, check_list, check_text
from ...match import Player
from ...match.record import MAX_SEATS
from .. import messages as m
from ..fields import MAX_NUMBER, digest, hexed, hexed_or_blank, read_name, read_options
from ..journal import MAX_TIMER, Terms, read_terms
from ..lobby import MAX_PEOPLE, Lobby, read_lobby
from ..wire import BOOL, HEX, LAYOUTS, REASON, SEAT, Layout, Wire, checked
from . import messages as c
from . import strangers
from .cups import CUP_LAYOUTS
from .groups import GROUP_LAYOUTS
from .pace import NO_LIMIT, SLOW_TIMERS
from .readers import (
    ID,
    ID_OR_BLANK,
    NUMBER,
    SIGNATURE,
    WORD,
    check_printable,
    each_of,
    one_of,
    plainly,
)
from .readers import ID_SIZE as ID_SIZE
from .talk import TALK_LAYOUTS
from .voice import VOICE_LAYOUTS, read_call

WIRE_VERSION = 1
VIEWS_VERSION = 1  # raised when a step gives another view, since devices compare their hashes
MAX_HELD = 8
MAX_LISTED = 1_000
MAX_TALK = 500  # characters


class CafeTerms(Terms):
    def hashed(self) -> Terms:
        """Without the names, so that the café can erase one and the chain still holds."""
        return self._replace(players=[Player("", each.bot) for each in self.players])

    @property
    def allows_absence(self) -> bool:
        return True


def sign_in_text(nonce: str) -> bytes:
    return digest("sign in", nonce).encode()


def proof_text(table: str, player: str) -> bytes:
    return digest("table key", table, player).encode()


def _timer(value: object) -> int:
    timer = check_int(value, 0, NO_LIMIT, "timer")
    if timer > MAX_TIMER and timer not in SLOW_TIMERS:
        raise RecordError("bad_field", field="timer")
    return timer


def _time(value: object) -> int | None:
    return None if value is None else check_int(value, 0, MAX_NUMBER, "time")


def _listed(value: object) -> c.Listed:
    table, game, variant, standing, others, timer, left, idle = check_list(value, 8, 8, "tables")
    return c.Listed(
        hexed(table, "table", ID_SIZE),
        check_text(game, 64, "game"),
        check_text(variant, 64, "variant"),
        check_text(standing, 32, "standing"),
        [read_name(name) for name in check_list(others, 0, MAX_PEOPLE, "others")],
        _timer(timer),
        _time(left),
        check_int(idle, 0, MAX_NUMBER, "idle"),
    )


def _terms(value: object, game: str, rules_version: int) -> Terms:
    return CafeTerms(*read_terms(value, game, rules_version, NO_LIMIT))


_DICT, _ENDPOINT = checked(check_dict), checked(check_printable, 2_000)
_TIMES = each_of(plainly(_time), MAX_SEATS)
_PROVEN = {"table": ID, "key": HEX, "proof": SIGNATURE}

LINE_LAYOUTS: dict[str, Layout] = {
    "sign_in": (c.SignIn, {"wire": NUMBER, "player": HEX, "signature": SIGNATURE}),
    "ping": (c.Ping, {}),
    "open": (
        c.Open,
        {
            **_PROVEN,
            "name": plainly(read_name),
            "game": WORD,
            "seats": checked(check_int, 1, MAX_SEATS),
            "options": plainly(read_options),
            "timer": plainly(_timer),
            "group": ID_OR_BLANK,
        },
    ),
    "enter": (c.Enter, {**_PROVEN, "ticket": NUMBER, "views": NUMBER, "hello": _DICT}),
    "exit": (c.Exit, {"table": ID, "unseen": BOOL}),
    "to_table": (c.ToTable, {"table": ID, "message": _DICT}),
    "list": (c.ListTables, {}),
    "subscribe": (
        c.Subscribe,
        {
            "endpoint": _ENDPOINT,
            "p256dh": checked(check_printable, 128),
            "auth": WORD,
            "language": WORD,
        },
    ),
    "unsubscribe": (c.Unsubscribe, {"endpoint": _ENDPOINT}),
    "erase": (c.Erase, {}),
    # The café's.
    "challenge": (c.Challenge, {"wire": NUMBER, "nonce": HEX}),
    "welcome": (c.Welcome, {"push_key": checked(check_text, 128), "idle_days": NUMBER}),
    "problem": (
        c.Problem,
        {"reason": REASON, "table": ID_OR_BLANK},
    ),
    "pong": (c.Pong, {}),
    "entered": (
        c.Entered,
        {"table": ID, "ticket": NUMBER, "rules": checked(check_int, 1, MAX_NUMBER), "venue": WORD},
    ),
    "from_table": (c.FromTable, {"table": ID, "messages": checked(check_list, 0, MAX_NUMBER)}),
    "tables": (c.MyTables, {"tables": each_of(plainly(_listed), MAX_LISTED)}),
    "subscribed": (c.Subscribed, {"on": BOOL}),
    "erased": (c.Erased, {}),
    **strangers.LAYOUTS,
    **GROUP_LAYOUTS,
    **CUP_LAYOUTS,
    **TALK_LAYOUTS,
    **VOICE_LAYOUTS,
}
LINE = Wire(LINE_LAYOUTS, rules_version=0, newer_actions=())

_PER_DRAW = ("commit", "reveal", "said")  # only tables that a phone hosts have these
TABLE_LAYOUTS: dict[str, Layout] = {
    **{word: layout for word, layout in LAYOUTS.items() if word not in _PER_DRAW},
    "hello": (
        c.CafeHello,
        {**LAYOUTS["hello"][1], "joining": BOOL, "held": each_of(HEX, MAX_HELD), "heard": NUMBER},
    ),
    "share": (c.Share, {"number": NUMBER, "share": HEX}),
    "filed": (c.Filed, {"match": HEX}),
    "noted": (c.Noted, {}),
    "set_timer": (m.SetTimer, {"timer": plainly(_timer)}),
    "claim": (c.Claim, {"seat": SEAT}),
    # The café's.
    "lobby": (
        m.LobbyUpdate,
        {
            **LAYOUTS["lobby"][1],
            "lobby": lambda value, _, at: read_lobby(value, at.game, at.rules_version, NO_LIMIT),
        },
    ),
    "door": (m.Denied, {"why": one_of(c.CAFE_DENIED_REASONS)}),
    "terms": (m.NewTerms, {"terms": lambda value, _, at: _terms(value, at.game, at.rules_version)}),
    "status": (
        c.Status,
        {
            "owner": checked(hexed_or_blank),
            "number": NUMBER,
            "commitment": HEX,
            "absent": each_of(HEX, MAX_SEATS),
            "may_start": BOOL,
            "replace_at": _TIMES,
            "claim_at": _TIMES,
            "now": NUMBER,
            "call": read_call,
        },
    ),
    "talk": (
        c.Talk,
        {
            "number": NUMBER,
            "key": HEX,
            "text": checked(check_text, MAX_TALK),
            "typed": BOOL,
            "missed": BOOL,
        },
    ),
}


class TableWire(Wire):
    def read_terms(self, value: object, game: str) -> Terms:
        return _terms(value, game, self.rules_version)

    def read_lobby(self, value: object, game: str) -> Lobby:
        return read_lobby(value, game, self.rules_version, NO_LIMIT)


@cache
def table_wire(rules_version: int) -> TableWire:
    """A table keeps the rules that it was opened under. Every device here knows all of them."""
    return TableWire(TABLE_LAYOUTS, rules_version, newer_actions=())
