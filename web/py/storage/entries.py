"""Every entry in localStorage: its key, how it is written and checked, and whether a backup has it.

The table is at the end. No other module spells a key or a field, but for `saved.py`,
`person.py`, `played.py`, `scorecard.py` and `coaching.py`, which hold the longest values.
shell.js also reads how the page looks, before Python has started.
"""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from ..engines.core import RecordError, Value
from ..engines.core.reading import check_bool, check_dict, check_int, check_list, check_text
from ..engines.core.registry import GAMES, STANDARD
from ..locales import has
from ..match import Player
from ..match.record import MAX_ACTION, MAX_RECORD, MAX_SEATS, MAX_TEXT, check_player
from .coaching import MatchMistakes, StoredReview, check_ratings, check_reports
from .entry import MAX_TIME, Entry, Fields, json_entry, text_entry
from .person import Person
from .played import Played, Results
from .saved import Saved
from .scorecard import Scorecard

MOST_STARS = 3
SEED_SIZE = 32  # bytes
MAX_NAMES = 256  # at an online table, with those who watch
UNSENT, SENT = "unsent", "sent"

Stars = dict[str, int]  # by `<game>.<level id>` and `daily.<day>`
Notes = dict[str, dict[str, Any]]  # by a match's key, then by the note's name


class StoredSetup(NamedTuple):
    """A game's last set-up. It is one of the settings, under `name(game)`."""

    options: dict[str, Value]
    players: list[Player]

    @staticmethod
    def name(game: str) -> str:
        return f"{game}.setup"

    def write(self) -> Fields:
        return {"options": dict(self.options), "players": [list(each) for each in self.players]}

    @classmethod
    def check(cls, value: object) -> StoredSetup:
        """The options are left to the game's rules, whose code may not be loaded."""
        fields = check_dict(value, "setup")
        players = check_list(fields.get("players"), 2, MAX_SEATS, "players")
        return cls(check_dict(fields.get("options"), "options"), list(map(check_player, players)))


class StoredAttempt(NamedTuple):
    """An unfinished attempt at a challenge."""

    code: str  # the match's link code
    pending: str  # an action that was begun, such as a shot that is still rolling
    guided: bool  # whether the solution is being pointed out
    day: int | None  # since 1970, for the day's challenge

    @classmethod
    def check(cls, _level: str, fields: Fields) -> StoredAttempt:
        day = fields.get("day")
        return cls(
            code=check_text(fields.get("code"), MAX_RECORD, "code"),
            pending=check_text(fields.get("pending"), MAX_ACTION, "pending"),
            guided=fields.get("guided") is True,
            day=None if day is None else check_int(day, -MAX_TIME, MAX_TIME, "day"),
        )


class TableSummary(NamedTuple):
    """What the menu shows of an online table."""

    game: str
    variant: str
    route: str  # its invitation
    names: list[str]
    updated: int  # ms since 1970
    live: bool  # a match is being played or prepared
    company: bool  # others are at the table, which is open
    until: int | None = None  # ms since 1970, for how long its match closes the coach

    def write(self) -> Fields:
        return {name: value for name, value in self._asdict().items() if value is not None}

    @classmethod
    def check(cls, _room: str, fields: Fields) -> TableSummary:
        game, route = _check_game(fields), check_text(fields.get("route"), 2000, "route")
        if not route.startswith("#/join/"):
            raise RecordError("bad_field", field="table")
        names, until = check_list(fields.get("names"), 0, MAX_NAMES, "names"), fields.get("until")
        return cls(
            game=game,
            variant=check_text(fields.get("variant", STANDARD), 40, "variant"),
            route=route,
            names=[check_text(name, MAX_TEXT, "names") for name in names],
            updated=check_int(fields.get("updated", 0), 0, MAX_TIME, "updated"),
            live=check_bool(fields.get("live"), "live"),
            company=check_bool(fields.get("company", False), "company"),
            until=None if until is None else check_int(until, 0, MAX_TIME, "until"),
        )


class PendingLeave(NamedTuple):
    """A table that this device has left or closed, whose people may not all have been told."""

    slot: str  # the rest of its key
    game: str
    until: int  # ms since 1970

    def write(self) -> Fields:
        return {"game": self.game, "until": self.until}

    @classmethod
    def check(cls, slot: str, fields: Fields) -> PendingLeave:
        return cls(slot, _check_game(fields), check_int(fields.get("until"), 0, MAX_TIME, "until"))


