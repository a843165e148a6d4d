"""Guesses at where the unseen cards lie."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ....engines.core import Chance
from .cards import COST, WILD, Cards, adding, count, listed, size, thirds, without
from .scene import Seat, Sight

CHOICES = 3  # an opened seat has kept the best of at most this many more cards than it holds


class Deal(NamedTuple):
    hands: list[Cards]  # of the other seats
    draws: list[int]  # the stock's card for each of them, then for our seat


def deals(sight: Sight, fits: int, chance: Chance) -> Iterator[Deal]:
    """Without end, unless the stock is running out. `fits` is what an opened seat would have laid.

    Each unseen card has its turn as our next draw, which takes much of the luck out of a mean.
    """
    in_stock = size(sight.unseen) - sum(seat.held - size(seat.known) for seat in sight.others)
    while in_stock >= sight.rules.seats:
        unseen = chance.shuffled(listed(sight.unseen))
        for at, ours in enumerate(unseen):
            pool = chance.shuffled(unseen[:at] + unseen[at + 1 :])
            draws = [pool.pop() for _ in sight.others]
            yield Deal([_hand(seat, pool, fits) for seat in sight.others], [*draws, ours])


def _hand(seat: Seat, pool: list[int], fits: int) -> Cards:
    """Takes its cards out of `pool`."""
    hand, unknown = seat.known, seat.held - size(seat.known)
    chosen = _kept(seat, unknown, pool, fits) if seat.opened else []
    for face in chosen:
        pool.remove(face)
    for face in chosen + [pool.pop() for _ in range(unknown - len(chosen))]:
        hand = adding(hand, 1 << face)
    return hand


def _kept(seat: Seat, unknown: int, pool: list[int], fits: int) -> list[int]:
    """Cards that it could not lay, with a liking for pairs and for low ones."""
    hand, laid = seat.known, fits | WILD
    wanted, chosen = unknown + min(unknown, seat.open_for + 1, CHOICES), list[int]()
    for face in pool:
        if len(chosen) < wanted and not (laid >> face & 1 or thirds(face, hand[0]) & hand[0]):
            chosen.append(face)
            hand = adding(hand, 1 << face)
    while len(chosen) > unknown:
        worst = max(chosen, key=lambda face: COST[face] - 4 * count(thirds(face, hand[0])))
        chosen.remove(worst)
        hand = without(hand, 1 << worst)
    return chosen
