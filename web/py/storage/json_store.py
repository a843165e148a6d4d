"""Reading and writing entries in storage that may be full, forbidden, damaged or newer."""

from __future__ import annotations

import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Protocol, TypeVar

from ..engines.core import RecordError
from .entries import DAMAGED, REVIEW
from .entry import FROM_NEWER, PREFIX, Entry

T = TypeVar("T")


class Backend(Protocol):
    """localStorage. Each method raises OSError where it is full or forbidden."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def keys(self, prefix: str) -> list[str]: ...


class Listener(Protocol):
    def warn(self, kind: str) -> None:
        """`kind` is "unsaved", "undeleted", "damaged" or "newer"."""

    def set_trouble(self, trouble: str) -> None:
        """Gets `JsonStore.trouble()` after each write, retry and removal."""


# Merges an unsaved entry with what another tab has stored under its key meanwhile. It gets the
# store, the key, the unsaved text, and the text that both tabs began from.
Reconcile = Callable[["JsonStore", str, str, str | None], None]


class JsonStore:
    """What cannot be stored stays in memory, where reads find it, until `retry` stores it.

    Values go through `read` and `write`, which take an entry of `entries.py`. `text`, `keys` and
    `put` pass text unchecked, as a backup needs.
    """

    def __init__(self, backend: Backend, listener: Listener, reconcile: Reconcile) -> None:
        self._backend, self._listener, self._reconcile = backend, listener, reconcile
        self.warn = listener.warn
        self._unsaved: dict[str, str] = {}  # text by key, the latest last
        self._replaces: dict[str, str] = {}  # by unsaved key: the key to remove once it is stored
        self._seen: dict[str, str | None] = {}  # what the backend held when a write to it failed
        self._newer: set[str] = set()  # keys that a newer version wrote, which are never changed
        self._retrying = False

    def read(self, entry: Entry[T]) -> T | None:
        """None if it is absent, or if it cannot be read, which `reject` then deals with."""
        text = self.text(entry.key)
        return None if text is None else self.decode(entry, text)

    def decode(self, entry: Entry[T], text: str) -> T | None:
        """`read`, for a caller that has the entry's text."""
        try:
            return entry.decode(text)
        except RecordError as error:
            self.reject(entry.key, error)
            return None

    def write(self, entry: Entry[T], value: T, replaces: str = "") -> bool:
        """False if it is only in memory. The key `replaces` is removed once this is stored."""
        return self.put(entry.key, entry.encode(value), replaces)

    def write_if_room(self, entry: Entry[T], value: T) -> bool:
        """For what can be worked out again. It takes no room that something unsaved waits for."""
        waiting = self._unsaved.keys() - self._newer or entry.key in self._newer
        return not waiting and self._set(entry.key, entry.encode(value))

    def has(self, entry: Entry[Any]) -> bool:
        return self.text(entry.key) is not None

    def entries(self, kind: Entry[T]) -> list[Entry[T]]:
        """All that exist of this kind."""
        return [kind.at(key[len(kind.prefix) :]) for key in self.keys(kind.prefix)]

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
        """How many characters all keys and entries take."""
        return sum(len(key) + len(self.text(key) or "") for key in self.keys(""))

    def unsaved(self, key: str) -> bool:
        return key in self._unsaved

    def trouble(self) -> str:
        """Why something is unsaved: "full", "forbidden" or "newer". Blank if all is stored."""
        if self._newer.issuperset(self._unsaved):
            return "newer" if self._unsaved else ""
        try:
            self._backend.get(PREFIX)
        except OSError:
            return "forbidden"
        return "full"

    def reject(self, key: str, error: RecordError) -> None:
        """Leave a newer version's entry as it is; move a damaged one aside, and keep it."""
        if error.reason in FROM_NEWER:
            self._newer.add(key)
            self.warn("newer")
            return
        text = self.text(key) or ""
        checksum = zlib.crc32(text.encode("utf-8", "surrogatepass"))
        self.write(DAMAGED.at(f"{key}.{checksum:08x}"), text, replaces=key)
        self.warn("damaged")

    def put(self, key: str, text: str, replaces: str = "") -> bool:
        """`write`, for text."""
        if replaces and replaces not in self._newer:
            self._unsaved.pop(replaces, None)
            self._replaces[key] = replaces
        self._unsaved.pop(key, None)  # the latest comes last
        self._unsaved[key] = text
        if stored := self._flush(key):
            self.retry()
        elif key in self._unsaved and key not in self._newer:
            self.warn("unsaved")
        self._listener.set_trouble(self.trouble())
        return stored

    def remove(self, key: str, even_newer: bool = False) -> bool:
        """Whether it is gone. Only the player's own choice removes a newer version's entry."""
        if even_newer:
            self._newer.discard(key)
        replaced = self._replaces.get(key)
        self._forget(key)
        if key in self._replaces.values():
            gone = True  # its text stays until the entry that replaces it is stored
        else:
            stored = filter(None, (key, replaced))
            gone = key not in self._newer and all(map(self._erase, stored))
        self.retry()
        self._listener.set_trouble(self.trouble())
        return gone

    def retry(self) -> None:
        """Store what fits: first the entries that replace another, then the latest."""
        if self._retrying or not self._unsaved:
            return
        self._retrying = True
        too_long = float("inf")
        try:
            for key in [*self._replaces, *reversed(self._unsaved)]:
                if key not in self._unsaved or key in self._newer:
                    continue
                # An import into full storage leaves thousands, and trying each would slow every
                # move. So skip new entries that are as long as one that has just failed.
                new = self._seen.get(key) is None and not self._moving(key)
                size = len(key) + len(self._unsaved[key])
                if not (new and size >= too_long) and not self._flush(key) and new:
                    too_long = size if key in self._unsaved else too_long
        finally:
            self._retrying = False
        self._listener.set_trouble(self.trouble())

    def _moving(self, key: str) -> bool:
        return key in self._replaces or key in self._replaces.values()

    def _flush(self, key: str) -> bool:
        """Try to move one entry from memory to the backend."""
        if key in self._newer or key in self._replaces.values():
            return False
        text, old = self._unsaved[key], self._replaces.get(key)
        touched = [key, old] if old else [key]
        if any(each in self._seen and self._seen[each] != self._stored(each) for each in touched):
            base = self._seen.get(key)
            self._forget(key)
            self._reconcile(self, key, text, base)
            return False
        stored = self._set(key, text) or (self._drop_reviews() and self._set(key, text))
        if stored or (old and self._swap(old, key, text)):
            self._forget(key)
            if old:
                self._erase(old)
            return True
        self._seen.update({each: self._stored(each) for each in touched})
        return False

    def _drop_reviews(self) -> bool:
        """Whether that made any room."""
        try:
            keys = self._backend.keys(PREFIX + REVIEW.prefix)
            for key in keys:
                self._backend.remove(key)
        except OSError:
            return False
        return bool(keys)

    def _swap(self, old: str, key: str, text: str) -> bool:
        """Remove `old` first, to make room for `key`. Put it back if that is not enough."""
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
