"""Routes. A screen is a coroutine that runs until the player leaves it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Coroutine
from importlib import import_module
from typing import Any

from pyscript import window
from pyscript.ffi import jsnull

from ..engines.core.registry import GAMES
from ..locales import t
from ..match.link import untangle
from .platform import bundles, device, dom, tasks
from .widgets import regions, sheets
from .widgets.controls import bar, button, link_button
from .widgets.markup import Child, h

Screen = Callable[[], Coroutine[Any, Any, None]]

# A route's first word, and the module of `screens` whose `show(*other words)` it opens.
SCREENS = {
    "": "menu",
    "rules": "rules",
    "settings": "settings",
    "m": "link",
    "challenges": "challenges",
    "history": "history",
    "join": "online",
}
BUNDLED = ("challenges", "history", "online")  # screens with a bundle of their own

_screen: asyncio.Task[None] | None = None
_trail: list[str] = []  # the routes that Back leads through


def go(route: str, replace: bool = False) -> None:
    """With `replace`, Back will skip the present screen."""
    if replace:
        del _trail[-1:]
        window.history.replaceState(jsnull, "", route)
    else:
        window.history.pushState(jsnull, "", route)
    show_route()


def rename(route: str, note: str) -> None:
    """Change the address without opening it. `note()` gives the note back, after a reload too."""
    _trail[-1:] = [route]
    window.history.replaceState(note, "", route)


def note() -> str:
    state = window.history.state
    return state if isinstance(state, str) else ""


def step_back(event: Any) -> None:
    """Our own Back is the browser's, unless that would leave the site."""
    if event.target.closest("[data-back]") and len(_trail) > 1:
        event.preventDefault()
        window.history.back()


def hear_route(_event: object) -> None:
    """With a sheet open, Back closes that and stays. Only a place visited before has a note."""
    route, returned = window.location.hash or "#/", isinstance(window.history.state, str)
    if returned and sheets.is_open() and _trail[-2:-1] == [route]:
        sheets.close()
        window.history.forward()
    elif not returned or _trail[-1:] != [route]:
        show_route()


def show_route() -> None:
    route = window.location.hash or "#/"
    window.history.replaceState(note(), "")
    if _trail[-2:-1] == [route]:
        _trail.pop()
    elif _trail[-1:] != [route]:
        _trail[:] = [*_trail[-50:], route]
    # Chat apps add punctuation and tracking parameters after a link.
    path = untangle(route).replace("&", "?").partition("?")[0].rstrip("/.,;:!)]>'\"،؛؟»")
    show(lambda: _open(*path.split("/")[1:5]))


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
    if dom.glue.offline.outdated:
        window.location.reload()
    else:
        show_route()


async def _open(first: str = "", *rest: str) -> None:
    if first in GAMES:
        await bundles.load(first)
        name, rest = (
            "table" if rest[:1] == ("play",) else "setup",
            (first, *rest[1:]),
        )
    elif first in SCREENS:
        name = SCREENS[first]
    else:
        return not_found()
    if name in BUNDLED:
        await bundles.load(name)
    await import_module(f".screens.{name}", __package__).show(*rest)
    return None


def page(*children: Child) -> None:
    """Put a new screen up, and move a screen reader to its heading."""
    regions.fill("screen", *children)
    dom.element("screen").setAttribute("aria-busy", "false")
    window.scrollTo(0, 0)
    dom.focus("h1")


def replacing() -> bool:
    """False only for the first screen, which takes over from the shell."""
    return bool(dom.element("screen").getAttribute("aria-busy") == "true")


def message(title: str, text: str, *buttons: Child) -> None:
    home = link_button("menu", t("common.to_menu"), "#/")
    card = h("div.card", h("p", text, role="alert"), h("div.buttons", buttons, home))
    page(bar(title), h("div.page", card))


def unopened() -> None:
    """A save did not replay, and the warning has said why."""
    message(t("common.match_failed"), t(f"common.storage.{device.warnings[-1]}"))


def not_found() -> None:
    message(t("common.not_found"), t("common.not_found_help"))


async def stay() -> None:
    """Wait until the player leaves this screen."""
    await asyncio.Event().wait()
