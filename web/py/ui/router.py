"""Opening and leaving screens. A screen is a coroutine that runs until the player leaves it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from importlib import import_module
from typing import Any

from ..locales import t
from ..routes import BackStack, resolve
from .platform import address, bundles, device, dom, offline, tasks
from .platform.page import scroll_to
from .widgets import regions, sheets
from .widgets.controls import bar, button, link_button
from .widgets.markup import Child, h

Screen = Callable[[], Coroutine[Any, Any, None]]
IN_CORE = ("menu", "settings")  # the screens that need no bundle

_screen: asyncio.Task[None] | None = None
_visited = BackStack()


def go(route: str, replace: bool = False) -> None:
    """With `replace`, Back will skip the present screen."""
    if replace:
        _visited.drop_current()
        address.replace(route)
    else:
        address.push(route)
    show_route()


def return_to(route: str) -> None:
    """Go back if that leads there, so that Back does not pass through it twice."""
    sheets.close()
    if _visited.previous == route:
        address.back()
    else:
        go(route, replace=True)


def previous() -> str | None:
    return _visited.previous


def rename(route: str, note: str) -> None:
    """Change the address without opening it. `note()` gives the note back, after a reload too."""
    _visited.rename_current(route)
    address.replace(route, note)


def drop_repeat() -> None:
    """If the address is the previous one again, keep one of the two, so that Back leaves it."""
    if _visited.current == _visited.previous:
        _visited.drop_current()
        address.back()


def note() -> str:
    return address.note() or ""


def step_back(event: Any) -> None:
    """Make a screen's Back button act as the browser's, unless that would leave the site."""
    if event.target.closest("[data-back]") and _visited.previous:
        event.preventDefault()
        address.back()


def follow_address(_event: object) -> None:
    """Open the route that a link, Back or Forward led to. With a sheet open, Back closes that."""
    route, returned = address.route(), address.note() is not None
    if returned and sheets.is_open() and route == _visited.previous:
        sheets.close()
        address.forward()
    elif not returned or route != _visited.current:
        show_route()


def show_route() -> None:
    route = address.route()
    address.set_note(note())  # even a blank one, by which `follow_address` knows a return
    _visited.visit(route)
    show(lambda: _open(route))


def show(screen: Screen) -> None:
    global _screen
    # The old screen stays up while the new one's code is fetched, but it takes no more taps.
    dom.element("screen").setAttribute("aria-busy", "true" if _screen else "false")
    sheets.close()
    if _screen:
        regions.fill("toast")
        regions.forget_screen()
    _screen = tasks.spawn(_replace(_screen, screen))


async def _replace(old: asyncio.Task[None] | None, screen: Screen) -> None:
    if old:
        old.cancel()
        await asyncio.wait([old])
        sheets.close()  # the old screen may have opened one just as it was left
    try:
        await screen()
    except* bundles.DownloadError:
        retry = button("retry", t("common.retry"), _retry, look="primary")
        message(t("common.fault.download"), t("common.fault.download_help"), retry)


def _retry() -> None:
    if offline.outdated():
        address.reload()
    else:
        show_route()


async def _open(route: str) -> None:
    destination = resolve(route)
    if destination is None:
        not_found()
        return
    if destination.screen not in IN_CORE:
        await bundles.load(destination.bundle or bundles.PLAY)
    await import_module(f".screens.{destination.screen}", __package__).show(*destination.arguments)


def page(*children: Child) -> None:
    """Put a new screen up, and move a screen reader to its heading."""
    regions.fill("screen", *children)
    dom.element("screen").setAttribute("aria-busy", "false")
    scroll_to(0)
    dom.focus("h1")


def replacing() -> bool:
    """False only for the first screen, which takes over from the shell."""
    return bool(dom.element("screen").getAttribute("aria-busy") == "true")


def message(title: str, text: str, *buttons: Child) -> None:
    home = link_button("menu", t("common.to_menu"), "#/")
    card = h("div.card", h("p", text, role="alert"), h("div.buttons", buttons, home))
    page(bar(title), h("div.page", card))


def unopened() -> None:
    """Say that a save could not be opened, and why: storage has just warned of it."""
    message(t("common.match_failed"), t(f"common.storage.{device.status.warnings[-1]}"))


def not_found() -> None:
    message(t("common.not_found"), t("common.not_found_help"))


async def stay() -> None:
    """Wait until the player leaves this screen."""
    await asyncio.Event().wait()
