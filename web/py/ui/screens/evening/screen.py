"""One evening, drawn again from storage after each tap here or in another tab."""

from __future__ import annotations

from functools import partial

from ....evening import changes, stored
from ....locales import separated, t
from ....storage.entries import EVENING
from ... import router
from ...platform import device, dom, local_storage, page
from ...widgets import name_field, regions, sheets
from ...widgets.controls import bar, button
from ...widgets.markup import Child, h
from . import comings, newcomer, playing, standings
from .current import Current


async def show(key: str) -> None:
    known = device.store.has(EVENING.at(key))
    evening = stored.change(device.store, device.library, key)
    if evening is None:
        if known:
            router.unopened()
        else:
            router.message(t("evening.missing"), t("evening.missing_help"))
        return
    title = separated(t("common.evening"), t(f"evening.form.{evening.form_name}"))
    columns = h("div.stack", id="playing"), h("div.stack", id="record")
    router.page(bar(title), h("div.page.evening", columns, id="evening"))
    current = Current(evening, _draw)
    _draw(current)
    local_storage.ask_to_persist()
    with (
        dom.listening("storage", lambda _: current.change()),
        name_field.on_enter(partial(newcomer.submit, partial(comings.come, current))),
    ):
        await router.stay()


def _draw(current: Current) -> None:
    evening = current.evening
    dom.element("evening").dataset.state = "over" if evening.over else "acting"
    label, show_comings = t("evening.come_and_go"), partial(comings.show, current)
    door = None if evening.over else button("come-and-go", label, show_comings, "person")
    regions.fill("playing", playing.draw(current), door)
    regions.fill("record", standings.draw(current), _foot(current))
    if sheets.showing(comings.NAME):
        comings.draw(current)


def _foot(current: Current) -> Child:
    evening, label = current.evening, t("evening.end")
    if evening.over or not (evening.under_way or evening.ready):
        return None
    question = t("evening.end_question_busy" if evening.under_way else "evening.end_question")
    ask = partial(sheets.confirm, label, question, label, partial(_end, current))
    picture = button("picture", t("common.picture"), partial(standings.share, current), "share")
    return h(
        "div.buttons", picture if evening.form.played else None, button("end", label, ask, "flag")
    )


def _end(current: Current) -> None:
    current.change(changes.end)
    page.scroll_to(0)
