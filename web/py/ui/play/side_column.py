"""The latest moves in words, for the column beside a table that has no list of its own."""

from __future__ import annotations

from ...locales import t
from ...match.match import SEAT_ACTIONS
from ..platform import page
from ..widgets.markup import Child, h
from .screen import TableScreen

ROOMY = "(orientation: landscape) and (min-height: 600px)"  # as in play.css
STEPS = 24


def latest_moves(screen: TableScreen) -> Child:
    """Newest first, as the seat whose view is up saw them."""
    if not page.matches_media(ROOMY):
        return None
    source, state = screen.source, screen.sequencer.state
    last = min(state.step, source.last)
    steps = range(max(source.first, last - STEPS), last + 1)
    views = [source.view(state.viewer, at) for at in steps]
    pairs = [pair for pair in zip(views, views[1:]) if pair[1].action not in SEAT_ACTIONS]
    lines = [h("li", line) for pair in reversed(pairs) if (line := screen.table.describe(*pair))]
    title = t("common.latest_moves")
    return h("ol.latest-moves", lines, tabindex=0, aria_label=title) if lines else None
