"""The page as a whole, and the browser that shows it."""

from __future__ import annotations

import time
from collections.abc import Callable

from pyscript import document, window
from pyscript.ffi import create_proxy


def width() -> int:
    return int(window.innerWidth)


def hidden() -> bool:
    """Whether another tab or app is in front."""
    return bool(document.hidden)


def set_title(title: str) -> None:
    document.title = title


def rem() -> float:
    """The browser's text size, in px."""
    return float(window.getComputedStyle(document.documentElement).fontSize.removesuffix("px"))


def language() -> str:
    return str(document.documentElement.lang)


def mark_ready() -> None:
    """Tell shell.js and boot.js that Python has taken the page over."""
    document.documentElement.setAttribute("data-ready", "")


def scroll_position() -> int:
    """Pixels from the top. Safari reports less than 0 while the page bounces."""
    return max(0, int(window.scrollY))


def scroll_to(position: int) -> None:
    window.scrollTo(0, position)


def matches_media(query: str) -> bool:
    return bool(window.matchMedia(query).matches)


def watch_media(query: str, changed: Callable[[], None]) -> None:
    window.matchMedia(query).addEventListener("change", create_proxy(lambda _: changed()))


def user_agent() -> str:
    return str(window.navigator.userAgent)


def on_ios() -> bool:
    agent = user_agent()
    # An iPad calls itself a Mac, but no Mac has a touch screen.
    touch_mac = "Macintosh" in agent and window.navigator.maxTouchPoints > 0
    return bool("iPhone" in agent or "iPad" in agent or touch_mac)


def today() -> int:
    """Days since 1970, in the device's time zone."""
    return int(time.time() - window.Date.new().getTimezoneOffset() * 60) // 86_400
