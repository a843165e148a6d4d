"""The player's settings. A value that is not among a setting's choices reads as its default."""

from __future__ import annotations

from collections.abc import Sequence

from ..engines.core import RecordError, Value
from ..engines.core.registry import recorded_rules
from .entries import SETTINGS, StoredSetup
from .entry import FROM_NEWER
from .json_store import JsonStore

# The first choice is the default.
CHOICES: dict[str, tuple[Value, ...]] = {
    "language": ("ar", "en"),
    "digits": ("latin", "arabic"),
    "large_text": (False, True),
    "theme": ("auto", "light", "dark", "contrast"),
    "four_colours": (False, True),
    "pace": ("normal", "slow", "fast"),
    "sound": (True, False),
    "remarks": (True, False),
    "speech": (False, True),
    "vibration": (True, False),
}
PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.45}


class Settings:
    def __init__(self, store: JsonStore) -> None:
        self._store = store
        self.reload()

    def reload(self) -> None:
        self.values = self._store.read(SETTINGS) or {}

    def get(self, name: str, choices: Sequence[Value] = ()) -> Value:
        """A game's own settings bring their `choices`."""
        choices = choices or CHOICES[name]
        return next((each for each in choices if each == self.values.get(name)), choices[0])

    def set(self, name: str, value: object) -> None:
        self.reload()  # another tab may have changed other settings meanwhile
        self.values[name] = value
        self._store.write(SETTINGS, self.values)

    def setup(self, game: str) -> StoredSetup | None:
        """The game's last set-up, if it can be read."""
        try:
            return self._setup(game)
        except RecordError:
            return None

    def remember_setup(self, game: str, setup: StoredSetup) -> None:
        """A set-up with a level, variant or option that this version lacks is left as it is."""
        self.reload()
        try:
            last = self._setup(game)
            recorded_rules(game, len(last.players), last.options, 1)
        except RecordError as error:
            if error.reason in FROM_NEWER:
                self._store.warn("newer")
                return
        self.set(StoredSetup.name(game), setup.write())

    def _setup(self, game: str) -> StoredSetup:
        return StoredSetup.check(self.values.get(StoredSetup.name(game)))

    @property
    def pace(self) -> float:
        """What the length of an animation, or of a bot's pause, is multiplied by."""
        return PACES[str(self.get("pace"))]
