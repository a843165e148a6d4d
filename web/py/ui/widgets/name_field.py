"""Asking a player's name for play on several devices. The answer is remembered."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...engines.core import RecordError
from ...locales import t
from ...match.names import MAX_NAME, read_name
from ..platform import device, dom
from .markup import Child, h

SETTING = "online.name"


def remembered_name() -> str:
    name = device.settings.values.get(SETTING)
    return name if isinstance(name, str) else ""


def name_field(name: str = "") -> Child:
    box = h(
        "input.input",
        id="online-name",
        value=name or remembered_name(),
        enterkeyhint="go",
        maxlength=MAX_NAME,
        autocomplete="nickname",
        dir="auto",
    )
    return h("label.field", h("span.label", t("common.your_name")), box)


def problem_line() -> Child:
    return h("p.problem", id="online-problem", role="alert")


def typed_name() -> str:
    """Raises RecordError if the field is blank."""
    name = read_name(dom.element("online-name").value[:255])
    if not name:
        dom.focus("#online-name")
        raise RecordError("no_name")
    device.settings.set(SETTING, name)
    return name


def on_enter(submit: Callable[[], object]) -> Any:
    """A context in which Enter in a field submits."""

    def hear(event: Any) -> object:
        if getattr(event, "key", "") != "Enter" or not event.target.matches("input.input"):
            return None
        event.preventDefault()
        return submit()

    return dom.listening("keydown", hear)
