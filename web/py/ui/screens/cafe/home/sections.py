"""The Online screen is a list of sections, which share the line to the café."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from .....engines.core import RecordError
from .....locales import t
from .....online.cafe.line import CafeLine
from .....storage.entries import PLAYER
from .... import router
from ....platform import device, dom
from ....widgets.controls import bar
from ....widgets.markup import h
from .. import connection
from ..strangers import section as strangers
from . import my_groups, my_key, my_name, my_tables, new_table, notifications

# Each fills the region that it is given, and is cancelled when the player leaves.
SECTIONS: dict[str, Callable[[CafeLine, str], Coroutine[Any, Any, None]]] = {
    "name": my_name.run,
    "tables": my_tables.run,
    "groups": my_groups.run,
    "strangers": strangers.run,
    "new": new_table.run,
    "notifications": notifications.run,
    "key": my_key.run,
}


async def show() -> None:
    try:
        async with connection.cafe_line() as line:
            await _run(line)
    except RecordError:
        router.message(t("common.online"), t("home.no_storage"))


async def _run(line: CafeLine) -> None:
    def follow_other_tab(_: object) -> None:
        if (seed := device.store.read(PLAYER)) != line.seed.hex():
            router.go("#/online" if seed else "#/", replace=True)

    places = [h("section.stack", id=f"home-{name}") for name in SECTIONS]
    router.page(bar(t("common.online")), h("div.page.home", places))
    with dom.listening("storage", follow_other_tab):
        async with asyncio.TaskGroup() as sections:
            for name, run in SECTIONS.items():
                sections.create_task(run(line, f"home-{name}"))
            await router.stay()
