"""The browser's localStorage."""

from __future__ import annotations

import json
from contextlib import suppress
from functools import cache
from typing import Any

from pyodide.ffi import JsException
from pyscript import window

from . import dom


class LocalStorage:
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
        dom.glue.forgetPicture(key)

    def keys(self, prefix: str) -> list[str]:
        try:
            return list(json.loads(dom.glue.storedKeys(prefix)))
        except JsException as error:
            raise OSError(str(error)) from None


@cache
def ask_to_persist() -> None:
    """Ask the browser not to clear the site's data when it is short of room."""
    with suppress(JsException, AttributeError):
        window.navigator.storage.persist()
