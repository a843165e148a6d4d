"""The strip above the table: what the match is waiting for, and a way on."""

from __future__ import annotations

from functools import partial

from ....locales import listing, t
from ....playback.online import OnlineMatch
from ....wording.phrases import name_of
from ...widgets.controls import button, link_button
from ...widgets.markup import Child, h
from . import people
from .room import Room


def banner(room: Room, source: OnlineMatch) -> Child:
    if trouble := room.trouble():
        way_out = people.leave_button(room, "give-up") if room.stranded else None
        if room.outdated:
            way_out = link_button("menu", t("common.to_menu"), "#/")
        return h("div.online-banner", h("span", trouble, role="status"), way_out)
    if added := next(filter(None, (each.banner(source) for each in room.additions)), None):
        return added
    if (away := source.away) and not source.log.journal.ended:
        names = listing(name_of(source.players, seat) for seat in away)
        ask = partial(people.ask_for_bot, room, away[0], source.players[away[0]].name)
        may = room.may_replace(away[0])
        to_bot = button("to-bot", t("online.to_bot"), ask, "bot") if may else None
        waiting = h("span", t("online.waiting_for", names=names), role="status")
        return h("div.online-banner", waiting, to_bot)
    return None if source.here else h("div.online-banner.calm", t("online.watching"))
