"""Beside the table: the badges, the score sheet, and questions with cards in them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ....engines.core import View
from ....engines.fifty_one import melding_for
from ....engines.fifty_one.cards import COST, JOKER, ORDER
from ....engines.fifty_one.melds import HIGH
from ....engines.fifty_one.notation import parse
from ....engines.fifty_one.state import Seen, SeenCharge
from ....locales import number, t
from ....render.fifty_one.artwork import SUITS
from ...widgets import sheets
from ...widgets.controls import button, sheet_table
from ...widgets.icons import icon
from ...widgets.markup import Child, Node, h
from . import plays, words


def badge(seen: Seen, seat: int) -> Child:
    count = seen["held"][seat]
    held = h("span.held", number(count), role="img", aria_label=t("fifty_one.cards", count=count))
    opened = h("b.opened", icon("check"), h("span", t("fifty_one.opened")))
    return held, opened if seen["opened"][seat] else None


def small_cards(cards: Iterable[str]) -> Node:
    return h("span.small-cards", map(_small_card, cards))


def _small_card(card: str) -> Node:
    rank = "★" if card == JOKER else card[0].replace("T", "10")
    suit = h("svg", h("path", d=SUITS[card[1]]), viewBox="0 0 100 100", aria_hidden=True)
    return h(f"span.small-card.suit-{card[1]}", rank, suit, role="img", aria_label=words.card(card))


def ask_how(view: View[Seen], ways: Sequence[str], play: Callable[[str], object]) -> None:
    """Each way that a card may join a meld, with the meld as it would then lie."""
    melding, buttons = melding_for(view.options), []
    for way in sorted(ways, reverse=True):
        action = parse(way)
        meld = melding.read(view.table["melds"][action.number]["cards"])
        if action.verb == "swap":
            longer = meld.swapped(action.cards)
        else:
            longer = melding.additions(meld, action.cards[0])[action.end or HIGH]
        key = f"way:{action.end or action.verb}"
        label = (
            h("span", t(f"fifty_one.way.{action.end or action.verb}")),
            small_cards(longer.cards),
        )
        buttons.append(button(key, label, sheets.closing(partial(play, way))))
    sheets.show(t("fifty_one.way"), h("div.stack.ways", buttons), name="way")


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
                _reckoning(view, hand, charge, reason == "hand"),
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


def _reckoning(view: View[Seen], hand: list[str], charge: SeenCharge, doubled: bool) -> Child:
    """The cards left, each over what it costs where they are counted one by one."""
    flat = charge["why"] != "cards" and plays.is_hand(view)
    priced = [
        h("span.priced", _small_card(card), None if flat else number(COST[card]))
        for card in sorted(hand, key=ORDER.__getitem__)
    ]
    why = None if charge["why"] == "cards" else t(f"fifty_one.charged.{charge['why']}")
    return h("span.small-cards", priced), h("small", why, t("fifty_one.doubled") * doubled)
