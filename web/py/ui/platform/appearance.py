"""The page's language, direction and theme, as the settings have them."""

from __future__ import annotations

from collections.abc import Callable

from pyscript import document

from ... import locales
from . import page
from .device import settings

PREFERS_DARK = "(prefers-color-scheme: dark)"
watchers: list[Callable[[], None]] = []  # redraw text that lies outside the screen


def apply_settings() -> None:
    language, theme = str(settings.get("language")), settings.get("theme")
    locales.speak(language, settings.get("digits") == "arabic")
    root = document.documentElement
    root.lang, root.dir = language, "rtl" if language == "ar" else "ltr"
    dark = page.matches_media(PREFERS_DARK) if theme == "auto" else theme == "dark"
    root.classList.toggle("dark", dark)
    page.set_title(locales.t("common.title"))
    for watcher in watchers:
        watcher()
