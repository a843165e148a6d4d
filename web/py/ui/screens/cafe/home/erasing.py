"""Erasing all that the café holds of this player."""

from __future__ import annotations

import asyncio

from .....locales import t
from .....online.cafe import messages as c
from .....online.cafe.asking import OFFLINE, Unanswered, ask
from .....storage import player_keys
from .... import router
from ....platform import address, device, tasks
from ....widgets import sheets
from ....widgets.controls import button
from ....widgets.markup import Child, h
from .. import connection, push_subscription

POLL = 0.1  # s
PATIENCE = 20.0  # s


def ask_first(problem: str = "") -> None:
    # Spawned, so that the device's part is done even if the player leaves meanwhile.
    yes = button("confirm", t("home.erase.confirm"), lambda: tasks.spawn(_erase()), look="danger")
    no = button("cancel", t("common.cancel"), sheets.close, look="primary")
    facts = h(
        "div.fair", _part("stays", "moves", "copies", "here"), _part("goes", "all", "matches")
    )
    failed = h("p.problem", problem, role="alert") if problem else None
    sheets.show(t("home.erase"), facts, failed, h("div.buttons", yes, no), name="erase")


def _part(heading: str, *points: str) -> Child:
    items = [h("li", t(f"home.erase.{heading}.{point}")) for point in points]
    return h("h3", t(f"home.erase.{heading}")), h("ul", items)


async def _erase() -> None:
    sheets.show(t("home.erase"), h("p", t("home.erase.busy"), role="status"), name="erasing")
    try:
        async with connection.cafe_line() as line:
            while not line.online:  # a line that has only just dropped may be back in a moment
                if connection.out_of_reach() or line.refusal:
                    raise Unanswered(OFFLINE)
                await asyncio.sleep(POLL)
            await ask(line, c.Erase(), c.Erased, PATIENCE)
    except Unanswered:
        # The key stays, since only it can finish the erasing.
        if sheets.showing("erasing"):
            ask_first(t("home.erase.failed"))
        else:
            sheets.toast(t("home.erase.failed"))
        return
    player_keys.forget_key(device.store)
    tasks.spawn(push_subscription.drop())
    if address.route().startswith("#/online"):
        router.go("#/", replace=True)
    sheets.toast(t("home.erase.done"))
