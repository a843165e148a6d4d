"""The messages about groups, with their layouts. Members go by number, never by key.

Times are in ms since 1970.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...engines.core.reading import check_dict, check_int, check_list, check_text
from ...match.record import MAX_RECORD, MAX_SEATS
from ..fields import digest, read_name
from ..messages import Reply, Request
from ..wire import BOOL, HEX, Layout, Reader, checked
from .readers import ID, ID_OR_BLANK, NUMBER, SIGNATURE, WORD, each_of
from .readers import ID_SIZE as ID_SIZE
from .typed import read_typed

MAX_MEMBERS = 50
KEPT_LINES = 200  # of talk
KEPT_MATCHES = 30
IDLE_DAYS = 180  # with no member looking in, and no match
CALL_PAUSE = 300  # s between one member's calls
NOT_MEMBER = "not_member"  # also where there is no such group


def group_id(player: str, nonce: str) -> str:
    """Derived, so that asking twice makes one group, and nobody can choose another's id."""
    return digest("group", player, nonce)[: 2 * ID_SIZE]


# Requests. Each may be sent again without harm.


@dataclass(frozen=True)
class Ticketed(Request):
    ticket: int  # comes back in its `Answer`


@dataclass(frozen=True)
class ListGroups(Ticketed):
    pass


@dataclass(frozen=True)
class CreateGroup(Ticketed):
    nonce: str
    title: str
    name: str  # the player's
    utc_offset: int  # minutes; it says when the group's months begin


@dataclass(frozen=True)
class ReadLink(Ticketed):
    link: str


@dataclass(frozen=True)
class JoinGroup(Ticketed):
    link: str
    name: str


@dataclass(frozen=True)
class GroupRequest(Ticketed):
    group: str


@dataclass(frozen=True)
class Follow(GroupRequest):
    """Be shown as here, and be sent a `Snapshot` and `Lines` now and at each change."""


@dataclass(frozen=True)
class Unfollow(GroupRequest):
    pass


@dataclass(frozen=True)
class LeaveGroup(GroupRequest):
    pass


@dataclass(frozen=True)
class SetName(GroupRequest):
    name: str


@dataclass(frozen=True)
class SetCalls(GroupRequest):
    on: bool


@dataclass(frozen=True)
class CallMembers(GroupRequest):
    pass


@dataclass(frozen=True)
class SendLine(GroupRequest):
    token: str  # drawn by the device
    text: str


@dataclass(frozen=True)
class MarkRead(GroupRequest):
    line: int


@dataclass(frozen=True)
class AskStandings(GroupRequest):
    member: int  # whose head-to-head records come with them


@dataclass(frozen=True)
class AskRecord(GroupRequest):
    match: int


@dataclass(frozen=True)
class GoToTable(GroupRequest):
    """Be let in under one's name in the group, before entering."""

    table: str
    key: str
    proof: str
    watching: bool  # else the next free seat is taken


@dataclass(frozen=True)
class OfferTable(GroupRequest):
    """To those at the table `after`."""

    table: str
    after: str


@dataclass(frozen=True)
class SetTitle(GroupRequest):
    title: str


@dataclass(frozen=True)
class ChangeLink(GroupRequest):
    old: str


@dataclass(frozen=True)
class RemoveMember(GroupRequest):
    member: int


@dataclass(frozen=True)
class HandOver(GroupRequest):
    member: int


# Answers.


@dataclass(frozen=True)
class Answer(Reply):
    ticket: int


@dataclass(frozen=True)
class Accepted(Answer):
    pass


@dataclass(frozen=True)
class Declined(Answer):
    reason: str


class ListedGroup(NamedTuple):
    group: str
    title: str
    members: int
    here: int  # the others
    unread: int


@dataclass(frozen=True)
class MyGroups(Answer):
    groups: tuple[ListedGroup, ...]


@dataclass(frozen=True)
class LinkedGroup(Answer):
    """All that a link shows before joining."""

    group: str
    title: str
    members: int
    joined: bool


@dataclass(frozen=True)
class Called(Answer):
    members: int  # who are here, or to whom a push is on its way


class Tally(NamedTuple):
    game: str
    member: int
    won: int
    drawn: int
    lost: int


@dataclass(frozen=True)
class Standings(Answer):
    month: tuple[Tally, ...]
    ever: tuple[Tally, ...]
    rivals: tuple[Tally, ...]  # how the member who was asked about has done against each


@dataclass(frozen=True)
class MatchRecord(Answer):
    record: str  # with the members' names


# To those who follow a group.


class Member(NamedTuple):
    number: int
    name: str
    here: bool
    left: bool  # then only named, for old talk and matches


class Sitter(NamedTuple):
    member: int  # 0 for a bot, a free seat, or someone erased
    bot: int  # its level


class GroupTable(NamedTuple):
    table: str
    game: str
    variant: str
    timer: int
    stage: str  # "lobby", "playing" or "over"
    seats: tuple[Sitter, ...]
    watchers: tuple[int, ...]
    locked: bool
    after: str  # the table whose people it is offered to


class PlayedMatch(NamedTuple):
    number: int
    game: str
    variant: str
    ended: int
    seats: tuple[Sitter, ...]
    winners: tuple[int, ...]  # seats


