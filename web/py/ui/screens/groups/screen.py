"""A group's own screen: a list of sections under tabs, with the talk beside or behind them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....locales import number, t
from ....online.cafe import groups as g
from ... import router
from ...platform import dom, page
from ...widgets import regions, sheets
from ...widgets.controls import bar, button, link_button, tool
from ...widgets.markup import Child, h
from ..cafe import connection
from ..cafe.messages import Message, Messages
from . import hall, people, results
from .cups import section as cups
from .joining import waiting
from .place import Place, refusal

TABS = {
    "play": "online",
    "talk": "chat",
    "cup": "cup",
    "results": "chart",
    "people": "person",
}  # with their icons
WIDE = "(min-width: 900px)"  # where the talk is always in sight, as groups.css has it

# Each is drawn under its tab, and again at every change.
SECTIONS: list[tuple[str, Callable[[Place], Child]]] = [
    ("play", hall.company),
    ("play", cups.call),
    ("play", cups.invitation),
    ("play", hall.under_way),
    ("play", hall.new_table),
    ("cup", cups.tab),
    ("results", results.standings),
    ("results", results.latest),
    ("people", people.members),
    ("people", people.settings),
]


async def arrive(place: Place) -> bool:
    """Wait for the group. False if the player is not in it."""
    client = place.client
    router.page(bar(t("groups.group"), back="#/online"), h("div.page", id="group-wait"))

    def has_come() -> bool:
        problem = refusal(client.problem) if client.problem else t("online.connecting")
        regions.fill("group-wait", waiting(connection.trouble() or problem))
        return bool(client.snapshot or client.out)

    await place.until(has_come)
    shut_out(place)
    return not client.out


def shut_out(place: Place) -> None:
    if place.client.out and place.leaving:
        router.go("#/online", replace=True)
    elif place.client.out:
        sheets.close()
        online = link_button("online", t("common.online"), "#/online", "online", "primary")
        router.message(t("groups.group"), refusal(g.NOT_MEMBER), online)


async def show(place: Place, tab: str, detail: str) -> None:
    """Until the player is out of the group."""
    invite = partial(people.invite, place)
    screen = _Screen(place, tab if tab in TABS else "play")
    sections = [h("section.stack", id=f"group-{at}") for at in range(len(SECTIONS))]
    top = bar(
        h("bdi", id="group-name"),
        tool("invite", t("groups.invite"), invite, "share"),
        back="#/online",
    )
    router.page(
        h(
            "div.group",
            top,
            h("p.trouble", id="group-trouble", role="status"),
            h("div.sections", h("div.page", sections), id="group-sections"),
            h("aside", screen.talk.markup()),
            h("nav", id="group-tabs"),
            id="group",
        )
    )
    if tab == "table":
        router.rename(place.route, "")
        hall.ask_where(place, detail)
    with (
        screen.talk.listening(),
        dom.listening("visibilitychange", lambda _: place.redraw()),
        dom.listening("resize", lambda _: place.redraw()),
    ):
        await place.until(screen.draw_unless_out)


class _Screen:
    def __init__(self, place: Place, tab: str) -> None:
        self.place, self.tab = place, tab
        self.talk = Messages("group", place.client.say)

    def draw_unless_out(self) -> bool:
        if not self.place.client.out:
            self.draw()
        return self.place.client.out

    def draw(self) -> None:
        place, wide = self.place, page.matches_media(WIDE)
        tab = "play" if wide and self.tab == "talk" else self.tab
        dom.element("group").setAttribute("data-tab", tab)
        regions.fill("group-name", place.seen.title)
        regions.fill("group-trouble", place.trouble())
        for at, (under, section) in enumerate(SECTIONS):
            regions.fill(f"group-{at}", section(place) if under == tab else None)
        if (wide or tab == "talk") and not page.hidden():
            self._draw_talk()
        regions.fill("group-tabs", [self._tab(each, each == tab) for each in TABS])

    def _draw_talk(self) -> None:
        place, client, me = self.place, self.place.client, self.place.seen.me
        names = {each: place.name(each) for each in {me, *(line.member for line in client.lines)}}
        said = [
            Message(names[e.member], e.member, e.text, e.member == me, e.at) for e in client.lines
        ]
        said += [Message(names[me], me, each.text, True, 0, True) for each in client.unsent]
        waits = client.unsent and client.problem and not place.trouble()
        self.talk.draw(said, refusal(client.problem) if waits else "")
        if client.unread:
            last = client.lines[-1]
            sheets.announce(f"{names[last.member]}: {last.text}")
            client.mark_read()

    def _tab(self, tab: str, chosen: bool) -> Child:
        unread = self.place.client.unread if tab == "talk" else 0
        label = t(f"groups.tab.{tab}"), h("span.unread", number(unread)) if unread else None
        return button(
            f"tab:{tab}", label, partial(self._choose, tab), TABS[tab], aria_pressed=chosen
        )

    def _choose(self, tab: str) -> None:
        self.tab = tab
        router.rename(f"{self.place.route}/{tab}", "")
        self.draw()
        dom.element("group-sections").scrollTop = 0
