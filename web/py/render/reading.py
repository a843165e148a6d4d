"""What a player's eyes ask of a canvas: the size of its text, and its colours."""

from __future__ import annotations

from typing import NamedTuple

USUAL_REM = 16  # px
SMALLEST = 12  # px, at the browser's usual text size
SMALLEST_LARGE = 18


class Reading(NamedTuple):
    rem: float = USUAL_REM  # the browser's text size, in px
    large: bool = False
    contrast: bool = False
    four_colours: bool = False

    @property
    def least(self) -> float:
        """No text is drawn smaller than this, in px."""
        floor = SMALLEST_LARGE if self.large else SMALLEST
        return floor * max(1.0, self.rem / USUAL_REM)

    def text(self, size: float) -> float:
        """The size at which to draw text that was designed at this one."""
        return max(self.least, size * self.rem / USUAL_REM)


_current = Reading()


def use(reading: Reading) -> None:
    global _current
    _current = reading


def current() -> Reading:
    """A table reads it in `layout`, which runs again whenever a setting changes."""
    return _current
