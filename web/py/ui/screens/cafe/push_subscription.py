"""Keeps the browser's subscription to Web Push and the café's record of it in step."""

from __future__ import annotations

import asyncio
from contextlib import suppress

from ....engines.core import RecordError
from ....locales import language
from ....online.cafe import messages as c
from ....online.cafe.asking import OFFLINE, Unanswered, ask
from ....storage.entries import PLAYER, PUSH, StoredPush
from ....storage.tables import now
from ...platform import device, push
from . import connection

_changing = asyncio.Lock()


def is_on() -> bool:
    return device.store.has(PUSH) and push.allowed()


async def turn_on() -> None:
    """Once the browser has given leave. Raises PushError or Unanswered."""
    async with _changing:
        try:
            await _subscribe()
        except Unanswered:
            await push.unsubscribe()  # the café may have stored it, and the switch says off
            raise


async def renew() -> None:
    """Tell the café again: its key, the player's, the language or the endpoint may have changed."""
    async with _changing:
        if is_on() and device.store.has(PLAYER):
            with suppress(push.PushError, Unanswered, RecordError):
                await _subscribe()


async def _subscribe() -> None:
    async with connection.cafe_line() as line:
        await ask(line, c.Ping(), c.Pong)
        if not line.welcome:
            raise Unanswered(OFFLINE)
        key, spoken, before = line.welcome.push_key, language(), device.store.read(PUSH)
        made = await push.subscribe(key, afresh=not before or before.cafe_key != key)
        await ask(line, c.Subscribe(*made, spoken), c.Subscribed)
        device.store.write(PUSH, StoredPush(key, spoken, now()))


async def drop() -> str:
    """In the browser. That is enough, since its push service then tells the café."""
    async with _changing:
        device.store.remove(PUSH.key)
        return await push.unsubscribe()


async def turn_off() -> None:
    if endpoint := await drop():
        async with connection.cafe_line() as line:
            line.request(c.Unsubscribe(endpoint))
