"""The controls that every screen is made of. They need no browser."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, TypeVar

from ...locales import t
from .icons import icon
from .markup import Child, Handler, Node, h

T = TypeVar("T")


def button(
    key: str, label: Child, on_click: Handler, symbol: str = "", look: str = "", **more: Any
) -> Node:
    """`look` is "primary" or "danger"."""
    selector = f"button.button.{look}" if look else "button.button"
    picture = icon(symbol) if symbol else None
    return h(selector, picture, label, type="button", key=key, on_click=on_click, **more)


def tool(key: str, label: str, on_click: Handler, symbol: str, **more: Any) -> Node:
    """A button that shows only its icon."""
    return button(key, None, on_click, symbol, "bare", aria_label=label, title=label, **more)


def link_button(key: str, label: Child, route: str, symbol: str = "", look: str = "") -> Node:
    """A link that looks like a button."""
    selector = f"a.button.{look}" if look else "a.button"
    return h(selector, icon(symbol) if symbol else None, label, href=route, key=key)


def bar(title: Child, *tools: Child, back: str = "#/") -> Node:
    label = t("common.back")
    leave = h(
        "a.button.bare", icon("back"), href=back, key="back", data_back=True, aria_label=label
    )
    return h("header.bar", leave, h("h1", title, tabindex=-1), tools)


def choices(
    key: str, label: str, offered: Iterable[tuple[T, Child]], chosen: T, choose: Callable[[T], Any]
) -> Node:
    buttons = [
        button(f"{key}:{value}", text, partial(choose, value), aria_pressed=value == chosen)
        for value, text in offered
    ]
    group = h("div.choices", buttons, role="group", aria_label=label)
    return h("div.field", h("span.label", label, aria_hidden=True), group)


def switch(key: str, label: str, on: bool, change: Callable[[bool], Any]) -> Node:
    box = h("input", type="checkbox", role="switch", checked=on, key=key, on_change=change)
    return h("label.switch", label, box)


def file_button(key: str, label: str, chosen: Handler) -> Node:
    """`chosen` gets the browser's File. No `accept` is set, since phones would hide .pgn."""
    field = h("input.unseen", type="file", key=key, on_change=chosen)
    return h("label.button", icon("share"), label, field)


def sheet_table(heads: Sequence[Child], rows: Iterable[tuple[bool, Sequence[Child]]]) -> Node:
    """Each row is whether to mark it as a winner's, and its cells."""
    return h(
        "table.sheet-table",
        h("thead", h("tr", [h("th", head, scope="col") if head else h("td") for head in heads])),
        h("tbody", [_row(won, cells) for won, cells in rows]),
    )


def _row(won: bool, cells: Sequence[Child]) -> Node:
    name = h("th", "★ " if won else None, cells[0], scope="row")
    return h("tr.won" if won else "tr", name, [h("td", cell) for cell in cells[1:]])
