"""My tables, those that wait for me first. Offline, the last list that the café gave."""

from __future__ import annotations

import asyncio

from .....locales import listing, own_words, separated, t
from .....online.cafe import messages as c
from .....online.cafe.asking import hearing
from .....online.cafe.invitation import CafeInvitation
from .....online.cafe.line import CafeLine
from .....online.invitation import CAFE_FORMAT, ROUTE
from .....online.messages import Reply
from .....playback.cafe_list import KnownTables
from .....storage import tables
from .....wording import cafe_tables as words
from ....platform import device, dom, page
from ....widgets import regions
from ....widgets.markup import Child, h
from .. import connection

REFRESH = 4.0  # s


async def run(line: CafeLine, region: str) -> None:
    known, problem = KnownTables(device.store, line.player), ""

    def draw() -> None:
        away = connection.trouble() if connection.out_of_reach() or line.refusal else None
        trouble = away or problem
        regions.fill(region, h("h2", t("home.my_tables")), _content(known, trouble))

    def hear(reply: Reply) -> None:
        nonlocal problem
        if isinstance(reply, c.Welcome):
            refresh()
        elif isinstance(reply, c.MyTables) and line.welcome:
            known.update(reply, line.welcome.idle_days)
            problem = ""
            draw()
        elif isinstance(reply, c.Problem) and reply.reason in ("storage", "banned"):
            problem = connection.refusal(reply.reason)
            draw()

    def refresh(_: object = None) -> None:
        if not page.hidden():
            line.request(c.ListTables())
            draw()

    draw()
    connection.watchers.append(draw)
    try:
        with hearing(line, hear), dom.listening("visibilitychange", refresh):
            while True:
                refresh()
                await asyncio.sleep(REFRESH)
    finally:
        connection.watchers.remove(draw)


def _content(known: KnownTables, trouble: str) -> Child:
    listed = known.tables()
    rooms = {each.table for each in listed}
    # Tables that a phone hosts, and until the café has answered, any of its own that are stored.
    others = [
        each
        for each in tables.live_tables(device.store)
        if each.room not in rooms
        and not (known.fresh and each.route.startswith(f"{ROUTE}{CAFE_FORMAT}"))
    ]
    stale = h("span", t("home.last_list")) if trouble and listed else None
    notice = h("p.trouble", h("span", trouble), stale, role="status") if trouble else None
    if not (listed or others):
        return notice or h("p.empty", t("home.no_tables" if known.fresh else "online.connecting"))
    kept = h("p.faint", t("home.kept", count=known.idle_days)) if listed else None
    return notice, h("ul.rows", map(_cafe_row, listed), map(_stored_row, others)), kept


def _cafe_row(table: c.Listed) -> Child:
    route = ROUTE + CafeInvitation(table.table, table.game).code()
    waits = table.standing in c.CALLS
    state = h("span.call" if waits else "span", words.standing(table))
    pace = h("span", words.pace(table))
    lines = h("b", words.title(table)), h("span.faint", words.company(table))
    art = table.game if words.is_known(table) else "unknown"
    return _row(table.table, art, route, (lines, h("span.state", state, pace)), table.standing)


def _stored_row(table: tables.OnlineTable) -> Child:
    title = separated(t(f"{table.game}.name"), t("common.online_table"))
    lines = h("b", title), h("span.faint", listing(map(own_words, table.names)))
    return _row(table.room, table.game, table.route, lines, None)


def _row(room: str, game: str, route: str, lines: Child, standing: str | None) -> Child:
    link = h("a", h(f"span.art.{game}"), h("span.words", lines), href=route, key=f"match:{room}")
    return h("li.row.waits" if standing in c.CALLS else "li.row", link, data_standing=standing)
