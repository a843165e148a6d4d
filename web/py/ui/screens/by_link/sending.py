"""The Send button: the system's share sheet, else the clipboard, else the link selected."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from ....locales import t
from ....match.link import ROUTE
from ...platform import address, dom, share
from ...widgets import sheets


def url_of(code: str) -> str:
    return address.site_address() + ROUTE + code


def send(code: str, sent: Callable[[], None]) -> Coroutine[Any, Any, None]:
    """Not `async`: the browser must be called while the tap is being handled."""
    url = url_of(code)
    if share.can_send():
        return _after_sharing(share.offer(url), url, sent)
    return _after_copying(share.copy(url), sent)


async def _after_sharing(taken: Awaitable[bool | None], url: str, sent: Callable[[], None]) -> None:
    outcome = await taken
    if outcome:
        sent()
    elif outcome is not None:
        await _after_copying(share.copy(url), sent)


async def _after_copying(copied: Awaitable[bool], sent: Callable[[], None]) -> None:
    if await copied or _copy_from_field():
        sheets.toast(t("by_link.copied"))
        sent()
    else:
        sheets.toast(t("common.copy_by_hand"))


def _copy_from_field() -> bool:
    """The old way, which works on plain http too. If it fails, the link is left selected."""
    sheets.close()
    field = dom.element("link")
    if not field:
        return False
    field.select()
    return bool(field.ownerDocument.execCommand("copy"))
