"""Filling the page's named regions with markup, and passing their events to its handlers.

Each region has one list of handlers, which the next fill replaces.
"""

from __future__ import annotations

from typing import Any

from ..platform.dom import glue
from ..platform.tasks import cancel_handlers, guarded
from .markup import Child, Handler, to_html

_handlers: dict[str, list[Handler]] = {}


def fill(name: str, *children: Child) -> None:
    handlers: list[Handler] = []

    def register(handler: Handler) -> str:
        handlers.append(handler)
        return f"{name} {len(handlers) - 1}"

    glue.fill(name, to_html(children, register))
    _handlers[name] = handlers


def forget_screen() -> None:
    """Drop all handlers, which may hold a whole match in memory, and cancel the running ones."""
    _handlers.clear()
    cancel_handlers()


def dispatch(event: Any) -> None:
    """Hand a click, input or change to the handler that its element was drawn with."""
    attribute = f"data-{event.type}"
    source = event.target.closest(f"[{attribute}]")
    if not source or (source.matches("[type=file]") and not source.files.length):
        return
    name, _, index = source.getAttribute(attribute).partition(" ")
    for handler in _handlers.get(name, [])[int(index) :][:1]:
        guarded(handler, *(() if event.type == "click" else (_value(source),)))


def _value(field: Any) -> Any:
    if field.type == "file":
        chosen = field.files.item(0)
        field.value = ""  # so that choosing the same file again is a change too
        return chosen
    return field.checked if field.type == "checkbox" else field.value
