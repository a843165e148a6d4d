"""The search, under either the waiting screen or a bot's table."""

from __future__ import annotations

import asyncio

from .....engines.core import RecordError
from .....locales import t
from .....online.cafe.strangers import POOLS
from .... import router
from ....platform import bundles
from ....widgets.name_field import remembered_name
from .. import connection
from .meanwhile import play_bot
from .searching import Searching
from .waiting import wait


async def show(pool: str) -> None:
    if pool not in POOLS or not remembered_name():
        router.go("#/online", replace=True)
        return
    await bundles.load(POOLS[pool].game)  # now, so that none of the first turn goes on it
    try:
        async with connection.cafe_line() as line:
            await _run(Searching(line, pool))
    except RecordError:
        router.message(t("common.online"), t("home.no_storage"))


async def _run(searching: Searching) -> None:
    searching.search.start()
    try:
        async with asyncio.TaskGroup() as both:
            both.create_task(searching.run())
            if not searching.bot_match:
                await wait(searching)
            await play_bot(searching)
    finally:
        searching.search.stop()
