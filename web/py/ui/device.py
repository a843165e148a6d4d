"""This device's storage, and what else the browser offers where it can."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import cache, partial
from typing import Any

from pyodide.ffi import JsException
from pyscript import document, window
from pyscript.ffi import to_js

from .. import locales
from ..engines.core import RecordError
from . import dom, sheets
from .storage.backup import reconcile
from .storage.library import Library
from .storage.settings import Settings
from .storage.shelf import Shelf
from .unsaved import UnsavedWatch

MAX_FILE = 20_000_000  # bytes


class DownloadError(Exception):
    """A part of the site could not be fetched."""


class LocalStore:
    """localStorage is synchronous, so an action is safe before its animation begins."""

    def _call(self, method: str, *arguments: str) -> Any:
        try:
            return getattr(window.localStorage, method)(*arguments)
        except (JsException, AttributeError) as error:
            raise OSError(str(error)) from None

    def get(self, key: str) -> str | None:
        text = self._call("getItem", key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        self._call("setItem", key, text)

    def remove(self, key: str) -> None:
        self._call("removeItem", key)

    def keys(self, prefix: str) -> list[str]:
        try:
            return list(json.loads(dom.glue.storedKeys(prefix)))
        except JsException as error:
            raise OSError(str(error)) from None


warnings: list[str] = []  # the menu keeps showing them; the latest is last


def _warn(kind: str) -> None:
    if kind == "undeleted":
        sheets.toast(locales.t("storage.undeleted"))
        return
    if kind in warnings:
        warnings.remove(kind)
    else:
        sheets.toast(locales.t(f"common.storage.{kind}"))
    warnings.append(kind)


# The shell has chosen the language already, and a warning may come at the first read.
locales.speak(document.documentElement.lang)
shelf = Shelf(LocalStore(), _warn)
shelf.reconcile = partial(reconcile, shelf)
_watch = UnsavedWatch(shelf, warnings)
settings = Settings(shelf)
library = Library(shelf)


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
    _watch.draw()


async def load(bundle: str) -> None:
    """Fetch a game's code, or that of online play."""
    try:
        await dom.glue.load(bundle)
    except JsException as error:
        raise DownloadError from error


@cache
def ask_to_persist() -> None:
    """Else a browser that is short of room may clear the site's data without asking."""
    with suppress(JsException, AttributeError):
        window.navigator.storage.persist()


def site_address() -> str:
    return str(window.location.origin + window.location.pathname)


async def read_file(file: Any) -> bytes:
    """Raises RecordError, without reading it, for a file that is too large."""
    if file.size > MAX_FILE:
        raise RecordError("too_large", limit=MAX_FILE)
    try:
        return bytes((await file.arrayBuffer()).to_bytes())
    except JsException:
        raise RecordError("file_unreadable") from None


def save_file(name: str, text: str) -> None:
    blob = window.Blob.new(to_js([text]), type="application/octet-stream")
    link = document.createElement("a")
    link.href, link.download = window.URL.createObjectURL(blob), name
    link.click()
    window.setTimeout(window.URL.revokeObjectURL, 60_000, link.href)


def reveal(name: str) -> None:
    """Scroll just far enough to show the element with this id."""
    if found := dom.element(name):
        found.scrollIntoView(block="nearest")
