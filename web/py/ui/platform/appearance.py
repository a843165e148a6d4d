"""The page's language, direction, theme and text size, as the settings have them."""

from __future__ import annotations

from collections.abc import Callable

from pyscript import document

from ... import locales
from ...render import reading
from . import page
from .device import settings

PREFERS_DARK = "(prefers-color-scheme: dark)"
watchers: list[Callable[[], None]] = []  # redraw text that lies outside the screen


def apply_settings() -> None:
    language, theme = str(settings.get("language")), settings.get("theme")
    locales.speak(language, settings.get("digits") == "arabic")
    root = document.documentElement
    root.lang, root.dir = language, "rtl" if language == "ar" else "ltr"
    dark = page.matches_media(PREFERS_DARK) if theme == "auto" else theme != "light"
    large, contrast = settings.get("large_text") is True, theme == "contrast"
    root.classList.toggle("dark", dark)
    root.classList.toggle("contrast", contrast)
    root.classList.toggle("large-text", large)
    reading.use(reading.Reading(page.rem(), large, contrast, settings.get("four_colours") is True))
    page.set_title(locales.t("common.title"))
    for watcher in watchers:
        watcher()
