"""A match as data: all that is saved, shared or replayed."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any, NamedTuple

from ..engines.core import CHANCE, Options, RecordError, Value
from ..engines.core.reading import (
    check_bool,
    check_dict,
    check_int,
    check_list,
    check_text,
    read_json,
)
from ..engines.core.registry import GAMES, rules_for

FORMAT = 1
MAX_RECORD = 2_000_000
MAX_HEAD = 1_600_000  # a record before its first action
MAX_LOG = 30_000
MAX_ACTION = 1_000
MAX_POSITION = 30_000
MAX_TEXT = 255  # a name or a tag from another program's file
MAX_TAGS = 64
MAX_MS = 10**10
MAX_SEATS = 4
LONGEST_LOG = MAX_LOG + MAX_SEATS + 1  # a full log still takes each seat's leaving, and the end
LEVELS = (1, 2, 3, 4, 5, 6)


class Entry(NamedTuple):
    seat: int
    action: str
    ms: int = 0  # time since the entry before it


class Player(NamedTuple):
    name: str = ""
    bot: int = 0  # the computer's level, or 0 for a person


@dataclass
class Record:
    id: str
    game: str
    rules: int
    players: list[Player]
    options: dict[str, Value]
    position: str | None
    seed: str
    handed: bool = False  # outcomes are logged, and not drawn from the seed
    tags: dict[str, str] = field(default_factory=dict)
    log: list[Entry] = field(default_factory=list)

    def plain(self) -> dict[str, Any]:
        return {"format": FORMAT, **vars(self)}

    def dumps(self) -> str:
        return json.dumps(self.plain(), separators=(",", ":"))


def new_seed() -> str:
    return os.urandom(16).hex()


def new_record(
    game: str,
    seats: int | None = None,
    seed: str | None = None,
    options: Options | None = None,
    position: str | None = None,
    players: Sequence[Player] = (),
    handed: bool = False,
    tags: Mapping[str, str] | None = None,
    rules_version: int | None = None,
) -> Record:
    """The record of a match that has not begun. Raises RecordError for a bad set-up."""
    if seats is None and players:
        seats = len(players)
    rules = rules_for(game, seats, check_dict(options or {}, "options"), rules_version)
    if players and len(players) != rules.seats:
        raise RecordError("bad_seats", allowed=rules.seat_counts)
    seed = new_seed() if seed is None else check_text(seed, MAX_RECORD // 16, "seed")
    if position is not None:
        check_text(position, MAX_POSITION, "position")
    origin = ascii((game, rules.seats, seed, sorted(rules.options.items()), position))
    record = Record(
        id=sha256(origin.encode()).hexdigest()[:12],
        game=game,
        rules=rules.played_under,
        players=list(players) or [Player()] * rules.seats,
        options=dict(rules.options),
        position=position,
        seed=seed,
        handed=bool(handed),
        tags=dict(tags or {}),
    )
    return check_new(record)


def read_record(text: str) -> Record:
    return check_record(read_json(text, MAX_RECORD))


def check_new(record: Record) -> Record:
    """A new match's record, if it can be read back and leaves room for a log."""
    for _, bot in record.players:
        check_int(bot, 0, LEVELS[-1], "players")
    checked = check_record({**record.plain(), "players": [list(each) for each in record.players]})
    if len(checked.dumps()) > MAX_HEAD:
        raise RecordError("too_large", limit=MAX_HEAD)
    return checked


def check_record(plain: object) -> Record:
    """Check each field's shape. Whether the log is legal shows when it is replayed."""
    fields = check_dict(plain, "record")
    if check_int(fields.get("format"), 1, 10**6, "format") > FORMAT:
        raise RecordError("newer_version")
    if fields.get("game") not in GAMES:
        raise RecordError("unknown_game")
    players = [
        check_player(each) for each in check_list(fields.get("players"), 2, MAX_SEATS, "players")
    ]
    position, log = fields.get("position"), check_list(fields.get("log"), 0, LONGEST_LOG, "log")
    return Record(
        id=_id(fields.get("id")),
        game=fields["game"],
        rules=check_int(fields.get("rules"), 1, 10**6, "rules"),
        players=players,
        options=check_dict(fields.get("options"), "options"),
        position=None if position is None else check_text(position, MAX_POSITION, "position"),
        seed=check_text(fields.get("seed"), MAX_RECORD, "seed"),
        handed=check_bool(fields.get("handed", False), "handed"),
        tags=_tags(fields.get("tags", {})),
        log=[_entry(each, len(players)) for each in log],
    )


def _id(value: object) -> str:
    text = check_text(value, 32, "id")
    if not (text.isascii() and text.isalnum()):
        raise RecordError("bad_field", field="id")
    return text


def check_player(value: object) -> Player:
    name, bot = check_list(value, 2, 2, "players")
    return Player(check_text(name, MAX_RECORD, "players"), check_level(bot, "players"))


def check_level(value: object, field: str) -> int:
    """A bot's level, or 0 for a person. A higher one than ours is a later release's."""
    level = check_int(value, 0, 10**6, field)
    if level > LEVELS[-1]:
        raise RecordError("newer_version")
    return level


def _tags(value: object) -> dict[str, str]:
    tags = check_dict(value, "tags").items()
    return {
        check_text(name, MAX_RECORD, "tags"): check_text(text, MAX_RECORD, "tags")
        for name, text in tags
    }


def _entry(value: object, seats: int) -> Entry:
    seat, action, ms = check_list(value, 3, 3, "log")
    return Entry(
        check_int(seat, CHANCE, seats - 1, "log"),
        check_text(action, MAX_ACTION, "log"),
        check_int(ms, 0, MAX_MS, "log"),
    )
