"""The score sheet, and the sheet at a round's end."""

from __future__ import annotations

import re

from ....engines.core import View
from ....engines.fifty_one.cards import COST, ORDER
from ....engines.fifty_one.state import Seen, SeenCharge
from ....locales import number, t
from ...widgets import sheets
from ...widgets.controls import sheet_table
from ...widgets.markup import Child, Node, h
from . import plays, words
from .card_markup import small_card


def show_sheet(view: View[Seen], name: words.Namer) -> None:
    rows = [
        (False, (number(at + 1), *map(number, row))) for at, row in enumerate(view.table["sheet"])
    ]
    totals = (False, (t("common.total"), *map(number, view.scores)))
    heads = (t("fifty_one.round_head"), *(_column_head(name(seat)) for seat in range(view.seats)))
    sheets.show(
        t("fifty_one.sheet"),
        h("p.faint", words.progress(view), " ", t("fifty_one.lowest_wins")),
        h("div.score-sheet", sheet_table(heads, [*rows, totals])),
        _costs(view),
        name="scores",
    )


def _column_head(name: str) -> Child:
    """In a narrow column each word loses its end, and is not broken across lines."""
    runs = [run.split() for run in re.split("[\u2068\u2069]", name)]
    return [
        (h("span.run", [(h("span.word", word, dir="auto"), " ") for word in run], dir="auto"), " ")
        for run in runs
        if run
    ]


def _costs(view: View[Seen]) -> Node:
    return h("p.faint", t(f"fifty_one.costs.{view.options['variant']}"))


def round_end(view: View[Seen], name: words.Namer) -> tuple[str, Child] | None:
    ending = view.table["ending"]
    if ending is None:
        return None
    reason, winner = ending["reason"], ending["winner"]
    rows = [
        (
            seat == winner,
            (
                name(seat),
                _cards_left(view, hand, charge, reason == "hand"),
                number(charge["points"]),
                number(view.scores[seat]),
            ),
        )
        for seat, (hand, charge) in enumerate(zip(ending["hands"], ending["charges"]))
    ]
    heads = ("", t("fifty_one.left_over"), t("fifty_one.round_head"), t("common.total"))
    title = t(f"fifty_one.ended.{reason}", name="" if winner is None else name(winner))
    why = h("p", t(f"fifty_one.scored.{reason}"))
    return title, (why, h("div.charges", sheet_table(heads, rows)), _costs(view))


def _cards_left(view: View[Seen], hand: list[str], charge: SeenCharge, doubled: bool) -> Child:
    """The cards left, each over what it costs where they are counted one by one."""
    flat = charge["why"] != "cards" and plays.is_hand(view)
    priced = [
        h("span.priced", small_card(card), None if flat else number(COST[card]))
        for card in sorted(hand, key=ORDER.__getitem__)
    ]
    why = None if charge["why"] == "cards" else t(f"fifty_one.charged.{charge['why']}")
    return h("span.small-cards", priced), h("small", why, t("fifty_one.doubled") * doubled)
