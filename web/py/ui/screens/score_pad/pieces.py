"""The tiles and cards that are tapped in, as buttons."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....locales import has, notation, number, t
from ....render.materials import PIPS
from ....score_pad.cards import CARDS, JOKER
from ....score_pad.entering import has_spare
from ....score_pad.pad import Draft, Pad
from ....score_pad.tiles import TILES
from ...widgets.icons import PATHS
from ...widgets.markup import Child, h

Tap = Callable[[str], object]
SPADE = (
    "M12 2C9 7 3 10 3 14.5a4.2 4.2 0 0 0 7.8 2L9 22h6l-1.8-5.5a4.2 4.2 0 0 0 7.8-2C21 10 15 7 12 2z"
)


def pieces(pad: Pad, draft: Draft, add: Tap, remove: Tap) -> Child:
    held = draft.pieces[draft.slot]
    if pad.scoring.pieces is TILES:
        tiles = [
            _tile(it, it in held, has_spare(pad, it), partial(remove if it in held else add, it))
            for it in TILES
        ]
        return h("div.pad-tiles", tiles, role="group", aria_label=t("score_pad.way.dominoes"))
    offered = [
        _card(f"card:{it}", it, _card_name(it), partial(add, it), has_spare(pad, it))
        for it in CARDS
    ]
    hand = [
        _card(f"held:{at}", it, t("score_pad.take_back", card=_card_name(it)), partial(remove, it))
        for at, it in enumerate(held)
    ]
    return (
        # Above the cards, so that they stay under the finger as it grows.
        h("div.pad-held", hand or h("p", t("score_pad.any_suit"))),
        h("div.pad-cards", offered, role="group", aria_label=t("score_pad.way.fifty_one")),
    )


def _tile(tile: str, held: bool, spare: bool, tap: Callable[[], object]) -> Child:
    dots = "".join(
        f"M{10 + across * 4.9:g} {middle + down * 4.9:g}h0"
        for middle, half in zip((10, 30), tile.split("-"))
        for across, down in PIPS[int(half)]
    )
    drawing = h("path.split", d="M3 20h14"), h("path", d=dots) if dots else None
    return h(
        "button.pad-tile",
        h("svg", drawing, viewBox="0 0 20 40", aria_hidden=True),
        # Its words change once it is tapped, so that the second of a double tap is ignored.
        h("span.unseen", number(TILES[tile])) if held else None,
        type="button",
        key=f"tile:{tile}",
        aria_label=notation(tile),
        aria_pressed=held,
        disabled=not (held or spare),
        on_click=tap,
    )


def _card_name(card: str) -> str:
    if card == JOKER:
        return t("score_pad.joker")
    return t(f"fifty_one.rank.{card}") if has(f"fifty_one.rank.{card}") else card


def _card(key: str, card: str, label: str, tap: Callable[[], object], spare: bool = True) -> Child:
    joker = card == JOKER
    suit = h("svg", h("path", d=PATHS["star"] if joker else SPADE), viewBox="0 0 24 24")
    return h(
        "button.pad-card" + ".joker" * joker,
        h("b", card),
        suit,
        type="button",
        key=key,
        aria_label=label,
        disabled=not spare,
        on_click=tap,
    )