@dataclass(frozen=True)
class Snapshot(Reply):
    group: str
    title: str
    link: str
    owner: int
    members: tuple[Member, ...]
    tables: tuple[GroupTable, ...]
    matches: tuple[PlayedMatch, ...]  # the latest first
    caller: int  # who called the others last, and when
    called: int
    parts: dict[str, Any]  # what other features add, by their names
    me: int
    calls: bool  # whether they reach me as a push
    read: int  # the last line that I have seen


class Line(NamedTuple):
    number: int
    member: int
    token: str
    text: str
    at: int


@dataclass(frozen=True)
class Lines(Reply):
    group: str
    lines: tuple[Line, ...]
    whole: bool  # else they follow those sent before


@dataclass(frozen=True)
class OutOfGroup(Reply):
    group: str


def many(read: Reader, most: int = 10_000) -> Reader:
    return each_of(read, most)


def row(kind: Callable[..., Any], *readers: Reader) -> Reader:
    """A NamedTuple. A later café may add fields."""

    def read(value: object, name: str, at: Any) -> Any:
        fields = check_list(value, len(readers), 64, name)
        return kind(*(each(field, name, at) for each, field in zip(readers, fields)))

    return read


_SMALL = checked(check_int, 0, 2**31 - 1)  # what the database is asked for
NAME: Reader = lambda value, *_: read_name(value)  # noqa: E731
_TYPED: Reader = lambda value, *_: read_typed(value)  # noqa: E731
_OFFSET = checked(check_int, -12 * 60, 14 * 60)
_SEATS = many(row(Sitter, NUMBER, NUMBER), MAX_SEATS)
_TALLIES = many(row(Tally, WORD, NUMBER, NUMBER, NUMBER, NUMBER))
TICKET = {"ticket": NUMBER}
IN_GROUP = {**TICKET, "group": ID}

GROUP_LAYOUTS: dict[str, Layout] = {
    "list_groups": (ListGroups, TICKET),
    "create_group": (
        CreateGroup,
        {**TICKET, "nonce": ID, "title": NAME, "name": NAME, "utc_offset": _OFFSET},
    ),
    "read_link": (ReadLink, {**TICKET, "link": ID}),
    "join_group": (JoinGroup, {**TICKET, "link": ID, "name": NAME}),
    "follow": (Follow, IN_GROUP),
    "unfollow": (Unfollow, IN_GROUP),
    "leave_group": (LeaveGroup, IN_GROUP),
    "set_name": (SetName, {**IN_GROUP, "name": NAME}),
    "set_calls": (SetCalls, {**IN_GROUP, "on": BOOL}),
    "call_members": (CallMembers, IN_GROUP),
    "send_line": (SendLine, {**IN_GROUP, "token": ID, "text": _TYPED}),
    "mark_read": (MarkRead, {**IN_GROUP, "line": _SMALL}),
    "ask_standings": (AskStandings, {**IN_GROUP, "member": _SMALL}),
    "ask_record": (AskRecord, {**IN_GROUP, "match": _SMALL}),
    "go_to_table": (
        GoToTable,
        {**IN_GROUP, "table": ID, "key": HEX, "proof": SIGNATURE, "watching": BOOL},
    ),
    "offer_table": (OfferTable, {**IN_GROUP, "table": ID, "after": ID}),
    "set_title": (SetTitle, {**IN_GROUP, "title": NAME}),
    "change_link": (ChangeLink, {**IN_GROUP, "old": ID}),
    "remove_member": (RemoveMember, {**IN_GROUP, "member": _SMALL}),
    "hand_over": (HandOver, {**IN_GROUP, "member": _SMALL}),
    # The café's.
    "accepted": (Accepted, TICKET),
    "declined": (Declined, {**TICKET, "reason": WORD}),
    "groups": (
        MyGroups,
        {**TICKET, "groups": many(row(ListedGroup, ID, NAME, NUMBER, NUMBER, NUMBER))},
    ),
    "linked_group": (LinkedGroup, {**IN_GROUP, "title": NAME, "members": NUMBER, "joined": BOOL}),
    "called": (Called, {**TICKET, "members": NUMBER}),
    "standings": (Standings, {**TICKET, "month": _TALLIES, "ever": _TALLIES, "rivals": _TALLIES}),
    "match_record": (MatchRecord, {**TICKET, "record": checked(check_text, MAX_RECORD)}),
    "snapshot": (
        Snapshot,
        {
            "group": ID,
            "title": NAME,
            "link": ID,
            "owner": NUMBER,
            "members": many(row(Member, NUMBER, NAME, BOOL, BOOL)),
            "tables": many(
                row(
                    GroupTable,
                    ID,
                    WORD,
                    WORD,
                    NUMBER,
                    WORD,
                    _SEATS,
                    many(NUMBER),
                    BOOL,
                    ID_OR_BLANK,
                )
            ),
            "matches": many(row(PlayedMatch, NUMBER, WORD, WORD, NUMBER, _SEATS, many(NUMBER))),
            "caller": NUMBER,
            "called": NUMBER,
            "parts": checked(check_dict),
            "me": NUMBER,
            "calls": BOOL,
            "read": NUMBER,
        },
    ),
    "lines": (
        Lines,
        {"group": ID, "lines": many(row(Line, NUMBER, NUMBER, ID, _TYPED, NUMBER)), "whole": BOOL},
    ),
    "out_of_group": (OutOfGroup, {"group": ID}),
}
