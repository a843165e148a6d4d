"""This device's storage: the one store that all screens share, and what is read from it."""

from __future__ import annotations

from ...storage.backup import reconcile
from ...storage.json_store import JsonStore
from ...storage.library import Library
from ...storage.people import People
from ...storage.person import Pictures
from ...storage.settings import Settings
from ...storage.status import StorageStatus
from .local_storage import LocalStorage

status = StorageStatus()
store = JsonStore(LocalStorage(), status, reconcile)
settings = Settings(store)
library = Library(store)
people = People(store, library)
Pictures.of = people.picture
