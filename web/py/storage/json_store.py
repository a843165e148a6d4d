"""Versioned JSON entries in a store that may be full, forbidden, damaged or from the future."""

from __future__ import annotations

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from ..engines.core import RecordError
from ..engines.core.reading import check_dict, check_int, read_json

T = TypeVar("T")

FORMAT = 1
PREFIX = "joodi."
DAMAGED = "damaged."
MAX_ENTRY = 3_000_000
FROM_NEWER = ("newer_version", "unknown_game")  # reasons that are no damage


class Backend(Protocol):
    """localStorage. Each method raises OSError where it is full or forbidden."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def keys(self, prefix: str) -> list[str]: ...


def fields_of(entry: object) -> dict[str, Any]:
    fields = check_dict(entry, "entry")
    if check_int(fields.pop("format", None), 1, 10**6, "format") > FORMAT:
        raise RecordError("newer_version")
    return fields


class JsonStore:
    """What cannot be stored stays in memory, where reads find it, until `retry` stores it.

    `warn` hears "unsaved", "undeleted", "damaged" or "newer".
    """

    def __init__(self, backend: Backend, warn: Callable[[str], None]) -> None:
        self._backend = backend
        self.warn = warn
        self._unsaved: dict[str, str] = {}
        self._replaces: dict[str, str] = {}  # an unsaved key, and the stored key that it ends
        self._seen: dict[str, str | None] = {}  # what the store held when a write to it failed
        self._untouchable: set[str] = set()
        self._retrying = False
        # Hears of each write, retry and removal, after which `trouble` may differ.
        self.changed: Callable[[], None] = lambda: None
        # Gets an unsaved entry that another tab has written meanwhile: its key, its text, and
        # the text that both began from.
        self.reconcile: Callable[[str, str, str | None], None] = lambda *_: None

    def text(self, key: str) -> str | None:
        if key in self._unsaved:
            return self._unsaved[key]
        return None if key in self._replaces.values() else self._stored(key)

    def keys(self, prefix: str) -> list[str]:
        try:
            stored = {key[len(PREFIX) :] for key in self._backend.keys(PREFIX + prefix)}
        except OSError:
            stored = set()
        stored -= set(self._replaces.values())
        return sorted(stored | {key for key in self._unsaved if key.startswith(prefix)})

    def used(self) -> int:
        """Characters."""
        return sum(len(key) + len(self.text(key) or "") for key in self.keys(""))

    def unsaved(self, key: str) -> bool:
        return key in self._unsaved

    def trouble(self) -> str:
        """Why something is unsaved: "full", "forbidden" or "newer". Blank if all is stored."""
        if self._untouchable.issuperset(self._unsaved):
            return "newer" if self._unsaved else ""
        try:
            self._backend.get(PREFIX)
        except OSError:
            return "forbidden"
        return "full"

    def read(self, key: str, check: Callable[[dict[str, Any]], T]) -> T | None:
        """`check` turns an entry's fields into a value, or raises RecordError."""
        text = self.text(key)
        return None if text is None else self.check(key, text, check)

    def check(self, key: str, text: str, check: Callable[[dict[str, Any]], T]) -> T | None:
        """`read`, for a caller that has the entry's text."""
        try:
            return check(fields_of(read_json(text, MAX_ENTRY)))
        except RecordError as error:
            self.reject(key, error)
            return None

    def reject(self, key: str, error: RecordError) -> None:
        """Leave a newer version's entry as it is; move a damaged one aside, and keep it."""
        if error.reason in FROM_NEWER:
            self._untouchable.add(key)
            self.warn("newer")
            return
        text = self.text(key) or ""
        mark = zlib.crc32(text.encode("utf-8", "surrogatepass"))
        self.put(f"{DAMAGED}{key}.{mark:08x}", text, replaces=key)
        self.warn("damaged")

    def write(self, key: str, fields: dict[str, Any], replaces: str = "") -> bool:
        text = json.dumps({"format": FORMAT, **fields}, separators=(",", ":"))
        return self.put(key, text, replaces)

    def put(self, key: str, text: str, replaces: str = "") -> bool:
        """Whether the text reached the store. The entry `replaces` goes once it has."""
        if replaces and replaces not in self._untouchable:
            self._unsaved.pop(replaces, None)
            self._replaces[key] = replaces
        self._unsaved.pop(key, None)  # the latest comes last
        self._unsaved[key] = text
        if stored := self._flush(key):
            self.retry()
        elif key in self._unsaved and key not in self._untouchable:
            self.warn("unsaved")
        self.changed()
        return stored

    def remove(self, key: str, even_newer: bool = False) -> bool:
        """Whether it is gone. Only the player's own choice removes a newer version's entry."""
        if even_newer:
            self._untouchable.discard(key)
        replaced = self._replaces.get(key)
        self._forget(key)
        if key in self._replaces.values():
            gone = True  # its text stays until the entry that replaces it is stored
        else:
            stored = filter(None, (key, replaced))
            gone = key not in self._untouchable and all(map(self._erase, stored))
        self.retry()
        self.changed()
        return gone

    def retry(self) -> None:
        """Backend what now fits: first what frees an entry, then the latest."""
        if self._retrying or not self._unsaved:
            return
        self._retrying = True
        too_long = float("inf")
        try:
            for key in [*self._replaces, *reversed(self._unsaved)]:
                if key not in self._unsaved or key in self._untouchable:
                    continue
                # A refused file leaves thousands, and trying each would slow every move.
                new = self._seen.get(key) is None and not self._moving(key)
                size = len(key) + len(self._unsaved[key])
                if not (new and size >= too_long) and not self._flush(key) and new:
                    too_long = size if key in self._unsaved else too_long
        finally:
            self._retrying = False
        self.changed()

    def _moving(self, key: str) -> bool:
        return key in self._replaces or key in self._replaces.values()

    def _flush(self, key: str) -> bool:
        if key in self._untouchable or key in self._replaces.values():
            return False
        text, old = self._unsaved[key], self._replaces.get(key)
        touched = [key, old] if old else [key]
        if any(each in self._seen and self._seen[each] != self._stored(each) for each in touched):
            base = self._seen.get(key)
            self._forget(key)
            self.reconcile(key, text, base)
            return False
        if self._set(key, text) or (old and self._swap(old, key, text)):
            self._forget(key)
            if old:
                self._erase(old)
            return True
        self._seen.update({each: self._stored(each) for each in touched})
        return False

    def _swap(self, old: str, key: str, text: str) -> bool:
        """For a store that has no room for both."""
        before = self._stored(old)
        if before is None:
            return False
        with suppress(OSError):
            self._backend.remove(PREFIX + old)
            if self._set(key, text):
                return True
            self._set(old, before)
        return False

    def _forget(self, key: str) -> None:
        self._unsaved.pop(key, None)
        self._seen.pop(key, None)
        self._seen.pop(self._replaces.pop(key, ""), None)

    def _stored(self, key: str) -> str | None:
        try:
            return self._backend.get(PREFIX + key)
        except OSError:
            return None

    def _set(self, key: str, text: str) -> bool:
        try:
            self._backend.set(PREFIX + key, text)
        except OSError:
            return False
        return True

    def _erase(self, key: str) -> bool:
        try:
            self._backend.remove(PREFIX + key)
        except OSError:
            if self._stored(key) is not None:
                self.warn("undeleted")
                return False
        return True
