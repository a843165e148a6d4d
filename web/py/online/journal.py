"""The public history of one match: its terms, then events linked by a hash chain."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ..engines.core import RecordError, Rules, Value
from ..engines.core.reading import check_int, check_list, check_text
from ..engines.core.registry import recorded_rules, rules_for
from ..match import Player
from ..match.record import MAX_ACTION, MAX_LOG, MAX_MS, MAX_SEATS, check_level
from .fields import digest, hexed, hexed_or_blank, read_name, read_options

COMMIT = "commit"  # each person's commitment to a share
BEGIN = "begin"
ACT = "act"  # signed by the seat
STAND_IN = "stand_in"  # signed by the server: a bot's action, a fallen flag, a seat given to a bot
LOTS = "lots"  # the shares of one public roll, and the commitments for the next
END = "end"  # the shares of a hidden deal
KINDS = (COMMIT, BEGIN, ACT, STAND_IN, LOTS, END)

UNDO = "undo"
RULES_VERSION = 1  # the terms name none, so tables that a phone hosts play by the first
MAX_EVENTS = MAX_LOG + 3
MAX_TIMER = 3_600
SIGNATURE_SIZE = 64
NONCE_SIZE = 16


class Terms(NamedTuple):
    nonce: str  # so that no two matches share a chain
    host: str  # the server's key
    game: str
    options: dict[str, Value]
    timer: int  # seconds to act, or 0
    players: list[Player]
    keys: list[str]  # blank for a bot

    def rules(self, version: int = RULES_VERSION) -> Rules[Any]:
        return received_rules(self.game, len(self.players), self.options, version)

    def hashed(self) -> Terms:
        """What the chain starts from."""
        return self

    @property
    def allows_absence(self) -> bool:
        """Whether a seat can be taken back from a bot, and a match claimed from the absent."""
        return False

    @property
    def live_timer(self) -> int:
        """Seconds after which the computer moves for a late player, or 0. Slow tables have none."""
        return self.timer if self.timer <= MAX_TIMER else 0


class Event(NamedTuple):
    kind: str
    seat: int = 0
    action: str = ""
    ms: int = 0
    basis: int = 0  # how many events the signer had seen
    signature: str = ""
    shares: tuple[str, ...] = ()  # by seat
    commitments: tuple[str, ...] = ()


class Journal:
    def __init__(self, terms: Terms) -> None:
        self.terms = terms
        self.events: list[Event] = []
        self.heads = [digest("terms", terms.hashed())]  # the chain after so many events
        self.draws = 0  # public rolls so far

    @property
    def id(self) -> str:
        return self.heads[0]

    @property
    def ended(self) -> bool:
        return bool(self.events) and self.events[-1].kind == END

    def add(self, event: Event) -> None:
        self.events.append(event)
        self.heads.append(digest(self.heads[-1], event))
        self.draws += event.kind == LOTS

    def signed_text(self, kind: str, seat: int, action: str, basis: int) -> bytes:
        return digest(kind, self.heads[basis], seat, action).encode()

    def commitment(self, seat: int, draw: int, share: str) -> str:
        return digest("commitment", self.id, seat, draw, share)

    def mix(self, shares: tuple[str, ...]) -> str:
        """The seed that the shares give together."""
        return digest("mix", self.id, self.draws, shares)[:32]

    def plain(self) -> list[Any]:
        return [self.terms, self.events]

    def load(self, events: object) -> None:
        """Add events as `plain` wrote them."""
        for event in check_list(events, 0, MAX_EVENTS, "events"):
            self.add(read_event(event, len(self.terms.players)))


def online_rules(
    game: str, seats: int | None, options: dict[str, Value], version: int = RULES_VERSION
) -> Rules[Any]:
    return _playable(rules_for(game, seats, options, version))


def received_rules(game: str, seats: int, options: dict[str, Value], version: int) -> Rules[Any]:
    """For a set-up from a message or from storage, which a later release may have written."""
    return _playable(recorded_rules(game, seats, options, version))


def _playable(rules: Rules[Any]) -> Rules[Any]:
    if rules.typed_in() or rules.solo:
        raise RecordError("not_online")
    return rules


def read_terms(
    value: object, game: str, rules_version: int = RULES_VERSION, max_timer: int = MAX_TIMER
) -> Terms:
    nonce, host, named, options, timer, players, keys = check_list(value, 7, 7, "terms")
    if named != game:
        raise RecordError("bad_field", field="game")
    pairs = [
        check_list(each, 2, 2, "players") for each in check_list(players, 2, MAX_SEATS, "players")
    ]
    terms = Terms(
        hexed(nonce, "nonce", NONCE_SIZE),
        hexed(host, "host"),
        game,
        read_options(options),
        check_int(timer, 0, max_timer, "timer"),
        [Player(read_name(name), check_level(bot, "bot")) for name, bot in pairs],
        [hexed_or_blank(key, "keys") for key in check_list(keys, len(pairs), len(pairs), "keys")],
    )
    people = [key for key in terms.keys if key]
    if len(set(people)) < len(people):
        raise RecordError("bad_field", field="keys")
    if any(bool(key) == bool(player.bot) for key, player in zip(terms.keys, terms.players)):
        raise RecordError("bad_field", field="keys")
    terms.rules(rules_version)
    return terms


TermsReader = Callable[[object, str], Terms]  # a value, and the table's game


def read_journal(value: object, game: str, read: TermsReader = read_terms) -> Journal:
    terms, events = check_list(value, 2, 2, "journal")
    journal = Journal(read(terms, game))
    journal.load(events)
    return journal


def read_event(value: object, seats: int) -> Event:
    kind, seat, action, ms, basis, signature, shares, commitments = check_list(value, 8, 8, "event")
    if check_text(kind, 32, "kind") not in KINDS:
        raise RecordError("newer_version")
    return Event(
        kind,
        check_int(seat, 0, seats - 1, "seat"),
        check_text(action, MAX_ACTION, "action"),
        check_int(ms, 0, MAX_MS, "ms"),
        check_int(basis, 0, MAX_EVENTS, "basis"),
        hexed_or_blank(signature, "signature", SIGNATURE_SIZE),
        _by_seat(shares, seats if kind in (LOTS, END) else 0),
        _by_seat(commitments, seats if kind in (LOTS, COMMIT) else 0),
    )


def _by_seat(value: object, seats: int) -> tuple[str, ...]:
    return tuple(
        hexed_or_blank(each, "shares") for each in check_list(value, seats, seats, "shares")
    )
