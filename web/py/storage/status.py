"""What has gone wrong with storage, kept for the page to show."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class StorageStatus:
    """A `JsonStore`'s listener."""

    def __init__(self) -> None:
        self.warnings: list[str] = []  # each kind once, the latest last
        self.trouble = ""  # as `JsonStore.trouble` last gave it
        self.warning_watchers: list[Callable[[str], None]] = []  # called with each new kind
        self.trouble_watchers: list[Callable[[], None]] = []  # called when `trouble` changes

    def warn(self, kind: str) -> None:
        if kind in self.warnings:
            self.warnings.remove(kind)
        else:
            for watcher in self.warning_watchers:
                watcher(kind)
        if kind != "undeleted":  # a failed delete leaves nothing to keep warning of
            self.warnings.append(kind)

    def set_trouble(self, trouble: str) -> None:
        if trouble in ("", "newer") and "unsaved" in self.warnings:
            self.warnings.remove("unsaved")
        if trouble != self.trouble:
            self.trouble = trouble
            for watcher in self.trouble_watchers:
                watcher()

    @contextmanager
    def watching_trouble(self, watcher: Callable[[], None]) -> Iterator[None]:
        self.trouble_watchers.append(watcher)
        try:
            yield
        finally:
            self.trouble_watchers.remove(watcher)
