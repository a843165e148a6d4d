"""Levels 1 to 5."""

from __future__ import annotations

from typing import NamedTuple

from ...engines.core import View
from ...engines.fifty_one import has_announced, is_hand
from ...engines.fifty_one.cards import FACES, JOKER
from ...engines.fifty_one.state import DRAW, OPENED, PLAY, THROW, Seen
from ..effort import Effort, Scored
from . import konkan
from .reading import Reading
from .turn import Skill, Turn


class Budget(NamedTuple):
    draws: int  # of the 53 different cards, how many it thinks of getting
    lays: int
    wary: bool = False
    blur: float = 0  # the most points by which it misjudges a discard
    dozes: float = 0  # how often it draws without a look at the discard


BUDGETS = {
    1: Budget(0, 1, blur=6, dozes=0.6),
    2: Budget(0, 1, blur=3, dozes=0.2),
    3: Budget(12, 1),
    4: Budget(30, 1),
    5: Budget(len(FACES), 5, wary=True),
}
DRAWS_WORTH = 0.6  # turns: what a card from the stock gains, on average
# The challenges' solutions rest on the bot's replies in these variants, flaws included.
FROZEN = ("standard", "hand")


def score(view: View[Seen], effort: Effort) -> list[Scored]:
    seen, budget, chance = view.table, BUDGETS[effort.level], effort.chance
    swaps = [move for move in view.moves if move.startswith("swap")]
    # A swap with the last card would touch an older meld, and so spoil a hand.
    has_hand = seen["phase"] == OPENED and len(seen["hand"]) == 1
    if swaps and (not has_hand or view.options["variant"] in FROZEN):
        return [Scored(swaps[0], 0.0)]
    if konkan.should_announce(view):
        return [Scored("konkan", 0.0)]
    if seen["phase"] == DRAW and ("take" not in view.moves or chance.fraction() < budget.dozes):
        return [Scored("draw", 0.0)]
    worths = konkan.collecting(view) if has_announced(view) else _worths(view, budget, effort)
    scored = [
        Scored(action, worth + budget.blur * chance.fraction()) for action, worth in worths.items()
    ]
    return sorted(scored, key=lambda each: -each.value)


def _worths(view: View[Seen], budget: Budget, effort: Effort) -> dict[str, float]:
    assert view.seat is not None
    seen, chance, strict = view.table, effort.chance, is_hand(view)
    draws = set(FACES if budget.draws == len(FACES) else chance.shuffled(FACES)[: budget.draws])
    fears_adding = view.options["variant"] in FROZEN  # groundless in Hand
    skill = Skill(draws, budget.lays, budget.wary, fears_adding)
    turn = Turn(Reading(view), seen["opened"][view.seat], skill, effort)
    if seen["phase"] == DRAW:
        return _draw_or_take(turn, seen, strict)
    may_lay = seen["phase"] != THROW if strict else seen["phase"] == PLAY
    return turn.plans(seen["hand"], seen["taken"], strict and bool(seen["taken"]), may_lay)


def _draw_or_take(turn: Turn, seen: Seen, owed: bool) -> dict[str, float]:
    card, hand = seen["discards"][-1], seen["hand"]
    drawing = turn.standing_pat(hand) + DRAWS_WORTH * turn.haste
    wins_joker = turn.opened and not owed and card in turn.reading.freeing(turn.reading.table)
    plans = turn.plans([*hand, JOKER if wins_joker else card], card, owed, True)
    return {"draw": drawing, "take": max(plans.values(), default=drawing)}
