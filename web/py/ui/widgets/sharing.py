"""Handing a link on: by the system's share sheet, else the clipboard, else by hand."""

from __future__ import annotations

from collections.abc import Awaitable, Coroutine
from functools import partial
from typing import Any

from ...locales import t
from ...match import Match
from ...match.link import ROUTE, write_link
from ..platform import address, dom, share
from . import sheets
from .controls import button
from .markup import Child, h


def _field(text: str, label: str) -> Child:
    return h("input.input", id="link", value=text, readonly=True, dir="ltr", aria_label=label)


def text_box(text: str, label: str) -> Child:
    """For a text that is no address, so that it can only be copied."""
    copy = button("copy", t("common.copy"), partial(_copy, text), "link", "primary")
    return _field(text, label), copy


def link_box(url: str) -> Child:
    """Plain http has no share sheet and no clipboard, so the link is always shown as text."""
    field = _field(url, t("common.link"))
    can_send = share.can_send()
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
    """Not `async`: the browser must be called while the tap is being handled."""
    return _copy_unless_sent(share.send(url), url)


def _copy(url: str) -> Coroutine[Any, Any, None]:
    """Not `async`, for the same reason."""
    return _report_copy(share.copy(url))


async def _copy_unless_sent(sent: Awaitable[bool], url: str) -> None:
    if not await sent:
        await _copy(url)


async def _report_copy(copied: Awaitable[bool]) -> None:
    if await copied:
        sheets.toast(t("common.copied"))
    elif field := dom.element("link"):
        field.select()
        sheets.toast(t("common.copy_by_hand"))
