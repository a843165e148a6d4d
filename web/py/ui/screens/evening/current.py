"""The evening that is on the screen, which each part of the screen reads and changes."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ....engines.core import RecordError
from ....evening import stored
from ....evening.evening import Evening
from ....match import Player
from ....wording.evening import refusal
from ... import router
from ...platform import device
from ...widgets import sheets
from ...widgets.markup import Child
from ...widgets.names import avatar


class Current:
    def __init__(self, evening: Evening, draw: Callable[[Current], None]) -> None:
        self.evening, self._draw = evening, draw

    def change(self, act: Callable[..., Evening] = lambda it: it, *given: Any) -> None:
        """Act on the evening as it is stored now, and draw it. Raises RecordError as `act` does."""
        key = self.evening.key
        evening = stored.change(device.store, device.library, key, lambda it: act(it, *given))
        if evening is None:
            router.show_route()  # which says that it is gone
            return
        self.evening = evening
        self._draw(self)

    def attempt(self, act: Callable[..., Evening], *given: Any) -> None:
        """`change`, with a word if it is refused."""
        try:
            self.change(act, *given)
        except RecordError as error:
            sheets.toast(refusal(error))

    def face(self, person: int) -> Child:
        return avatar(Player(self.evening.names[person]), person % 4)
