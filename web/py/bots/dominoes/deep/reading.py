"""Deals of the unseen tiles, favouring those in which the others' choices make sense."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from math import fsum

from ....engines.core import Chance, View
from ....engines.dominoes.state import Seen
from ..guess import deals, places
from .history import Choice
from .net import MERIT_UNIT, Net

# A seat either plays with care, much as the net would, or lays any tile that fits.
CAREFUL_PARTNER, CAREFUL_RIVAL = 0.9, 0.5  # the chance of care, before any choice is seen
# A careful seat is a fifth as likely to make a lay whose merit is this far below the best.
PARTNERS_SLACK, RIVALS_SLACK = 0.06 * MERIT_UNIT, 0.12 * MERIT_UNIT
SURE, WHIM = 1000, 20  # the odds of the best lay, and what every lay has besides
FIRST_DEALS = 48  # that show how likely a usual deal is
THINNING = 2.5  # deals weighed for each one kept

Deal = tuple[list[int], list[int]]  # the hands and the bank


class Reader:
    """How well a hand explains one seat's choices."""

    def __init__(self, net: Net, choices: Sequence[Choice], partner: bool) -> None:
        self._net, self._choices = net, choices
        self._care = CAREFUL_PARTNER if partner else CAREFUL_RIVAL
        self._slack = PARTNERS_SLACK if partner else RIVALS_SLACK
        self._known: dict[int, float] = {}

    def likelihood(self, hand: int) -> float:
        if hand not in self._known:
            careful, careless = self._care, 1 - self._care
            for faced, lay, gone in self._choices:
                lays = faced.lays(hand | gone)
                if len(lays) > 1:
                    odds = self._odds(self._net.merits(faced, hand | gone, lays))
                    careful *= odds[lays.index(lay)] / sum(odds)
                    careless /= len(lays)
            self._known[hand] = careful + careless
        return self._known[hand]

    def _odds(self, merits: list[int]) -> list[int]:
        """Much like a softmax, with no `exp`: that may differ between Pythons."""
        best, odds = max(merits), []
        for merit in merits:
            gap = (best - merit) / self._slack
            odds.append(WHIM + int(SURE / (1 + gap * (1.5 + gap * (1.5 + gap)))))
        return odds


def likely_deals(
    view: View[Seen], net: Net, choices: Sequence[Sequence[Choice]], chance: Chance
) -> Iterator[tuple[int, Deal]]:
    """Endless deals, each with how many times it counts."""
    assert view.seat is not None
    teams = view.table["teams"]
    readers = [
        (seat, Reader(net, made, teams[seat] == teams[view.seat]))
        for seat, made in enumerate(choices)
        if made and seat != view.seat
    ]

    def weighed(deal: Deal) -> tuple[float, Deal]:
        weight = 1.0
        for seat, reader in readers:
            weight *= reader.likelihood(deal[0][seat])
        return weight, deal

    possible = map(weighed, deals(view, places(view, read_choices=False), chance))
    first = list(islice(possible, FIRST_DEALS))
    share = THINNING * fsum(weight for weight, _ in first) / FIRST_DEALS
    credit = share / 2
    for weight, deal in chain(first, possible):
        credit += weight
        if times := int(credit / share):
            credit -= times * share
            yield times, deal
