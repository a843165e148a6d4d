"""My groups, and the way to make one."""

from __future__ import annotations

import asyncio

from .....locales import number, separated, t
from .....online.cafe import groups as g
from .....online.cafe import messages as c
from .....online.cafe.asking import hearing
from .....online.cafe.line import CafeLine
from .....online.messages import Reply
from ....platform import page
from ....widgets import regions
from ....widgets.controls import link_button
from ....widgets.icons import icon
from ....widgets.markup import Child, h

REFRESH = 8.0  # s


async def run(line: CafeLine, region: str) -> None:
    def draw(groups: tuple[g.ListedGroup, ...]) -> None:
        listed = h("ul.rows", map(_row, groups)) if groups else h("p.faint", t("home.groups.about"))
        new = link_button("new-group", t("home.groups.new"), "#/group/new", "plus")
        regions.fill(region, h("h2", t("home.groups")), listed, new)

    def hear(reply: Reply) -> None:
        if isinstance(reply, c.Welcome):
            line.request(g.ListGroups(0))
        elif isinstance(reply, g.MyGroups):
            draw(reply.groups)

    draw(())
    with hearing(line, hear):
        while True:
            if not page.hidden():
                line.request(g.ListGroups(0))
            await asyncio.sleep(REFRESH)


def _row(group: g.ListedGroup) -> Child:
    notes = [t("home.groups.members", count=group.members)]
    notes += [t("home.groups.here", here=group.here)] if group.here else []
    words = h("span.words", h("b", h("bdi", group.title)), h("span.faint", separated(*notes)))
    label = t("home.groups.unread")
    unread = h("span.unread", number(group.unread), title=label) if group.unread else None
    mark, route = h("span.group-mark", icon("person"), icon("person")), f"#/group/{group.group}"
    return h("li.row", h("a", mark, words, unread, href=route, key=f"group:{group.group}"))