class StoredSeat(NamedTuple):
    """This device's seat in a match by link, with enough beside it to list it."""

    key: str  # the match's id
    game: str
    variant: str
    names: list[str]  # blank for a free seat
    seat: int
    secret: str  # 32 bytes, in hexadecimal
    code: str  # the match as a link
    turn: int | None  # the seat that must have the link next; None once it is over
    link: str  # UNSENT or SENT; blank if this device has none to send
    pending: str  # an action that was begun, such as a shot that is still rolling
    restored: bool  # it came from a backup, and has not been played here since
    updated: int  # ms since 1970

    def write(self) -> Fields:
        return {name: value for name, value in self._asdict().items() if name != "key"}

    @classmethod
    def check(cls, key: str, fields: Fields) -> StoredSeat:
        game, turn = _check_game(fields), fields.get("turn")
        variant = check_text(fields.get("variant"), 40, "variant")
        if not has(f"{game}.variant.{variant}"):
            raise RecordError("newer_version")
        names = check_list(fields.get("names"), 2, MAX_SEATS, "names")
        secret, link = check_text(fields.get("secret"), 64, "secret"), fields.get("link")
        if not re.fullmatch("[0-9a-f]{64}", secret) or link not in ("", UNSENT, SENT):
            raise RecordError("bad_field", field="seat")
        return cls(
            key=key,
            game=game,
            variant=variant,
            names=[check_text(name, MAX_TEXT, "names") for name in names],
            seat=check_int(fields.get("seat"), 0, len(names) - 1, "seat"),
            secret=secret,
            code=check_text(fields.get("code"), MAX_RECORD, "code"),
            turn=None if turn is None else check_int(turn, 0, len(names) - 1, "turn"),
            link=str(link),
            pending=check_text(fields.get("pending"), MAX_ACTION, "pending"),
            restored=check_bool(fields.get("restored"), "restored"),
            updated=check_int(fields.get("updated"), 0, MAX_TIME, "updated"),
        )


class SpareKey(NamedTuple):
    """A player's key that this device keeps, but does not play with."""

    seed: str
    name: str

    @classmethod
    def check(cls, slot: str, fields: Fields) -> SpareKey:
        return cls(_check_seed(slot, fields), check_text(fields.get("name"), MAX_TEXT, "name"))


class StoredList(NamedTuple):
    """The café's last list of a player's tables."""

    player: str
    at: int  # ms since 1970
    idle_days: int
    reply: Fields  # as it came; `online.cafe` checks it

    @classmethod
    def check(cls, _name: str, fields: Fields) -> StoredList:
        return cls(
            check_text(fields.get("player"), 64, "player"),
            check_int(fields.get("at"), 0, MAX_TIME, "at"),
            check_int(fields.get("idle_days"), 0, MAX_TIME, "idle_days"),
            check_dict(fields.get("reply"), "reply"),
        )


class StoredPush(NamedTuple):
    """What the café was last told. It is stored while notifications are on."""

    cafe_key: str
    language: str
    renewed: int  # ms since 1970

    @classmethod
    def check(cls, _name: str, fields: Fields) -> StoredPush:
        return cls(
            check_text(fields.get("cafe_key"), 128, "cafe_key"),
            check_text(fields.get("language"), 8, "language"),
            check_int(fields.get("renewed"), 0, MAX_TIME, "renewed"),
        )


def _check_game(fields: Fields) -> str:
    if (game := check_text(fields.get("game"), 40, "game")) not in GAMES:
        raise RecordError("newer_version")
    return game


def _write_stars(stars: Stars) -> Fields:
    return {"stars": stars}


def _check_stars(_name: str, fields: Fields) -> Stars:
    stars = check_dict(fields.get("stars"), "stars")
    return {level: check_int(count, 1, MOST_STARS, "stars") for level, count in stars.items()}


def _check_people(_name: str, fields: Fields) -> list[Person]:
    return list(map(Person.check, check_list(fields.get("people"), 0, 10**5, "people")))


def _check_results(_name: str, fields: Fields) -> Results:
    matches = check_dict(fields.get("matches"), "matches").items()
    return {match: None if each is None else Played.check(each) for match, each in matches}


