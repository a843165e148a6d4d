"""Three turns: open with exactly 51; take, lay and add; win a joker and go out."""

from __future__ import annotations

import json
from collections.abc import Collection

from ...engines.fifty_one.notation import parse
from ..script import Script, Step

DEAL = {
    "hands": [
        "KS KH 6D 7D 8D 4H 4C AD 9C TC QC 2S 7H 3D",
        "AS AH AC 8S JK TS 4S 5H 2C 6S JD QD 3H 9H",
    ],
    "stock": "KC 6C 2D 9S",
}
KINGS, RUN = ("KS", "KH", "KC"), ("6D", "7D", "8D")
ACES, WITH_JOKER = "meld:2", "meld:3"  # the opponent's
LAY = ("arrange", "lay")


def _cards(cards: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"card:{card}" for card in cards)


def _kings_together(spots: Collection[str]) -> bool:
    groups = (key.removeprefix("group:").split("-") for key in spots if key.startswith("group:"))
    return any(set(cards) == set(KINGS) for cards in groups)


def _same(played: str, wanted: str) -> bool:
    """Melds may be laid in any order, each with its cards in any order."""

    def melds(action: str) -> list[list[str]]:
        return sorted(map(sorted, parse(action).groups))

    laying = played.startswith("meld") and wanted.startswith("meld")
    return melds(played) == melds(wanted) if laying else played == wanted


STEPS = (
    Step("aim", json.dumps(DEAL)),
    Step("run", show=_cards(RUN)),
    Step("draw", do=("draw",), touch=("stock",)),
    Step("set", until=_kings_together, touch=("arrange",), show=_cards(KINGS)),
    Step("worth", show=_cards(KINGS + RUN)),
    Step("open", do=("meld KS KH KC, 6D 7D 8D",), touch=LAY),
    Step("discard", do=("discard 2S",), touch=("card:2S", "pile")),
    Step(
        "take",
        first=("draw", "meld AS AH AC, 8S JK TS", "discard 4S"),
        do=("take",),
        touch=("pile",),
        show=_cards(("4H", "4C")),
    ),
    Step("lay", do=("meld 4S 4H 4C",), touch=LAY),
    Step("add", do=("add 2 AD",), touch=("card:AD", ACES)),
    Step("discard_again", do=("discard 7H",), touch=("card:7H", "pile")),
    Step("draw_again", first=("draw", "discard JD"), do=("draw",), touch=("stock",)),
    Step("joker", show=(WITH_JOKER,)),
    Step("swap", do=("swap 3 9S",), touch=("card:9S", WITH_JOKER)),
    Step("use_joker", do=("meld 9C TC JK QC",), touch=LAY),
    Step("go_out", do=("discard 3D",), touch=("card:3D", "pile")),
)
PLUGIN = Script({"rounds": 1}, STEPS, same=_same)
