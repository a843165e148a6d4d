"""The browser's side of Web Push."""

from __future__ import annotations

import asyncio
from binascii import a2b_base64
from collections.abc import Awaitable
from typing import Any, NamedTuple

from pyodide.ffi import JsException, to_js
from pyscript import window

from . import origin, page

PATIENCE = 60.0  # s; on a first visit the service worker may still be fetching the site


class PushError(Exception):
    """The browser, or its push service, gave no subscription."""


class Subscription(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str


def obstacle() -> str:
    """Why there can be no notifications here: "http", "install", "unsupported" or "refused"."""
    if not origin.is_secure():
        return "http"
    needed = (window, "Notification"), (window, "PushManager"), (window.navigator, "serviceWorker")
    if not all(getattr(owner, name, None) for owner, name in needed):
        installed = page.matches_media("(display-mode: standalone)")
        return "install" if page.on_ios() and not installed else "unsupported"
    return "refused" if window.Notification.permission == "denied" else ""


def allowed() -> bool:
    return not obstacle() and window.Notification.permission == "granted"


def ask_leave() -> Awaitable[str]:
    """Call it while the tap is being handled."""
    asked: Awaitable[str] = window.Notification.requestPermission()
    return asked


async def subscribe(cafe_key: str, afresh: bool) -> Subscription:
    """`afresh` ends any subscription first, as one for another key must be. Raises PushError."""
    key = a2b_base64(cafe_key.replace("-", "+").replace("_", "/") + "==")
    try:
        async with asyncio.timeout(PATIENCE):
            manager = (await window.navigator.serviceWorker.ready).pushManager
            if afresh:
                await _end(manager)
            made = await manager.subscribe(userVisibleOnly=True, applicationServerKey=to_js(key))
    except (JsException, TimeoutError) as error:
        raise PushError from error
    plain = made.toJSON()
    return Subscription(plain.endpoint, plain.keys.p256dh, plain.keys.auth)


async def unsubscribe() -> str:
    """The endpoint that has ended, or blank."""
    if obstacle() not in ("", "refused"):
        return ""
    try:
        registration = await window.navigator.serviceWorker.getRegistration()
        return await _end(registration.pushManager) if registration else ""
    except JsException:
        return ""


async def _end(manager: Any) -> str:
    if not (old := await manager.getSubscription()):
        return ""
    await old.unsubscribe()
    return str(old.endpoint)
