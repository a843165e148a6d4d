"""What a group adds to its tables: the way back, and going on to another game together."""

from __future__ import annotations

import asyncio
from functools import partial

from ....locales import number, own_words, t
from ....online.cafe import groups as g
from ....online.cafe.invitation import CafeInvitation
from ....online.lobby import Lobby
from ....playback.online import OnlineMatch
from ....storage import tables
from ....wording.phrases import title_of
from ... import router
from ...platform import device
from ...widgets.controls import button, link_button
from ...widgets.markup import Child, h
from ..cafe.table.room import CafeRoom
from ..online.room import Addition
from . import hall
from .cups.at_table import InCup
from .place import Place, following


async def attend(room: CafeRoom) -> None:
    """Follow the table's group, for as long as the player is at the table."""
    table = room.device
    async with following(table.line, table.venue.id) as place:
        room.way_out, room.way_out_text = place.route, "groups.to_group"
        await place.until(lambda: place.client.snapshot or place.client.out)
        async with asyncio.TaskGroup() as running:
            if not place.client.out:
                addition = InCup if table.venue.kind == "cup" else InGroup
                room.additions = [*room.additions, addition(room, place)]
                running.create_task(_come_in(room, place))
            await place.until(lambda: place.client.out)
            room.give_way()
            tables.forget_slot(device.store, room.slot)
            router.go(place.route, replace=True)


async def _come_in(room: CafeRoom, place: Place) -> None:
    """A member is not asked their name. At a cup's table they can only watch."""
    await room.until(lambda: room.asks_name and not room.leaving)
    if room.device.venue.kind == "group":
        router.go(f"{place.route}/table/{room.device.invitation.code()}", replace=True)
    else:
        room.join(place.name(place.seen.me))


class InGroup(Addition):
    def __init__(self, room: CafeRoom, place: Place) -> None:
        self._room, self._place = room, place
        self._picking = False

    def state(self) -> object:
        return self._place.seen.title, self._place.client.unread, self._offers(), self._picking

    def _offers(self) -> list[g.GroupTable]:
        room, tables = self._room.device.invitation.room, self._place.seen.tables
        return [e for e in tables if e.after == room and e.stage != "over" and hall.is_known(e)]

    def _back(self) -> Child:
        place = self._place
        unread = h("span.unread", number(place.client.unread)) if place.client.unread else None
        label = t("groups.back_to", title=own_words(place.seen.title)), unread
        return link_button("to-group", label, place.route, "person")

    def lobby(self, lobby: Lobby) -> Child:
        only = h("p.notice", t("groups.members_only"))
        return map(self._offer, self._offers()), self._back(), only

    def menu(self, source: OnlineMatch) -> Child:
        return self._back()

    def banner(self, source: OnlineMatch) -> Child:
        """For one who has closed the result."""
        offers = self._offers() if source.log.journal.ended else []
        return self._offer(offers[0], "banner-") if offers else None

    def result(self, source: OnlineMatch) -> Child:
        room = self._room
        if self._picking:
            picks = hall.game_picks(self._place, room.device.invitation.room)
            other: Child = h("div.stack", h("h3.label", t("groups.another_game")), picks)
        else:
            other = button("another-game", t("groups.another_game"), self._pick, "flip")
        offers = [self._offer(each) for each in self._offers()]
        return offers, h("div.buttons.onward", other, self._back())

    def _pick(self) -> None:
        self._picking = True
        self._room.settle()

    def _offer(self, table: g.GroupTable, key: str = "") -> Child:
        host = next((each.member for each in table.seats if each.member), 0)
        name, game = own_words(self._place.name(host)), title_of(table.game, table.variant)
        go = button(
            f"{key}follow:{table.game}",
            t("groups.go_along"),
            partial(self._follow, table),
            look="primary",
        )
        words = h("span", t("groups.offer", name=name, game=game), role="status")
        return h("div.next-game", h(f"span.art.{table.game}"), words, go)

    async def _follow(self, table: g.GroupTable) -> None:
        room = self._room
        watching = not (room.me.lobby and room.me.key in room.me.lobby.seats)
        invitation = CafeInvitation(table.table, table.game)
        if route := await hall.let_in(self._place, invitation, watching):
            room.way_out = route
            await room.leave()
