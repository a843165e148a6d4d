"""The exact best melds of a hand, jokers included."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from .cards import DEALT, HIGH_ACE, JOKER, LOW_ACE, ORDER, RANK, RANKS, SUITS, card_at, without
from .melds import KONKANS, Meld, Melding

_LADDERS = {suit: [card_at(rank, suit) for rank in range(HIGH_ACE + 1)] for suit in SUITS}
_HAS_RUN = 32  # a bit above any number of cards


class Laydown(NamedTuple):
    value: int
    melds: tuple[Meld, ...]

    @property
    def cards(self) -> list[str]:
        return [card for meld in self.melds for card in meld.cards]

    @property
    def action(self) -> str:
        return "meld " + ", ".join(" ".join(meld.cards) for meld in self.melds)


NOTHING = Laydown(0, ())


def possible_melds(hand: Sequence[str], melding: Melding) -> list[Meld]:
    """Every meld that the hand holds, with its jokers in every place."""
    return [*_sets(hand), *(run for suit in SUITS for run in _runs(hand, suit, melding))]


def laydowns(
    hand: Sequence[str], melding: Melding, using: str | None = None, with_run: bool = False
) -> dict[int, Laydown]:
    """For each number of cards that can be laid, the way that is worth most.

    With `using`, only lay-downs that hold this card count; with `with_run`, those that hold a run.
    """
    melds = possible_melds(hand, melding)
    useful = {card for meld in melds for card in meld.cards}
    if using is not None and using not in useful:
        return {}
    # A hand is one number, with a lane of three bits for each card's count. Taking a meld that it
    # lacks borrows the lane's top bit. Melds are tried by their first card: `using`, jokers last.
    faces = sorted(useful, key=lambda card: (card != using, ORDER[card]))
    unit = {card: 1 << 3 * lane for lane, card in enumerate(faces)}
    guards = 4 * sum(unit.values())
    starting: list[list[tuple[int, int, Meld]]] = [[] for _ in faces]
    for meld in melds:
        needs = sum(unit[card] for card in meld.cards)
        starting[_first_lane(needs)].append((needs, melding.value(meld), meld))
    solved = {0: {0: NOTHING}}

    def solve(held: int, may_skip: bool = True) -> dict[int, Laydown]:
        if held in solved:
            return solved[held]
        lane = _first_lane(held)
        best = dict(solve(held - (1 << 3 * lane))) if may_skip else {}
        for needs, value, meld in starting[lane]:
            if (held + guards - needs) & guards == guards:
                run = _HAS_RUN if with_run and meld.suit else 0
                for laid, rest in solve(held - needs).items():
                    key = (laid + len(meld.cards)) | run
                    rival = best.get(key)
                    if rival is None or rival.value < value + rest.value:
                        best[key] = Laydown(value + rest.value, (meld, *rest.melds))
        solved[held] = best
        return best

    found = solve(sum(unit.get(card, 0) for card in hand), using is None)
    if with_run:
        return {key - _HAS_RUN: laydown for key, laydown in found.items() if key & _HAS_RUN}
    return found


def konkan_in(hand: Sequence[str], melding: Melding, using: str | None = None) -> Laydown | None:
    sizes = dict(KONKANS)
    for run in possible_melds(hand, melding):
        for kind in _sets(without(hand, run.cards)) if len(run.cards) in sizes else ():
            found = Laydown(melding.value(run) + melding.value(kind), (run, kind))
            if len(kind.cards) == sizes[len(run.cards)] and using in (None, *found.cards):
                return found
    return None


def legal_laydowns(
    hand: Sequence[str], melding: Melding, opened: bool, using: str | None = None
) -> list[Laydown]:
    """Those that leave a card to throw, and open if they must. The most cards come first."""
    found = laydowns(hand, melding, using, melding.needs_run and not opened)
    if melding.has_konkan and DEALT in found:
        found[DEALT] = konkan_in(hand, melding, using) or found[DEALT]
    return [
        laydown
        for laid, laydown in sorted(found.items(), reverse=True)
        if 0 < laid < len(hand) and (opened or melding.opens_with(laydown.melds))
    ]


def arrange(
    hand: Sequence[str], melding: Melding, opened: bool = False, using: str | None = None
) -> tuple[Laydown, list[str]]:
    """The hand's best melds, and its loose cards by suit.

    Best is the legal lay-down with the most cards; with none, the melds that are worth most.
    """
    legal = legal_laydowns(hand, melding, opened, using)
    best = legal[0] if legal else max(laydowns(hand, melding).values())
    return best, sorted(without(hand, best.cards), key=ORDER.__getitem__)


def _first_lane(counts: int) -> int:
    return ((counts & -counts).bit_length() - 1) // 3


def _sets(hand: Sequence[str]) -> Iterator[Meld]:
    by_rank: dict[int, list[str]] = {}
    for card in sorted(RANK.keys() & hand, key=ORDER.__getitem__):
        by_rank.setdefault(RANK[card], []).append(card)
    joker = [JOKER] if JOKER in hand else []
    for rank, cards in by_rank.items():
        for size in (3, 4):
            for group in combinations(cards + joker, size):
                yield Meld(group, (rank,) * size, "")


def _runs(hand: Sequence[str], suit: str, melding: Melding) -> Iterator[Meld]:
    ladder, jokers = _LADDERS[suit], hand.count(JOKER)
    for low in range(LOW_ACE, HIGH_ACE - 1):
        growing: list[tuple[str, ...]] = [()]
        for high in range(low, min(HIGH_ACE + 1, low + len(RANKS))):
            longer = [(*run, ladder[high]) for run in growing] if ladder[high] in hand else []
            if jokers:
                longer += [(*run, JOKER) for run in growing if run.count(JOKER) < jokers]
            if not longer:
                break
            growing = longer
            for run in growing if high - low >= 2 else ():
                if run.count(JOKER) <= melding.most_jokers(len(run)):
                    yield Meld(run, tuple(range(low, high + 1)), suit)
