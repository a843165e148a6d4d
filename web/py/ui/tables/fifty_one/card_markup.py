"""Cards outside the canvas: the count beside a name, and the choice of how a card joins a meld."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from ....engines.core import View
from ....engines.fifty_one import melding_for, teams_in
from ....engines.fifty_one.cards import JOKER
from ....engines.fifty_one.melds import HIGH
from ....engines.fifty_one.notation import parse
from ....engines.fifty_one.state import Seen
from ....locales import number, t
from ....render import reading
from ....render.fifty_one.artwork import SEAT_COLOURS, SUITS, ink
from ...widgets import sheets
from ...widgets.controls import button
from ...widgets.icons import icon
from ...widgets.markup import Child, Node, h
from . import words


def badge(view: View[Seen], seat: int, bottom: int) -> Child:
    seen, teams = view.table, teams_in(view)
    count, style = seen["held"][seat], tinted(view, seat)
    label = t("fifty_one.cards", count=count)
    held = h("span.held", number(count), role="img", aria_label=label, style=style)
    if seat in seen.get("announced", ()):
        return held, h("b.announced", t("fifty_one.announced"))
    is_partner = view.seat is not None and seat != bottom and teams[seat] == teams[bottom]
    partner = h("b.partner", t("fifty_one.partner")) if is_partner else None
    opened = h("b.opened", icon("check"), h("span", t("fifty_one.opened")))
    return held, partner, opened if seen["opened"][seat] else None


def tinted(view: View[Seen], seat: int) -> str:
    """The style that gives markup the colour of this seat's tray, which partners share."""
    return f"--seat:{SEAT_COLOURS[teams_in(view)[seat]]}"


def small_cards(cards: Iterable[str]) -> Node:
    return h("span.small-cards", map(small_card, cards))


def small_card(card: str) -> Node:
    rank = "★" if card == JOKER else card[0].replace("T", "10")
    suit = h("svg", h("path", d=SUITS[card[1]]), viewBox="0 0 100 100", aria_hidden=True)
    colour = f"color:{ink(card[1], reading.current().four_colours)}"
    return h("span.small-card", rank, suit, role="img", aria_label=words.card(card), style=colour)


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
