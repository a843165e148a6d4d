"""Answers the requests that make, join, leave and run a group."""

from __future__ import annotations

from functools import partial

from sqlalchemy import Connection as Db

from joodi.online.cafe import groups as g

from ..connection import Connection
from ..limits import HOUR, Refusal
from ..tasks import guarded
from . import members
from .service import Groups


class MembershipRequests:
    def __init__(self, groups: Groups) -> None:
        worker = groups.worker
        self._groups, self._database, self._clock = groups, worker.database, worker.clock
        self._limits = worker.settings.limits
        self._made = worker.usage.rate(self._limits.groups_per_address, HOUR)
        groups.handle(
            {
                g.ListGroups: self.list_groups,
                g.CreateGroup: self.create,
                g.ReadLink: self.read_link,
                g.JoinGroup: self.join,
                g.Follow: self.follow,
                g.Unfollow: self.unfollow,
                g.LeaveGroup: self.leave,
                g.SetName: self.set_name,
                g.SetTitle: self.set_title,
                g.ChangeLink: self.change_link,
                g.RemoveMember: self.remove,
                g.HandOver: self.hand_over,
            }
        )

    async def list_groups(self, connection: Connection, request: g.ListGroups) -> g.MyGroups:
        listed = partial(members.listed_groups, player=connection.player)
        return g.MyGroups(request.ticket, await self._database.read(listed))

    async def create(self, connection: Connection, request: g.CreateGroup) -> None:
        player, now = connection.player, await self._clock.now()
        group = g.group_id(player, request.nonce)
        if not request.title:
            raise Refusal("no_title")
        if not self._made.allows(connection.address):
            raise Refusal("too_many_new_groups")

        def create(db: Db) -> None:
            if not members.read_group(db, group):
                members.create(db, group, request.title, request.utc_offset, now)
                self._add(db, group, player, request.name)
                self._groups.departures.cancel(db, group, "")

        await self._groups.change(group, create)

    async def read_link(
        self, connection: Connection, request: g.ReadLink | g.JoinGroup
    ) -> g.LinkedGroup:
        def read(db: Db) -> g.LinkedGroup:
            group = members.linked(db, request.link, connection.player)
            players = [each.player for each in members.active(db, group.id)]
            joined = connection.player in players
            return g.LinkedGroup(request.ticket, group.id, group.title, len(players), joined)

        return await self._database.read(read)

    async def join(self, connection: Connection, request: g.JoinGroup) -> None:
        def join(db: Db) -> None:
            group = members.linked(db, request.link, connection.player).id  # it may have changed
            self._add(db, group, connection.player, request.name)

        await self._groups.change((await self.read_link(connection, request)).group, join)

    def _add(self, db: Db, group: str, player: str, name: str) -> None:
        members.add(db, group, player, name, self._limits.groups_per_key)
        self._groups.departures.cancel(db, group, player)

    async def follow(self, connection: Connection, request: g.Follow) -> None:
        await self._groups.member(request.group, connection.player)
        self._groups.followers.follow(connection, request.group)

    async def unfollow(self, connection: Connection, request: g.Unfollow) -> None:
        self._groups.followers.unfollow(connection, request.group)

    async def leave(self, connection: Connection, request: g.LeaveGroup) -> None:
        group, now = request.group, await self._clock.now()

        def leave(db: Db) -> None:
            for member in members.active(db, group):
                if member.player == connection.player:
                    self._groups.depart(db, group, member, now)

        await self._groups.change(group, leave)
        await guarded(self._groups.departures.run(group))

    async def set_name(self, connection: Connection, request: g.SetName) -> None:
        def rename(db: Db) -> None:
            me = members.member(db, request.group, connection.player)
            name = members.free_name(members.active(db, request.group), me.player, request.name)
            members.set_member(db, request.group, me.number, name=name)

        await self._groups.change(request.group, rename)

    # The owner's.

    async def set_title(self, connection: Connection, request: g.SetTitle) -> None:
        def rename(db: Db) -> None:
            members.owner(db, request.group, connection.player)
            if not request.title:
                raise Refusal("no_title")
            members.set_group(db, request.group, title=request.title)

        await self._groups.change(request.group, rename)

    async def change_link(self, connection: Connection, request: g.ChangeLink) -> None:
        def change(db: Db) -> None:
            members.owner(db, request.group, connection.player)
            if (found := members.read_group(db, request.group)) and found.link == request.old:
                members.change_link(db, request.group)

        await self._groups.change(request.group, change)

    async def remove(self, connection: Connection, request: g.RemoveMember) -> None:
        group, now = request.group, await self._clock.now()

        def remove(db: Db) -> None:
            members.owner(db, group, connection.player)
            for member in members.everyone(db, group):
                if member.number == request.member and not member.owner:
                    members.bar(db, group, member.player)  # also one who has only just left
                    if member.active:
                        self._groups.depart(db, group, member, now)

        await self._groups.change(group, remove)
        await guarded(self._groups.departures.run(group))

    async def hand_over(self, connection: Connection, request: g.HandOver) -> None:
        def hand_over(db: Db) -> None:
            members.member(db, request.group, connection.player)
            found = (e for e in members.active(db, request.group) if e.number == request.member)
            if not (heir := next(found, None)):
                raise Refusal("member_gone")
            if not heir.owner:
                members.owner(db, request.group, connection.player)
                members.set_group(db, request.group, owner=heir.number)

        await self._groups.change(request.group, hand_over)
