"""What an evening adds to the end of a match: it takes the result, and leads back."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ...evening import stored
from ...locales import t
from ...match import Match
from ...playback.saved import SavedMatch
from ...wording import evening as words
from .. import router
from ..platform import device
from ..widgets.controls import button
from ..widgets.markup import Child, h
from .saved import SavedDecoration


def onward(key: str) -> tuple[Child, Child]:
    """Store the evening's latest results. Gives who plays next, and the button that leads there."""
    evening = stored.change(device.store, device.library, key)
    line = None
    if evening and evening.ready:
        match = words.match(evening, evening.ready[0].sides)
        line = h("p.next-up", t("evening.next_is", match=match), id="next-up")
    back = partial(router.return_to, f"#/evening/{key}")
    return line, button("to-evening", t("evening.back"), back, "moon", "primary")


class EveningDecoration(SavedDecoration):
    def __init__(
        self, source: SavedMatch, start: Callable[[Match, list[int]], None], evening: str
    ) -> None:
        super().__init__(source, start)
        self._evening = evening

    def sequel(self) -> tuple[Child, Child]:
        """No rematch: the evening says who plays next."""
        return onward(self._evening)
