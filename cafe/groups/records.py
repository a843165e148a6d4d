"""Queries of a group's latest matches, standings and head-to-head records."""

from __future__ import annotations

import json
from dataclasses import replace
from datetime import UTC, datetime

from sqlalchemy import Connection, delete, insert, select, update

from joodi.match import Player
from joodi.match.record import read_record
from joodi.online.cafe import groups as g
from joodi.online.fields import compact

from ..limits import Refusal
from ..referee.results import MatchResult
from ..store.group_schema import matches, tallies
from ..store.results import Uncounted
from ..store.schema import cafe
from . import members

EVER = ALL = 0


def month_of(wall: int, utc_offset: int) -> int:
    day = datetime.fromtimestamp(wall / 1_000 + 60 * utc_offset, UTC)
    return 100 * day.year + day.month


def record_match(db: Connection, taken: Uncounted) -> int | None:
    """Under `lock_venues`. Returns the match's number in the group; None if there is no match."""
    group, result = taken.venue.id, taken.result
    if not (result.record and (found := members.read_group(db, group))):
        return None
    numbers = {each.player: each.number for each in members.everyone(db, group)}
    seated = [numbers.get(player, 0) for player in result.players]
    ended = taken.ended + db.execute(select(cafe.c.downtime)).scalar_one()
    month = month_of(ended, found.utc_offset)
    for member, rival, outcome in outcomes(seated, result):
        for period in (EVER,) if rival else (EVER, month):
            key = {"member": member, "rival": rival, "month": period, "game": taken.game}
            _count(db, {"group_id": group, **key}, outcome)
    past = tallies.c.group_id == group, tallies.c.month.between(1, month - 1)
    db.execute(delete(tallies).where(*past))
    head, number = json.loads(result.record), members.next_number(db, group, "last_match")
    seats = [(member, bot) for member, (_, bot) in zip(seated, head["players"])]
    summary = compact([head["options"]["variant"], seats, result.winners])
    row = {"game": taken.game, "ended": ended, "summary": summary, "record": result.record}
    db.execute(insert(matches), {"group_id": group, "number": number, **row})
    old = matches.c.group_id == group, matches.c.number <= number - g.KEPT_MATCHES
    db.execute(delete(matches).where(*old))
    members.keep(db, group, taken.ended)
    return number


def outcomes(seated: list[int], result: MatchResult) -> list[tuple[int, int, str]]:
    """Each member's against each rival, and against `ALL`. None unless two were opposed.

    Whoever had left their seat to a bot has lost, whatever it made of it.
    """
    drawn = len(result.winners) in (0, len(seated))

    def outcome(seat: int) -> str:
        if seat in result.left:
            return "lost"
        return "drawn" if drawn else "won" if seat in result.winners else "lost"

    def against(one: int, other: int) -> str:
        opposed = drawn or (one in result.winners) != (other in result.winners)
        pair = outcome(one), outcome(other)
        if not opposed or pair == ("lost", "lost"):
            return ""
        return "won" if pair == ("drawn", "lost") else pair[0]

    seats = [seat for seat, member in enumerate(seated) if member]
    pairs = [(seated[a], seated[b], against(a, b)) for a in seats for b in seats if a != b]
    pairs = [each for each in pairs if each[2]]
    return pairs and [*pairs, *((seated[seat], ALL, outcome(seat)) for seat in seats)]


def _count(db: Connection, key: dict[str, object], outcome: str) -> None:
    more = update(tallies).filter_by(**key).values({outcome: tallies.c[outcome] + 1})
    if not db.execute(more).rowcount:
        db.execute(insert(tallies), {**key, "won": 0, "drawn": 0, "lost": 0, outcome: 1})


def standings(
    db: Connection, group: str, member: int, wall: int
) -> tuple[tuple[g.Tally, ...], tuple[g.Tally, ...], tuple[g.Tally, ...]]:
    """For the month, for all time, and this member's against each other. Of present members."""
    found, present = members.read_group(db, group), {e.number for e in members.active(db, group)}

    def rows(named: str, **where: int) -> tuple[g.Tally, ...]:
        query = select(*tallies.c["game", named, "won", "drawn", "lost"])
        read = db.execute(query.filter_by(group_id=group, **where))
        return tuple(sorted(g.Tally(*each) for each in read if each[1] in present))

    return (
        rows("member", rival=ALL, month=month_of(wall, found.utc_offset if found else 0)),
        rows("member", rival=ALL, month=EVER),
        rows("rival", member=member),
    )


def latest(db: Connection, group: str) -> tuple[g.PlayedMatch, ...]:
    query = select(*matches.c["number", "game", "ended", "summary"])
    query = query.where(matches.c.group_id == group).order_by(matches.c.number.desc())
    played = []
    for number, game, ended, summary in db.execute(query):
        variant, seats, winners = json.loads(summary)
        sitters = tuple(g.Sitter(*each) for each in seats)
        played.append(g.PlayedMatch(number, game, variant, ended, sitters, tuple(winners)))
    return tuple(played)


def named_record(db: Connection, group: str, number: int) -> str:
    query = select(matches.c.summary, matches.c.record).filter_by(group_id=group, number=number)
    if not (found := db.execute(query).first()):
        raise Refusal("match_gone")
    names = {each.number: each.name for each in members.everyone(db, group)}
    players = [Player(names.get(member, ""), bot) for member, bot in json.loads(found.summary)[1]]
    return replace(read_record(found.record), players=players).dumps()
