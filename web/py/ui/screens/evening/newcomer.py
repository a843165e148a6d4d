"""The field in which a newcomer's name is typed."""

from __future__ import annotations

from collections.abc import Callable

from ....engines.core import RecordError
from ....locales import t
from ....match.names import MAX_NAME
from ....wording.evening import refusal
from ...platform import dom
from ...widgets import regions
from ...widgets.controls import button
from ...widgets.markup import Child, h

Add = Callable[[str], object]  # raises RecordError for someone who cannot come


def field(add: Add) -> Child:
    box = h(
        "input.input",
        id="newcomer",
        key="newcomer",
        placeholder=t("evening.name"),
        aria_label=t("evening.name"),
        maxlength=MAX_NAME,
        enterkeyhint="next",
        autocomplete="off",
        dir="auto",
    )
    plus = button("add", t("evening.add"), lambda: submit(add), "plus")
    return h("div.newcomer", box, plus), h("p.problem", id="newcomer-problem", role="alert")


def typed() -> str:
    box = dom.element("newcomer")
    return str(box.value) if box else ""


def submit(add: Add) -> bool:
    """The field keeps the keyboard, for the next name."""
    if added := admit(add, typed()):
        dom.element("newcomer").value = ""
    dom.focus("#newcomer")
    return added


def admit(add: Add, name: str) -> bool:
    try:
        add(name)
    except RecordError as error:
        regions.fill("newcomer-problem", refusal(error))
        dom.reveal("newcomer-problem")
        return False
    regions.fill("newcomer-problem")
    return True
