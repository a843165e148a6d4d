"""The buttons that offer, answer and claim a draw."""

from __future__ import annotations

from functools import partial

from ....engines.chess.rules import ACCEPT, CLAIM, DECLINE, OFFER
from ....engines.chess.state import Seen
from ....engines.core import View
from ....locales import t
from ...play import TableContext
from ...widgets import sheets
from ...widgets.controls import button
from ...widgets.markup import Child


def answers(context: TableContext, view: View[Seen]) -> Child:
    seen, here = view.table, context.here
    if view.result or not here:
        return None
    if seen["offer"] is not None and (asked := 1 - seen["offer"]) in here:
        decline = partial(context.play, DECLINE, asked)
        return (
            _button(context, ACCEPT, asked),
            button(DECLINE, t("chess.decline_draw"), decline, "close")
            if context.knows(DECLINE)
            else None,
        )
    return _button(context, CLAIM, view.seat) if seen["claim"] else None


def offers(context: TableContext, view: View[Seen]) -> Child:
    if view.result or view.table["offer"] is not None or not context.knows(OFFER):
        return None
    free = [seat for seat in context.here if seat not in view.table.get("declined", ())]
    if len(context.here) == 1:
        return [_button(context, OFFER, seat) for seat in free]
    # On one device either player may be the one who opened the menu.
    return [
        button(
            OFFER if seat == view.turn else f"{OFFER}:waiting",
            t(f"chess.offer_draw.{seat}"),
            sheets.closing(partial(context.play, OFFER, seat)),
            "equal",
        )
        for seat in free
    ]


def _button(context: TableContext, action: str, seat: int | None) -> Child:
    play = sheets.closing(partial(context.play, action, seat))
    return button(action, t(f"chess.{action}"), play, "equal")
