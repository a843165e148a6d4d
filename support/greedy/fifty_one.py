"""The greedy player of 51."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from joodi.engines.core import View
from joodi.engines.fifty_one import is_hand, melding_in, owed_card
from joodi.engines.fifty_one.cards import COST, JOKER
from joodi.engines.fifty_one.solver import arrange, legal_laydowns


def greedy(view: View[Any], seed: str) -> str:
    """Lays all it can at once, takes the discard only to meld it, throws its highest loose card.

    It also wins jokers from the table, and never throws one.
    """
    assert view.seat is not None
    seen, melding = view.table, melding_in(view)
    hand, opened = seen["hand"], seen["opened"][view.seat]
    if seen["phase"] == "draw":
        return "take" if "take" in view.moves and _melds_discard(view, opened) else "draw"
    if swaps := _starting(view.moves, "swap"):
        return swaps[0]
    if seen["phase"] == "play" or (is_hand(view) and seen["phase"] == "opened"):
        ways = legal_laydowns(hand, melding, opened, owed_card(view))
        if ways:
            return ways[0].action
    if adds := _starting(view.moves, "add"):
        return min(adds, key=lambda add: JOKER in add)
    loose = arrange(hand, melding, opened)[1]
    throwable = [move[-2:] for move in _starting(view.moves, "discard")]
    return "discard " + max(throwable, key=lambda card: (card != JOKER, card in loose, COST[card]))


def _melds_discard(view: View[Any], opened: bool) -> bool:
    """Whether the discard fits the table, or makes the hand's melds larger, laid now or later."""
    seen, melding = view.table, melding_in(view)
    hand, card = seen["hand"], seen["discards"][-1]
    for meld in (melding.read(each["cards"]) for each in seen["melds"] if opened):
        if melding.additions(meld, card) or (card,) in melding.ransoms(meld):
            return True
    if opened:
        return bool(legal_laydowns([*hand, card], melding, opened, card))
    return arrange([*hand, card], melding)[0].value > arrange(hand, melding)[0].value


def _starting(moves: Sequence[str], verb: str) -> list[str]:
    return [move for move in moves if move.startswith(verb)]
