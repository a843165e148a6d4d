"""Keeping the screen on."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from . import dom, tasks


async def stay_awake() -> None:
    """Keep the screen on until cancelled.

    A hidden page loses the lock, and Safari may refuse it outside a tap, so it is asked for again.
    """
    if not hasattr(window.navigator, "wakeLock"):  # plain http has none
        return await asyncio.Future()
    lock = _WakeLock()
    with (
        dom.listening("visibilitychange", lock.ask),
        dom.listening("pointerup", lock.ask),
        dom.listening("keydown", lock.ask),
    ):
        try:
            lock.ask()
            await asyncio.Future()
        finally:
            lock.release()


class _WakeLock:
    def __init__(self) -> None:
        self._held: Any = None
        self._asking = False
        self._wanted = True

    def ask(self, _event: object = None) -> None:
        """Not a coroutine: the request must be made before the tap's event is over."""
        if not self._asking and (self._held is None or self._held.released):
            self._asking = True
            tasks.spawn(self._keep(window.navigator.wakeLock.request("screen")))

    def release(self) -> None:
        self._wanted = False
        if self._held is not None:
            self._held.release()

    async def _keep(self, request: Any) -> None:
        with suppress(JsException):
            self._held = await request
        self._asking = False
        if not self._wanted:
            self.release()
