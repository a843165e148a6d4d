"""On the Online screen: a button for each pool, with how many wait and my rating; and my blocks."""

from __future__ import annotations

import asyncio
from functools import partial

from .....engines.core import RecordError
from .....locales import t
from .....online.cafe import messages as c
from .....online.cafe import strangers as s
from .....online.cafe.asking import hearing
from .....online.cafe.line import CafeLine
from .....online.messages import Reply
from .... import router
from ....platform import page
from ....widgets import regions, sheets
from ....widgets.controls import button
from ....widgets.markup import Child, h
from ....widgets.name_field import typed_name
from ...online.words import person, problem
from .. import connection
from . import words

REFRESH = 2.0  # s


async def run(line: CafeLine, region: str) -> None:
    section = _Section(line, region)
    section.draw()
    connection.watchers.append(section.draw)
    try:
        with hearing(line, section.hear):
            while True:
                if not page.hidden():
                    line.request(s.AskPools())
                await asyncio.sleep(REFRESH)
    finally:
        connection.watchers.remove(section.draw)


class _Section:
    def __init__(self, line: CafeLine, region: str) -> None:
        self._line, self._region = line, region
        self._known = s.Pools((), ())
        self._banned = False

    def hear(self, reply: Reply) -> None:
        if isinstance(reply, c.Welcome):
            self._line.request(s.AskPools())
        elif isinstance(reply, s.Pools) and (reply != self._known or self._banned):
            self._known, self._banned = reply, False
            self.draw()
            if sheets.showing("blocked"):
                self._show_blocked()
        elif isinstance(reply, c.Problem) and reply.reason == s.BANNED and not self._banned:
            self._banned = True
            self.draw()

    def draw(self) -> None:
        if self._banned:
            regions.fill(self._region)  # the list of tables says why
            return
        states, blocked = {each.pool: each for each in self._known.pools}, self._known.blocked
        picks = [self._pick(pool, states.get(pool)) for pool in s.POOLS]
        unsure = any(each.rating and each.rating.provisional for each in states.values())
        legend = t("strangers.provisional_about", count=s.PROVISIONAL_MATCHES)
        label = t("strangers.blocked", count=len(blocked))
        regions.fill(
            self._region,
            h("h2", t("strangers.title")),
            h("ul.quick-picks", picks),
            h("p.faint", legend) if unsure else None,
            button("blocked", label, self._show_blocked, "lock") if blocked else None,
        )

    def _pick(self, pool: str, state: s.PoolState | None) -> Child:
        game, variant = s.POOLS[pool].game, s.POOLS[pool].options.get("variant")
        waiting = state.waiting if state and self._line.online else None
        count = None if waiting is None else t("strangers.waiting", count=waiting)
        face = (
            h(
                f"span.art.{game}",
                words.rating_mark(state.rating) if state and state.rating else None,
            ),
            h("b", t(f"strangers.pool.{pool}" if variant else f"{game}.name")),
            h("small.some" if waiting else "small", count, data_waiting=waiting),
        )
        seek = partial(_seek, pool)
        return h("li", h("button.game", face, type="button", key=f"quick:{pool}", on_click=seek))

    def _show_blocked(self) -> None:
        def row(each: s.Blocked) -> Child:
            unblock = partial(self._unblock, each.number)
            lift = button(f"unblock:{each.number}", t("strangers.unblock"), unblock)
            return h("li", h("span.who", h("b", person(each.name))), lift)

        if blocked := self._known.blocked:
            about, rows = h("p.faint", t("strangers.block_about")), map(row, blocked)
            title = t("strangers.blocked", count=len(blocked))
            sheets.show(title, about, h("ul.people.company", rows), name="blocked")
        else:
            sheets.close()

    def _unblock(self, number: int) -> None:
        if not (self._line.online and self._line.request(s.Unblock(number))):
            sheets.toast(connection.refusal("offline"))


def _seek(pool: str) -> None:
    try:
        typed_name()
    except RecordError as error:
        regions.fill("online-problem", problem(error))
    else:
        router.go(words.route(pool))
