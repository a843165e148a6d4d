"""Handing a link on: by the system's share sheet, else the clipboard, else by hand."""

from __future__ import annotations

from collections.abc import Awaitable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from ...locales import t
from ...match import Match
from ...match.link import ROUTE, write_link
from ..platform import address, dom
from . import sheets
from .controls import button
from .markup import Child, h


def link_box(url: str) -> Child:
    """Plain http has no share sheet and no clipboard, so the link is always shown as text."""
    label = t("common.link")
    field = h("input.input", id="link", value=url, readonly=True, dir="ltr", aria_label=label)
    can_send = hasattr(window.navigator, "share")
    look = "" if can_send else "primary"
    copy = button("copy", t("common.copy"), partial(_copy, url), "link", look)
    send = button("send", t("common.send"), partial(_send, url), "share", "primary")
    return field, h("div.buttons", send if can_send else None, copy)


def share_match(match: Match, *more: Child) -> None:
    url = address.site_address() + ROUTE + write_link(match.record)
    about = h("p", t("common.share_about"))
    warning = h("p.faint", t("common.share_warning"))
    sheets.show(t("common.share"), about, warning, link_box(url), more, name="share")


def _send(url: str) -> Coroutine[Any, Any, None]:
    """Not `async`, which would start after the tap: Safari allows the call only within it."""
    return _await_sent(window.navigator.share(url=url), url)


def _copy(url: str) -> Coroutine[Any, Any, None]:
    """Not `async`, for the same reason."""
    clipboard = getattr(window.navigator, "clipboard", None)
    return _await_copied(clipboard.writeText(url) if clipboard else None)


async def _await_sent(sending: Awaitable[None], url: str) -> None:
    try:
        await sending
    except JsException as error:
        # The player closed the share sheet, or tapped again while it was opening.
        if error.name not in ("AbortError", "InvalidStateError"):
            await _copy(url)


async def _await_copied(copying: Awaitable[None] | None) -> None:
    if copying is not None:
        with suppress(JsException):
            await copying
            sheets.toast(t("common.copied"))
            return
    if field := dom.element("link"):
        field.select()
        sheets.toast(t("common.copy_by_hand"))
