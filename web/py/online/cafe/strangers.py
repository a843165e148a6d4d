"""Matches with strangers: what can be asked for, and the messages about it."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ...engines.core import Value
from ...engines.core.reading import check_int, check_list, check_text
from ...match.record import MAX_SEATS
from ..fields import MAX_NUMBER, read_name
from ..messages import Reply, Request
from ..wire import BOOL, REASON, SEAT, Layout
from .readers import ID, NUMBER, each_of, one_of, plainly

VENUE = "strangers"
BANNED = "banned"
ELSEWHERE = "elsewhere"  # another device or tab of the player's has taken the search over
NAME_CLEARED = "name_cleared"

REPEAT_MS = 2_000  # a device that still waits says so this often
START_MS = 25_000  # for all who were paired to come
AWAY_MS = 60_000  # after which someone has left
MISSED_TURNS = 3  # in a row, after which likewise
PROVISIONAL_MATCHES = 10
MAX_BLOCKS = 200


class Pool(NamedTuple):
    """Those who ask for the same match. Each pool has its own ratings."""

    game: str
    seats: int
    options: dict[str, Value]
    timer: int


POOLS = {
    "dominoes": Pool("dominoes", 2, {"target": 51}, 30),
    "partners": Pool("dominoes", 4, {"variant": "partners", "target": 101}, 30),
    "chess": Pool("chess", 2, {}, 60),
    "tawli": Pool("tawli", 2, {"target": 1}, 45),
    "billiards": Pool("billiards", 2, {"racks": 1}, 60),
    "fifty_one": Pool("fifty_one", 2, {"rounds": 1}, 60),
}


class Rating(NamedTuple):
    points: int
    matches: int

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES


@dataclass(frozen=True)
class Seek(Request):
    pool: str
    name: str
    waited_ms: int = 0  # so that neither a new connection nor a partner who never came costs any
    repeated: bool = False  # else it takes the search over from the player's other devices


@dataclass(frozen=True)
class StopSeeking(Request):
    """It also calls off a match that was found, unless the player has moved in it."""


@dataclass(frozen=True)
class Seeking(Reply):
    pool: str
    waiting: int  # the recipient included


@dataclass(frozen=True)
class Found(Reply):
    """A new table, or one at which the player's match is under way."""

    room: str
    pool: str


@dataclass(frozen=True)
class SeekEnded(Reply):
    reason: str


@dataclass(frozen=True)
class AskPools(Request):
    pass


class PoolState(NamedTuple):
    pool: str
    waiting: int  # others
    rating: Rating | None


class Blocked(NamedTuple):
    number: int
    name: str


@dataclass(frozen=True)
class Pools(Reply):
    pools: tuple[PoolState, ...]
    blocked: tuple[Blocked, ...]


@dataclass(frozen=True)
class Unblock(Request):
    """Answered by `Pools`."""

    number: int


@dataclass(frozen=True)
class AskCompany(Request):
    room: str


@dataclass(frozen=True)
class Mute(Request):
    """For this table. Answered by `Company`, as `Block` is."""

    room: str
    seat: int
    on: bool


@dataclass(frozen=True)
class Block(Request):
    """Never to be paired again. It also mutes."""

    room: str
    seat: int
    on: bool


@dataclass(frozen=True)
class Company(Reply):
    """The others at a table, by seat, and what its match did to the recipient's rating."""

    room: str
    ratings: tuple[Rating | None, ...]
    muted: tuple[int, ...]
    blocked: tuple[int, ...]
    change: int | None  # once it is counted, and until the player's next match in that pool is


def _points(value: object) -> int:
    return check_int(value, -MAX_NUMBER, MAX_NUMBER, "rating")


def _rating(value: object) -> Rating | None:
    if value is None:
        return None
    points, matches = check_list(value, 2, 2, "rating")
    return Rating(_points(points), check_int(matches, 0, MAX_NUMBER, "matches"))


def _pool_state(value: object) -> PoolState:
    pool, waiting, rating = check_list(value, 3, 3, "pools")
    count = check_int(waiting, 0, MAX_NUMBER, "waiting")
    return PoolState(check_text(pool, 64, "pool"), count, _rating(rating))


def _blocked(value: object) -> Blocked:
    number, name = check_list(value, 2, 2, "blocked")
    return Blocked(check_int(number, 0, MAX_NUMBER, "number"), read_name(name))


_POOL, _SEATS = one_of(tuple(POOLS)), each_of(SEAT, MAX_SEATS)
_ABOUT_SEAT = {"room": ID, "seat": SEAT, "on": BOOL}

LAYOUTS: dict[str, Layout] = {
    "seek": (
        Seek,
        {"pool": _POOL, "name": plainly(read_name), "waited": NUMBER, "repeated": BOOL},
    ),
    "stop_seeking": (StopSeeking, {}),
    "ask_pools": (AskPools, {}),
    "unblock": (Unblock, {"number": NUMBER}),
    "ask_company": (AskCompany, {"room": ID}),
    "mute": (Mute, _ABOUT_SEAT),
    "block": (Block, _ABOUT_SEAT),
    # The café's.
    "seeking": (Seeking, {"pool": _POOL, "waiting": NUMBER}),
    "found": (Found, {"room": ID, "pool": _POOL}),
    "seek_ended": (SeekEnded, {"reason": REASON}),
    "pools": (
        Pools,
        {
            "pools": each_of(plainly(_pool_state), 64),
            "blocked": each_of(plainly(_blocked), MAX_BLOCKS),
        },
    ),
    "company": (
        Company,
        {
            "room": ID,
            "ratings": each_of(plainly(_rating), MAX_SEATS),
            "muted": _SEATS,
            "blocked": _SEATS,
            "change": plainly(lambda value: None if value is None else _points(value)),
        },
    ),
}
