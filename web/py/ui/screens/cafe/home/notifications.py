"""The switch for notifications."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from .....locales import t
from .....online.cafe import messages as c
from .....online.cafe.asking import Unanswered, hearing
from .....online.cafe.line import CafeLine
from .....online.messages import Reply
from .... import router
from ....platform import device, dom, push, tasks
from ....widgets import regions
from ....widgets.controls import button, switch
from ....widgets.markup import h
from ...install import install
from .. import connection, push_subscription

OFFERED = "online.notifications_offered"  # the setting: whether the player has answered


async def run(line: CafeLine, region: str) -> None:
    def draw(problem: str = "", wanted: bool | None = None) -> None:
        """`wanted` is what the switch is being turned to."""
        obstacle = push.obstacle()
        on = push_subscription.is_on() if wanted is None else wanted
        label = t("home.notify")
        about = t(f"home.notify.{obstacle or ('about' if wanted is None else 'busy')}")
        card = h(
            "div.card",
            h("h2", label) if obstacle else switch("notify", label, on, change),
            h("p.faint", about, role="status"),
            h("p.problem", problem, role="alert") if problem and not obstacle else None,
            button("install", t("common.install"), install) if obstacle == "install" else None,
            data_notify=obstacle or ("busy" if wanted is not None else "on" if on else "off"),
        )
        regions.fill(region, card)

    def change(on: bool) -> None:
        device.settings.set(OFFERED, True)
        tasks.spawn(turn_on(push.ask_leave(), draw) if on else turn_off())
        draw(wanted=on)

    async def turn_off() -> None:
        await push_subscription.turn_off()
        draw()

    def hear(reply: Reply) -> None:
        if isinstance(reply, c.Welcome):
            tasks.spawn(push_subscription.renew())

    draw()
    if line.welcome:
        hear(line.welcome)
    # The player may come back from the browser's settings.
    with hearing(line, hear), dom.listening("visibilitychange", lambda _: draw()):
        await router.stay()


async def turn_on(leave: Awaitable[str], done: Callable[[str], None]) -> None:
    """`done` gets what went wrong, or blank."""
    if await leave != "granted":
        done(t(f"home.notify.{push.obstacle() or 'not_allowed'}"))
        return
    try:
        await push_subscription.turn_on()
    except push.PushError:
        done(t("home.notify.failed"))
    except Unanswered as error:
        unlisted = error.reason == "unlisted_push_service"
        done(t("home.notify.unlisted") if unlisted else connection.refusal(error.reason))
    else:
        done("")
