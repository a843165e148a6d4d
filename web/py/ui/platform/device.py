"""What this device has stored, as the one copy that all screens share."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...storage.backup import reconcile
from ...storage.json_store import JsonStore
from ...storage.library import Library
from ...storage.settings import Settings
from .local_storage import LocalStorage

warnings: list[str] = []  # the menu keeps showing them; the latest is last
warning_watchers: list[Callable[[str], None]] = []  # told of each kind when it is new


def _warn(kind: str) -> None:
    if kind in warnings:
        warnings.remove(kind)
    else:
        for watcher in warning_watchers:
            watcher(kind)
    if kind != "undeleted":  # that one is said each time, and then over
        warnings.append(kind)


store = JsonStore(LocalStorage(), _warn)
store.reconcile = partial(reconcile, store)
settings = Settings(store)
library = Library(store)
