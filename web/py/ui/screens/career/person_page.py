"""One person's page: who they are, their records and their feats."""

from __future__ import annotations

from functools import partial

from ....career.address import EVERYONE, code_of
from ....career.ladder import Matches, matches_of
from ....locales import t
from ....storage.person import Person
from ... import router
from ...platform.device import people
from ...widgets import regions
from ...widgets.controls import bar, button, link_button
from ...widgets.markup import Child, h
from ...widgets.name_field import on_enter
from ...widgets.names import portrait
from . import catching_up, editing, feat_list, records
from .words import name_of, summary


async def show(name: str) -> None:
    """`name` goes on leading to the person after they are renamed."""
    body = h("div.page.career", h("div", id="person"), catching_up.region())
    router.page(bar(t("career.title"), back=EVERYONE), body)
    draw = partial(_draw, name)
    with on_enter(partial(editing.submit_name, name, draw)):
        await catching_up.stay(draw)


def _draw(name: str) -> None:
    person = people.find(name)
    if person is None:  # forgotten, here or in another tab
        router.rename(EVERYONE, "")
        router.drop_repeat()
        router.show_route()
        return
    matches = matches_of(people, name)
    forget = partial(editing.ask_to_forget, person, partial(_draw, name))
    regions.fill(
        "person",
        _heading(person, matches),
        h("div.records", records.against_regulars(matches), records.against_people(matches)),
        feat_list.section(person),
        button("forget", t("career.forget"), forget, "trash", "danger"),
    )


def _heading(person: Person, matches: Matches) -> Child:
    draw = partial(_draw, person.name)
    rename = partial(editing.ask_name, person.name, draw)
    if person.name:
        picture = partial(editing.ask_picture, person, draw)
        buttons = [
            button("picture", t("career.picture"), picture),
            button("rename", t("career.rename"), rename),
        ]
    else:
        buttons = [button("rename", t("career.take_name"), rename, look="primary")]
    progress = f"#/drills/progress/{code_of(person)}"
    buttons.append(link_button("progress", t("common.progress"), progress, "chart"))
    words = h("div", h("h2", name_of(person)), h("p.faint", summary(person, matches)))
    who = h("div.who", portrait(person.name, people.picture(person.name)), words)
    return h("section.card.heading", who, h("div.buttons", buttons))
