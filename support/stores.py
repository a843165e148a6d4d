from joodi import RecordError
from joodi.storage.backup import reconcile
from joodi.storage.entry import FROM_NEWER
from joodi.storage.json_store import JsonStore
from joodi.storage.library import Library


class CheckedStore(JsonStore):
    """Fails at once on a write that would later be read as damaged."""

    def write(self, entry, value, replaces=""):
        try:
            entry.decode(entry.encode(value))
        except RecordError as error:
            assert error.reason in FROM_NEWER, f"{entry.key} would be damaged: {error}"
        return super().write(entry, value, replaces)


class Device:
    """A stand-in for localStorage with its store.

    It fails once `writes_left` runs out, and refuses to grow past `quota` characters.
    """

    def __init__(self, stored=None):
        self.stored, self.warnings, self.writes_left = dict(stored or {}), [], float("inf")
        self.quota, self.trouble = float("inf"), ""
        self.store = CheckedStore(self, self, reconcile)
        self.library = Library(self.store)

    def warn(self, kind):
        self.warnings.append(kind)

    def set_trouble(self, trouble):
        self.trouble = trouble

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
