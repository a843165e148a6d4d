from functools import partial

from joodi.storage.backup import reconcile
from joodi.storage.json_store import JsonStore
from joodi.storage.library import Library


class Device:
    """A stand-in for localStorage with its store.

    It fails once `writes_left` runs out, and refuses to grow past `quota` characters.
    """

    def __init__(self, stored=None):
        self.stored, self.warnings, self.writes_left = dict(stored or {}), [], float("inf")
        self.quota = float("inf")
        self.store = JsonStore(self, self.warnings.append)
        self.store.reconcile = partial(reconcile, self.store)
        self.library = Library(self.store)

    def reopened(self):
        return Device(self.stored)

    def other_tab(self):
        tab = Device()
        tab.stored = self.stored
        return tab

    def fill(self, spare=0):
        self.quota = _size(self.stored) + spare

    def get(self, key):
        return self.stored.get(key)

    def keys(self, prefix):
        return [key for key in self.stored if key.startswith(prefix)]

    def set(self, key, text):
        if self.quota < float("inf") and _size({**self.stored, key: text}) > self.quota:
            raise OSError("full")
        self._spend()
        self.stored[key] = text

    def remove(self, key):
        self._spend()
        self.stored.pop(key, None)

    def _spend(self):
        if self.writes_left <= 0:
            raise OSError("full")
        self.writes_left -= 1


def _size(stored):
    return sum(len(key) + len(text) for key, text in stored.items())
