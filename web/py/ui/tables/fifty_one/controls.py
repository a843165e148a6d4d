"""The buttons under the table."""

from __future__ import annotations

from functools import partial
from typing import Protocol

from ....engines.core import View
from ....engines.fifty_one.state import DRAW, Seen
from ....locales import t
from ...play import TableContext
from ...widgets import sheets
from ...widgets.controls import button, tool
from ...widgets.markup import Child, h
from . import plays, score_sheet
from .display import Display
from .rack import Rack


class CardTable(Protocol):
    """What the buttons read, and what they call."""

    context: TableContext
    view: View[Seen]
    rack: Rack
    display: Display

    def play(self, action: str) -> bool: ...
    def lay(self) -> None: ...
    def throw(self, key: str) -> bool: ...
    def arrange(self) -> None: ...
    def shift(self, key: str, by: int) -> None: ...


def menu(table: CardTable) -> Child:
    back = button("take-back", t("fifty_one.take_back"), sheets.closing(table.context.undo), "undo")
    return _sheet_button(table), back if table.context.can_undo else None


def _sheet_button(table: CardTable) -> Child:
    return button("scores", t("fifty_one.sheet"), partial(_show_sheet, table), "sheet")


def controls(table: CardTable) -> Child:
    if not table.rack.order or table.view.seat not in table.context.here or table.view.result:
        return _sheet_button(table)
    sheet = tool("scores", t("fifty_one.sheet"), partial(_show_sheet, table), "sheet")
    # A phone has no room for both, and the score sheet is in the menu too.
    first = _konkan_button(table) if plays.konkan_is_open(table.view) else sheet
    return first, _arranging(table), h("div.turn", _acting(table))


def _konkan_button(table: CardTable) -> Child:
    title, about, yes = (t(f"fifty_one.konkan_{part}") for part in ("question", "about", "confirm"))
    ask = partial(sheets.confirm, title, about, yes, partial(table.play, "konkan"))
    may = table.context.active and "konkan" in table.view.moves
    return h("div.announcing", button("konkan", t("fifty_one.konkan"), ask, disabled=not may))


def _show_sheet(table: CardTable) -> None:
    score_sheet.show_sheet(table.view, table.context)


def _arranging(table: CardTable) -> Child:
    if key := table.display.chosen:
        left = tool("left", t("fifty_one.move_left"), partial(table.shift, key, -1), "next")
        right = tool("right", t("fifty_one.move_right"), partial(table.shift, key, 1), "previous")
        return h("div.arranging.shifting", left, right)
    rack = table.rack
    # Once the melds are found, the label says what another tap does with the loose cards.
    does = "arrange" if not rack.arranged else "by_suit" if rack.by_rank else "by_rank"
    return h("div.arranging", button("arrange", t(f"fifty_one.{does}"), table.arrange))


def _acting(table: CardTable) -> Child:
    view, rack, context, chosen = table.view, table.rack, table.context, table.display.chosen
    if view.table["phase"] == DRAW or view.turn != view.seat:
        return [
            button(
                verb,
                t(f"fifty_one.{verb}"),
                partial(table.play, verb),
                look="primary" * (verb == "draw" and context.active),
                disabled=not context.active or (verb == "take" and not view.table["discards"]),
            )
            for verb in ("draw", "take")
        ]
    lays = context.active and plays.may_lay(view) and bool(rack.offered)
    if context.can_undo and not (lays and rack.ready):
        first = button("take-back", t("fifty_one.take_back"), context.undo)
    else:
        label = t("fifty_one.lay_worth", value=rack.value) if lays else t("fifty_one.lay")
        look = "primary" * (lays and rack.ready and not chosen)
        first = button("lay", label, table.lay, look=look, disabled=not lays)
    throws = context.active and chosen is not None
    throw = partial(table.throw, chosen or "")
    label = t("fifty_one.discard")
    return first, button("discard", label, throw, look="primary" * throws, disabled=not throws)
