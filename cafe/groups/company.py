"""Answers what members do in a group: talk, call, go to tables, and look at results."""

from __future__ import annotations

import time

from sqlalchemy import Connection as Db

from joodi.online.cafe import groups as g
from joodi.online.server import Outcome

from ..connection import Connection
from ..limits import Refusal
from ..push import Notice
from ..referee import CafeServer
from ..referee.group_table import GroupState
from ..store import subscriptions
from ..table_requests import TableRequests, check_proof
from . import members, records, talk
from .departures import KINDS
from .service import Groups

GROUP_CALL_PAUSE_MS = 60_000  # between anybody's calls
CALL_KEEP = 1_800  # s after which a call is stale


def wall() -> int:
    return int(time.time() * 1_000)


class CompanyRequests:
    def __init__(self, groups: Groups, tables: TableRequests) -> None:
        worker = self._worker = groups.worker
        self._groups, self._tables, self._database = groups, tables, worker.database
        self._lines = worker.usage.rate(worker.settings.limits.lines_per_key, 60)
        groups.handle(
            {
                g.SendLine: self.send_line,
                g.MarkRead: self.mark_read,
                g.SetCalls: self.set_calls,
                g.CallMembers: self.call,
                g.AskStandings: self.standings,
                g.AskRecord: self.record,
                g.GoToTable: self.go_to_table,
                g.OfferTable: self.offer_table,
            }
        )

    async def send_line(self, connection: Connection, request: g.SendLine) -> None:
        allowed = self._lines.allows(connection.player)

        def send(db: Db) -> None:
            me = members.member(db, request.group, connection.player)
            if request.text and not talk.was_sent(db, request.group, me.number, request.token):
                if not allowed:
                    raise Refusal("talking_too_fast")
                talk.add(db, request.group, me.number, request.token, request.text, wall())

        await self._groups.change(request.group, send)

    async def mark_read(self, connection: Connection, request: g.MarkRead) -> None:
        def mark(db: Db) -> None:
            me = members.member(db, request.group, connection.player)
            if (group := members.read_group(db, request.group)) and me.read < request.line:
                members.set_member(db, group.id, me.number, read=min(request.line, group.last_line))

        await self._groups.change(request.group, mark)

    async def set_calls(self, connection: Connection, request: g.SetCalls) -> None:
        def choose(db: Db) -> None:
            me = members.member(db, request.group, connection.player)
            members.set_member(db, request.group, me.number, calls=request.on)

        await self._groups.change(request.group, choose)

    async def call(self, connection: Connection, request: g.CallMembers) -> g.Called:
        """Those who are here see it in their snapshot."""
        group, now = request.group, wall()

        def call(db: Db) -> tuple[Notice, list[str], int]:
            me, found = members.member(db, group, connection.player), members.read_group(db, group)
            assert found
            own, any_ = now - me.called, now - found.called
            if 0 <= own < 1_000 * g.CALL_PAUSE or 0 <= any_ < GROUP_CALL_PAUSE_MS:
                raise Refusal("called_just_now")
            members.set_member(db, group, me.number, called=now)
            members.set_group(db, group, caller=me.number, called=now)
            others = [each for each in members.active(db, group) if each.number != me.number]
            here = members.here(db, group)
            away = [each.player for each in others if each.calls and each.number not in here]
            facts = {"name": me.name, "names": found.title}
            notice = Notice("call", f"#/group/{group}", facts, CALL_KEEP)
            pushed = [each for each in away if subscriptions.of_player(db, each)]
            return notice, pushed, sum(each.number in here for each in others)

        notice, pushed, here = await self._groups.change(group, call)
        for player in pushed:
            self._worker.push.notify(player, notice)
        return g.Called(request.ticket, here + len(pushed))

    async def standings(self, connection: Connection, request: g.AskStandings) -> g.Standings:
        def read(db: Db) -> g.Standings:
            members.member(db, request.group, connection.player)
            found = records.standings(db, request.group, request.member, wall())
            return g.Standings(request.ticket, *found)

        return await self._database.read(read)

    async def record(self, connection: Connection, request: g.AskRecord) -> g.MatchRecord:
        def read(db: Db) -> str:
            members.member(db, request.group, connection.player)
            return records.named_record(db, request.group, request.match)

        return g.MatchRecord(request.ticket, await self._database.read(read))

    async def go_to_table(self, connection: Connection, request: g.GoToTable) -> None:
        """A cup's table too."""
        player, key = connection.player, request.key
        check_proof(connection, request)
        me = await self._groups.member(request.group, player)
        await self._tables.check_room_for(player, request.table)

        def step(server: CafeServer, now: int) -> Outcome:
            _check_venue(server, request.group)
            if reason := server.table.come(key, player, me.name):
                raise Refusal(f"table_{reason}")
            if isinstance(server.table, GroupState):
                server.table.choose(key, request.watching)
            return server.settle(now)

        await self._worker.hosting.run(request.table, step)

    async def offer_table(self, connection: Connection, request: g.OfferTable) -> None:
        await self._groups.member(request.group, connection.player)

        def step(server: CafeServer, now: int) -> Outcome:
            _check_venue(server, request.group)
            table = server.table
            owner = table.players.get(table.owner)
            if not isinstance(table, GroupState) or owner != connection.player:
                raise Refusal("not_owner")
            table.after = request.after
            return server.settle(now)

        await self._worker.hosting.run(request.table, step)


def _check_venue(server: CafeServer, group: str) -> None:
    if server.setup.venue.kind not in KINDS or server.setup.venue.id != group:
        raise Refusal(g.NOT_MEMBER)
