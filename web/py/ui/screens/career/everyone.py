"""The list of the people on this device."""

from __future__ import annotations

from ....career.address import route_of
from ....career.ladder import matches_of
from ....locales import t
from ....storage.person import Person
from ... import router
from ...platform.device import people
from ...widgets import regions
from ...widgets.controls import bar, link_button
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from ...widgets.names import portrait
from . import catching_up
from .words import name_of, summary


async def show() -> None:
    body = h("div.page.career", h("div.stack", id="everyone"), catching_up.region())
    router.page(bar(t("career.title")), body)
    await catching_up.stay(_draw)


def _draw() -> None:
    if everyone := people.everyone():
        kept = h("p.notice", t("career.kept_here"))
        regions.fill("everyone", h("ul.rows", map(_row, everyone)), kept)
    else:
        play = link_button("menu", t("common.start"), "#/", look="primary")
        regions.fill("everyone", h("div.card.centred", h("p", t("career.empty")), play))


def _row(person: Person) -> Child:
    record = h("span.faint", summary(person, matches_of(people, person.name)))
    link = h(
        "a",
        portrait(person.name, people.picture(person.name)),
        h("span.words", h("b", name_of(person)), record),
        icon("next"),
        href=route_of(person),
        key=f"person:{person.key}",
    )
    return h("li.row", link)
