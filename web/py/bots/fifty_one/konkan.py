"""When to announce a konkan, and how to collect one afterwards."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from ...engines.core import View
from ...engines.fifty_one.cards import HIGH_ACE, JOKER, LOW_ACE, SUITS, card_at, without
from ...engines.fifty_one.hand import GOING_OUT, UNOPENED
from ...engines.fifty_one.konkan import ANNOUNCED, KONKAN_PAID, KONKAN_WON
from ...engines.fifty_one.melds import KONKANS
from ...engines.fifty_one.solver import konkan_in
from ...engines.fifty_one.state import DRAW, Seen
from .reading import Reading
from .turn import JOKER_THROWN, OUT

WAIT = (4.0, 1.5, 1.0)  # for a card, by the copies of it that are unseen
PER_WAIT = 6.0  # points
DRAWS_WORTH = 0.2  # of a wait: what a card from the stock gains, on average
SLACK = 2  # a run that lacks more than this beyond the nearest one is not looked at
# So far behind that going out, and then that even a hand, would not catch up: the most cards that
# a konkan may lack for it to be the better hope.
HOPES = ((UNOPENED - GOING_OUT, 2), (KONKAN_PAID - KONKAN_WON, 5))


class Target(NamedTuple):
    """A konkan that the hand might become."""

    wait: float
    lacking: int
    held: tuple[str, ...]  # the natural cards of it that are in the hand


def targets(hand: Sequence[str], unseen: Mapping[str, int]) -> list[Target]:
    """The nearest first."""
    runs = [
        ([card_at(rank, suit) for rank in range(low, low + length)], size)
        for length, size in KONKANS
        for suit in SUITS
        for low in range(LOW_ACE, HIGH_ACE + 2 - length)
    ]
    gaps = [sum(card not in hand for card in run) for run, _ in runs]
    near = (each for each, gap in zip(runs, gaps) if gap <= min(gaps) + SLACK)
    return sorted(target for run, size in near for target in _with_sets(hand, run, size, unseen))


def _with_sets(
    hand: Sequence[str], run: Sequence[str], size: int, unseen: Mapping[str, int]
) -> Iterator[Target]:
    in_run = [card for card in run if card in hand]
    rest, jokers = without(hand, in_run), hand.count(JOKER)
    for_run = sorted(WAIT[unseen[card]] for card in run if card not in hand)
    for rank in sorted({card[0] for card in rest if card and card != JOKER}):
        whole = [rank + suit for suit in SUITS]
        in_set = [card for card in whole if card in rest][:size]
        for_set = sorted(WAIT[unseen[card]] for card in whole if card not in rest)
        for_set = for_set[: size - len(in_set)]
        # Each meld may have one joker, for its scarcest card.
        scarcest = sorted(for_run[-1:] + for_set[-1:], reverse=True)[jokers:]
        waits = for_run[:-1] + for_set[:-1] + scarcest
        # A whole run can spare the set a card, and take the second joker in its place.
        if jokers > 1 and not for_run and any(it in run and it not in rest for it in whole):
            waits = waits[:-1]
        yield Target(sum(waits), len(waits), (*in_run, *in_set))  # halves, which add up exactly


def lacking(hand: Sequence[str], reading: Reading) -> int:
    """The fewest cards that must still come for a konkan."""
    return min(target.lacking for target in targets(hand, reading.unseen))


def within_reach(view: View[Seen]) -> list[str]:
    """The hand, and the discard that it could take."""
    return [*view.table["hand"], *view.table["discards"][-1:]]


def is_at_hand(view: View[Seen]) -> bool:
    return konkan_in(within_reach(view), ANNOUNCED) is not None


def should_announce(view: View[Seen]) -> bool:
    if "konkan" not in view.moves or view.seat is None:
        return False
    if is_at_hand(view):
        return True
    behind = view.scores[view.seat] - min(view.scores)
    allowed = [most for gap, most in HOPES if behind > gap]
    return bool(allowed) and lacking(within_reach(view), Reading(view)) <= allowed[-1]


def throws(hand: Sequence[str], reading: Reading) -> dict[str, float]:
    """The worth of throwing each card."""
    found, worths = targets(hand, reading.unseen), {}
    for card in dict.fromkeys(hand):
        copies, again = hand.count(card), WAIT[reading.unseen.get(card, 0)]
        waits = (it.wait + again * (it.held.count(card) >= copies) for it in found)
        worths[card] = -PER_WAIT * min(waits) - JOKER_THROWN * (card == JOKER)
    return worths


def collecting(view: View[Seen]) -> dict[str, float]:
    """The worth of each action of a seat that has announced."""
    reading, hand = Reading(view), view.table["hand"]
    if view.table["phase"] == DRAW:
        if "take" not in view.moves:
            return {"draw": 0.0}
        taking = targets([*hand, view.table["discards"][-1]], reading.unseen)[0].wait
        drawing = targets(hand, reading.unseen)[0].wait - DRAWS_WORTH
        return {"draw": -PER_WAIT * drawing, "take": -PER_WAIT * taking}
    if len(hand) == 1:
        return {f"discard {hand[0]}": OUT}
    if made := konkan_in(hand, ANNOUNCED):
        return {made.action: OUT}
    worths = {f"discard {card}": worth for card, worth in throws(hand, reading).items()}
    return {action: worth for action, worth in worths.items() if action in view.moves}
