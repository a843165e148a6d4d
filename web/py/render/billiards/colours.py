"""The balls' colours, and a cloth dark enough for every one but the 8 to stand out on it."""

from __future__ import annotations

from ...engines.billiards.table import EIGHT

WHITE, BLACK = "#fffdf5", "#0c0c0e"
COLOURS = (WHITE, "#ffcd1f", "#4593ff", "#fb4b40", "#b377fb", "#ff9424", "#6fe04a", "#bd7a50")
CLOTH = ("#0f5a45", "#0a4334")  # in the middle, and at the edge
CONTRAST_CLOTH = "#04140f"


def colour(ball: int) -> str:
    return BLACK if ball == EIGHT else COLOURS[ball % EIGHT]
