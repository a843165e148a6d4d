"""The sheets that change a person: their picture, their name, and forgetting them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....career import awards, changes
from ....engines.core import RecordError
from ....locales import own_words, t
from ....match.names import MAX_NAME
from ....storage.person import COLOURS, PICTURES, Person
from ...platform import dom
from ...platform.device import people, settings
from ...widgets import regions, sheets
from ...widgets.controls import button
from ...widgets.markup import Child, h
from ...widgets.names import portrait

Draw = Callable[[], None]


def ask_picture(person: Person, draw: Draw) -> None:
    def choose(picture: str) -> None:
        changes.choose_picture(people, person.name, picture)
        draw()
        sheets.close()

    def offer(picture: str) -> Child:
        label, chosen = t(f"career.picture.{picture}"), picture == person.picture
        shown, act = portrait(person.name, picture), partial(choose, picture)
        return button(
            f"picture:{picture}", shown, act, aria_label=label, title=label, aria_pressed=chosen
        )

    groups = [
        h("div.portraits", map(offer, pictures), role="group", aria_label=t(f"career.{kind}"))
        for kind, pictures in (("pictures", PICTURES), ("colours", COLOURS))
    ]
    sheets.show(t("career.picture"), groups, name="portraits")


def ask_name(name: str, draw: Draw, typed: str | None = None) -> None:
    name = people.current_name(name)
    purpose = "rename" if name else "take_name"
    box = h(
        "input.input",
        id="new-name",
        value=name if typed is None else typed,
        maxlength=MAX_NAME,
        enterkeyhint="done",
        autocomplete="off",
        dir="auto",
    )
    sheets.show(
        t(f"career.{purpose}"),
        h("label.field", h("span.label", t("career.name")), box),
        h("p.problem", id="name-problem", role="alert"),
        h("p.faint", t(f"career.{purpose}_about")),
        button("save-name", t("career.save"), partial(submit_name, name, draw), look="primary"),
        name="rename",
    )
    dom.focus("#new-name")
    dom.element("new-name").select()


def submit_name(name: str, draw: Draw) -> None:
    typed, other = str(dom.element("new-name").value), None
    try:
        other = changes.holder(people, name, typed)
        if other and not changes.have_met(people, name, other.name):
            _ask_to_join(name, other, draw)
        else:
            _rename(name, typed, draw)
    except RecordError as error:
        holder = own_words(other.name if other else "")
        regions.fill("name-problem", t(f"career.error.{error.reason}", name=holder))
        dom.focus("#new-name")


def _ask_to_join(name: str, other: Person, draw: Draw) -> None:
    shown = own_words(other.name)
    join = button("confirm", t("career.join"), partial(_rename, name, other.name, draw))
    again = partial(ask_name, name, draw, other.name)
    sheets.show(
        t("career.taken", name=shown),
        h("p", t("career.join_question", name=shown)),
        h("div.buttons", join, button("cancel", t("career.other_name"), again, look="primary")),
        name="join",
    )


def _rename(name: str, typed: str, draw: Draw) -> None:
    changes.rename(people, name, typed)
    awards.award_milestones(people, [name])  # two records may reach what neither did
    draw()
    sheets.close()


def ask_to_forget(person: Person, draw: Draw) -> None:
    def forget() -> None:
        changes.forget(people, person.name, settings)
        draw()

    named = t("career.forget_title", name=own_words(person.name))
    title = named if person.name else t("career.forget_unnamed")
    sheets.confirm(title, t("career.forget_question"), t("career.forget_answer"), forget)
