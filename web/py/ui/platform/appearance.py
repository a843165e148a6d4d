"""The page's language, direction and theme, as the settings have them."""

from __future__ import annotations

from pyscript import document, window

from ... import locales
from .device import settings, store


def matches_media(query: str) -> bool:
    return bool(window.matchMedia(query).matches)


def apply_settings() -> None:
    language, theme = str(settings.get("language")), settings.get("theme")
    locales.speak(language, settings.get("digits") == "arabic")
    root = document.documentElement
    root.lang, root.dir = language, "rtl" if language == "ar" else "ltr"
    dark = matches_media("(prefers-color-scheme: dark)") if theme == "auto" else theme == "dark"
    root.classList.toggle("dark", dark)
    document.title = locales.t("common.title")
    store.changed()  # its notice is worded anew
