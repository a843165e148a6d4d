"""A stored match: the value of the entries `OPEN` and `DONE`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from ..engines.core import RecordError
from ..engines.core.reading import check_bool, check_dict, check_int, check_list, check_text
from ..engines.core.registry import GAMES, LISTINGS
from ..locales import has
from ..match import Player
from ..match.imported import SEED_LENGTH
from ..match.link import head_of
from ..match.record import MAX_ACTION, MAX_MS, MAX_RECORD, MAX_SEATS, check_player
from .entry import MAX_TIME, Fields

SHOWN = 60  # characters of an event or a date
RECEIVED = "received"  # some of it was played on another device
CONTINUED = "continued"  # it was played on from a step of another match


class Imported(NamedTuple):
    """What marks a match in the history as read from a file."""

    batch: int  # when its file was read, in ms since 1970; 0 if that is unknown
    number: int  # orders the games of a batch
    event: str
    date: str  # as its file gave it

    @classmethod
    def of(cls, tags: Mapping[str, object], batch: int, number: int) -> Imported:
        named = {name.lower(): str(value)[:SHOWN] for name, value in tags.items()}
        return cls(batch, number, named.get("event", ""), named.get("date", ""))

    @classmethod
    def check(cls, value: object) -> Imported | None:
        if value is None:
            return None
        batch, number, event, date = check_list(value, 4, 4, "imported")
        return cls(
            check_int(batch, 0, MAX_TIME, "imported"),
            check_int(number, 0, MAX_TIME, "imported"),
            check_text(event, SHOWN, "imported"),
            check_text(date, SHOWN, "imported"),
        )


@dataclass(frozen=True)
class Saved:
    """A match's link code, with enough beside it to list it without loading its game."""

    key: str  # the match's id, and "-2" and so on for copies that forked
    game: str = ""
    variant: str = ""
    code: str = ""
    players: list[Player] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    turn: int | None = None  # None once it is over
    winners: list[int] = field(default_factory=list)
    reason: str = ""  # why it ended
    left: list[int] = field(default_factory=list)  # seats that a bot took over
    updated: int = 0  # ms since 1970
    pending: str = ""  # an action that was begun, such as a shot that is still rolling
    spent: int = 0  # ms on the running clock
    tally: list[int] = field(default_factory=list)  # each seat's wins earlier in the evening
    imported: Imported | None = None  # None for a match that was played here
    origin: str = ""  # RECEIVED or CONTINUED; blank if it was played here from its start
    helped: bool = False  # whether a hint was shown or a move taken back
    seated: bool = False  # whether this device had a seat in it, online or by link

    @property
    def solo(self) -> bool:
        """Whether seat 0 played alone."""
        return self.game in LISTINGS and self.variant in LISTINGS[self.game].solo

    def write(self) -> Fields:
        optional = ("origin", "helped", "seated")
        unwritten = ["key", *(name for name in optional if not getattr(self, name))]
        return {name: value for name, value in vars(self).items() if name not in unwritten}

    @classmethod
    def check(cls, key: str, fields: Fields) -> Saved:
        game, turn = check_text(fields.get("game"), 40, "game"), fields.get("turn")
        variant = check_text(fields.get("variant"), 40, "variant")
        if game not in GAMES or not has(f"{game}.variant.{variant}"):
            raise RecordError("unknown_game")
        listed = check_list(fields.get("players"), 2, MAX_SEATS, "players")
        players, seats = [check_player(each) for each in listed], len(listed)
        scores = check_list(fields.get("scores"), seats, seats, "scores")
        if not all(type(score) in (int, float) and abs(score) < 10**6 for score in scores):
            raise RecordError("bad_field", field="scores")

        def ints(name: str, fewest: int, highest: int) -> list[int]:
            return [
                check_int(n, 0, highest, name)
                for n in check_list(fields.get(name), fewest, seats, name)
            ]

        code = check_text(fields.get("code"), MAX_RECORD, "code")
        updated = check_int(fields.get("updated"), 0, MAX_TIME, "updated")
        if "imported" in fields:
            imported = Imported.check(fields["imported"])
        else:
            possible = LISTINGS[game].imports and not any(player.bot for player in players)
            imported = _unmarked_import(code, updated) if possible else None
        return cls(
            key=key,
            game=game,
            variant=variant,
            code=code,
            players=players,
            scores=scores,
            turn=None if turn is None else check_int(turn, 0, seats - 1, "turn"),
            winners=ints("winners", 0, seats - 1),
            reason=check_text(fields.get("reason"), 40, "reason"),
            left=ints("left", 0, seats - 1),
            updated=updated,
            pending=check_text(fields.get("pending"), MAX_ACTION, "pending"),
            spent=check_int(fields.get("spent"), 0, MAX_MS, "spent"),
            tally=ints("tally", seats, 10**6),
            imported=imported,
            origin=check_text(fields.get("origin", ""), 40, "origin"),
            helped=check_bool(fields.get("helped", False), "helped"),
            seated=check_bool(fields.get("seated", False), "seated"),
        )


def _unmarked_import(code: str, updated: int) -> Imported | None:
    """Recognise an import of release 1.0.0, which stored no `imported`, without its game's code.

    An import has a short seed, and an id that is derived from it; playing on draws another id.
    Tags are no sign: an import may have none, and a match played on from one may have them.
    """
    try:
        head = head_of(code)
        seed, options = (
            check_text(head["seed"], SEED_LENGTH, "seed"),
            check_dict(head["options"], "options"),
        )
        tags = check_dict(head["tags"], "tags")
    except RecordError:
        return None
    origin = ascii((head["game"], 2, seed, sorted(options.items()), head["position"]))
    if len(seed) < SEED_LENGTH or head["id"] != sha256(origin.encode()).hexdigest()[:12]:
        return None
    return Imported.of(tags, 0, updated)