def _write_notes(notes: Notes) -> Fields:
    return {"matches": notes}


def _check_notes(_name: str, fields: Fields) -> Notes:
    matches = check_dict(fields.get("matches"), "matches")
    return {match: check_dict(notes, "notes") for match, notes in matches.items()}


def _write_lines(lines: list[tuple[str, str]]) -> Fields:
    return {"lines": lines}


def _check_lines(_name: str, fields: Fields) -> list[tuple[str, str]]:
    """Each is a token and its text."""
    pairs = [check_list(e, 2, 2, "lines") for e in check_list(fields.get("lines"), 0, 99, "lines")]
    if not all(re.fullmatch("[0-9a-f]{32}", check_text(token, 32, "lines")) for token, _ in pairs):
        raise RecordError("bad_field", field="lines")
    return [(token, check_text(text, MAX_ACTION, "lines")) for token, text in pairs]


def _check_seed(_name: str, fields: Fields) -> str:
    seed = check_text(fields.get("seed"), 2 * SEED_SIZE, "seed")
    if not re.fullmatch("[0-9a-f]{2}" * SEED_SIZE, seed):
        raise RecordError("bad_field", field="seed")
    return seed


# Each setting is checked as it is used, so that one from a newer version is kept.
SETTINGS: Entry[Fields] = json_entry("settings", dict, lambda _, fields: fields, backed_up=True)
OPEN = json_entry("open.", Saved.write, Saved.check, backed_up=True)
DONE = json_entry("done.", Saved.write, Saved.check, backed_up=True)
BY_LINK = json_entry("link.", StoredSeat.write, StoredSeat.check, backed_up=True)
PAD = json_entry("pad.", Scorecard.write, Scorecard.check, backed_up=True)
EVENING = json_entry("evening.", Scorecard.write, Scorecard.check, backed_up=True)
NOTES = json_entry("notes", _write_notes, _check_notes, backed_up=False)
PROGRESS = json_entry("progress", _write_stars, _check_stars, backed_up=True)
PEOPLE = json_entry("people", lambda people: {"people": people}, _check_people, backed_up=True)
RESULTS = json_entry("results", lambda it: {"matches": it}, _check_results, backed_up=True)
ATTEMPT = json_entry("attempt.", StoredAttempt._asdict, StoredAttempt.check, backed_up=False)
REVIEW = json_entry("review.", StoredReview._asdict, StoredReview.check, backed_up=False)
REPORTS = json_entry("reports", lambda it: {"reports": it}, check_reports, backed_up=True)
MISTAKES = json_entry("mistakes.", MatchMistakes._asdict, MatchMistakes.check, backed_up=True)
RATINGS = json_entry("puzzles", lambda it: {"ratings": it}, check_ratings, backed_up=True)
# An online table holds private keys, so a backup has no part of it.
TABLE = json_entry("table.", TableSummary.write, TableSummary.check, backed_up=False)
ONLINE_STATE = text_entry("online.", backed_up=False)  # `online` writes and checks the text
LEAVING = json_entry("leaving.", PendingLeave.write, PendingLeave.check, backed_up=False)
# The seed of the lasting key by which a café knows this player, in hex.
PLAYER: Entry[str] = json_entry("player", lambda seed: {"seed": seed}, _check_seed, backed_up=True)
SPARE_KEY = json_entry("spare_key.", SpareKey._asdict, SpareKey.check, backed_up=True)
CAFE_LIST = json_entry("cafe_list", StoredList._asdict, StoredList.check, backed_up=False)
PUSH = json_entry("push", StoredPush._asdict, StoredPush.check, backed_up=False)
UNSENT_LINES = json_entry("unsent.", _write_lines, _check_lines, backed_up=False)  # by group
DAMAGED = text_entry("damaged.", backed_up=True)  # then the entry's key, a dot and a checksum

ALL: tuple[Entry[Any], ...] = (
    SETTINGS, OPEN, DONE, BY_LINK, PAD, EVENING,
    NOTES, PROGRESS, PEOPLE, RESULTS, ATTEMPT, REVIEW, REPORTS, MISTAKES, RATINGS,
    TABLE, ONLINE_STATE,
    LEAVING, PLAYER, SPARE_KEY, CAFE_LIST, PUSH, UNSENT_LINES, DAMAGED,
)  # fmt: skip
