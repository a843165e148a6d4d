"""Small positions for tests, padded with bystander melds so that the cards add up."""

import json
from collections import Counter

import pytest

from joodi import IllegalAction, Match
from joodi.engines.fifty_one.cards import PACK, RANKS, SUITS


def table(
    hand, melds=(), opened=True, other=None, variant="standard", rounds=1, options=None, **fields
):
    """Seat 0 holds `hand` and has drawn, unless `phase` is "draw". `melds` are seat 1's.

    Short hands get further melds after those; an unopened hand is filled up with loose cards.
    In partnership Hand, seats 2 and 3 have not opened.
    """
    phase = fields.setdefault("phase", "play")
    named = [hand, other or "", *melds, fields.get("stock", ""), fields.get("discards", "")]
    free = Counter(PACK) - Counter(" ".join(named).split())
    laid = [[1, meld] for meld in melds]
    size = 14 + (phase != "draw")

    def loose(count):
        cards = [card for card in free.elements() if card != "JK"][::-5][:count]
        free.subtract(cards)
        return cards

    def pad(owner, count):
        while count:
            length = count if count < 6 else 3
            spans = [RANKS[low : low + length] for low in range(14 - length)]
            runs = ([rank + suit for rank in span] for suit in SUITS for span in spans)
            run = next(cards for cards in runs if all(free[card] for card in cards))
            free.subtract(run)
            laid.append([owner, " ".join(run)])
            count -= length

    mine = hand.split()
    on_table = len(" ".join(melds).split())
    if opened:
        pad(0, size - len(mine))
    else:
        mine += loose(size - len(mine))
    theirs = other.split() if other else loose(14 - on_table)
    pad(1, 14 - on_table - len(theirs))
    hands = [mine, theirs]
    if variant == "hand_partners":
        hands += [loose(7) + loose(7), loose(7) + loose(7)]
    position = {"hands": list(map(" ".join, hands)), "melds": laid, **fields}
    options = {"variant": variant, "rounds": rounds, **(options or {})}
    return Match.new("fifty_one", len(hands), "table", options, json.dumps(position))


def play(match, *actions):
    for action in actions:
        match.play(action)


def seen(match):
    return match.view(0).table


def refusal(match, action):
    with pytest.raises(IllegalAction) as caught:
        match.play(action)
    return caught.value.reason, caught.value.facts


def throw_what_is_drawn(match, turns):
    for _ in range(turns):
        if match.state.phase == "draw":
            match.play("draw")
        match.play(f"discard {match.state.hand[-1]}")
