"""Markup as data. All text is escaped on its way out, so a player's text is never markup.

    h("button.button.primary", t("common.start"), on_click=start, key="start")

`on_click` takes no argument. `on_input` and `on_change` get the field's value. `key` names an
element across redraws, so that it keeps the focus. Other attributes turn `_` into `-`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, Union

Handler = Callable[..., Any]
Child = Union["Node", "Trusted", str, None, Iterable["Child"]]

_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_EMPTY = ("input", "br", "hr")
_RENAMED = {"key": "data-key", "style": "data-style"}


class Node(NamedTuple):
    selector: str
    children: tuple[Child, ...]
    attributes: dict[str, Any]


class Trusted(NamedTuple):
    """Markup that the build wrote."""

    html: str


def h(selector: str, /, *children: Child, **attributes: Any) -> Node:
    return Node(selector, children, attributes)


def to_html(child: Child, register: Callable[[Handler], str] | None = None) -> str:
    """`register` keeps a handler, and gives the name under which events find it."""
    if child is None:
        return ""
    if isinstance(child, str):
        return child.translate(_ESCAPES)
    if isinstance(child, Trusted):
        return child.html
    if not isinstance(child, Node):
        return "".join([to_html(each, register) for each in child])
    tag, *classes = child.selector.split(".")
    parts = [tag, f'class="{" ".join(classes)}"'] if classes else [tag]
    for name, value in child.attributes.items():
        if name.startswith("aria_") and isinstance(value, bool):
            value = str(value).lower()
        if value is None or value is False:
            continue
        if name.startswith("on_") and register:
            name, value = f"data-{name[3:]}", register(value)
        name = _RENAMED.get(name, name.rstrip("_").replace("_", "-"))
        parts.append(name if value is True else f'{name}="{str(value).translate(_ESCAPES)}"')
    opening = f"<{' '.join(parts)}>"
    return opening if tag in _EMPTY else f"{opening}{to_html(child.children, register)}</{tag}>"
