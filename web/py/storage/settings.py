"""The player's settings. A value that is not among a setting's choices reads as its default."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..engines.core import RecordError, Value
from ..engines.core.reading import check_dict, check_list
from ..engines.core.registry import recorded_rules
from ..match.record import MAX_SEATS, check_player
from .json_store import FROM_NEWER, JsonStore

KEY = "settings"
SETUP = ".setup"  # after a game's name: its last set-up
# The first choice is the default.
CHOICES: dict[str, tuple[Value, ...]] = {
    "language": ("ar", "en"),
    "digits": ("latin", "arabic"),
    "theme": ("auto", "light", "dark"),
    "pace": ("normal", "slow", "fast"),
    "sound": (True, False),
    "vibration": (True, False),
}
PACES = {"slow": 1.6, "normal": 1.0, "fast": 0.45}


class Settings:
    def __init__(self, store: JsonStore) -> None:
        self._store = store
        self.reload()

    def reload(self) -> None:
        self.values: dict[str, Any] = self._store.read(KEY, dict) or {}

    def get(self, name: str, choices: Sequence[Value] = ()) -> Value:
        """A game's own settings bring their `choices`."""
        choices = choices or CHOICES[name]
        return next((each for each in choices if each == self.values.get(name)), choices[0])

    def set(self, name: str, value: object) -> None:
        self.reload()  # another tab may have changed other settings meanwhile
        if name.endswith(SETUP) and _newer_setup(name.removesuffix(SETUP), self.values.get(name)):
            self._store.warn("newer")
            return
        self.values[name] = value
        self._store.write(KEY, self.values)

    @property
    def pace(self) -> float:
        """What the length of an animation, or of a bot's pause, is multiplied by."""
        return PACES[str(self.get("pace"))]


def _newer_setup(game: str, stored: object) -> bool:
    """Whether it names a level, variant or option that this version lacks."""
    try:
        fields = check_dict(stored, "setup")
        players = [
            check_player(each) for each in check_list(fields.get("players"), 2, MAX_SEATS, "")
        ]
        recorded_rules(game, len(players), check_dict(fields.get("options"), "options"), 1)
    except RecordError as error:
        return error.reason in FROM_NEWER
    return False
