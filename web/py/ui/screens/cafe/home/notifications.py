"""The switch for notifications, and the one offer of them at a slow table."""

from __future__ import annotations

from collections.abc import Awaitable, Callable

from .....locales import t
from .....online.cafe import messages as c
from .....online.cafe.asking import Unanswered, hearing
from .....online.cafe.line import CafeLine
from .....online.messages import Reply
from .... import router
from ....platform import device, dom, push, tasks
from ....widgets import regions, sheets
from ....widgets.controls import button, switch, tool
from ....widgets.icons import icon
from ....widgets.markup import Child, h
from ...install import install
from .. import connection, push_subscription

OFFERED = "online.notifications_offered"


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
            _install_button() if obstacle == "install" else None,
            data_notify=obstacle or ("busy" if wanted is not None else "on" if on else "off"),
        )
        regions.fill(region, card)

    def change(on: bool) -> None:
        device.settings.set(OFFERED, True)
        tasks.spawn(_turn_on(push.ask_leave(), draw) if on else turn_off())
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


def offer() -> Child:
    """A line for a slow table's lobby, until the player has answered it once."""
    obstacle = push.obstacle()
    answered = device.settings.values.get(OFFERED) or push_subscription.is_on()
    if answered or obstacle not in ("", "install"):
        return None
    yes = _install_button() if obstacle else button("notify-me", t("home.offer.yes"), _accept)
    no = tool("no-notify", t("home.offer.no"), _close_offer, "close")
    words = h("span", t("home.notify.install" if obstacle else "home.offer"))
    return h("div.notify-offer", icon("bell"), words, yes, no, id="notify-offer")


def _install_button() -> Child:
    return button("install", t("common.install"), install)


def _close_offer() -> None:
    device.settings.set(OFFERED, True)
    if shown := dom.element("notify-offer"):
        shown.hidden = True


def _accept() -> None:
    def report(problem: str) -> None:
        sheets.toast(problem or t("home.offer.done"))

    tasks.spawn(_turn_on(push.ask_leave(), report))
    _close_offer()


async def _turn_on(leave: Awaitable[str], done: Callable[[str], None]) -> None:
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
