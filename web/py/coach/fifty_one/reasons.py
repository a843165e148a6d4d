"""Why a step was worse than the best. The first kind that holds is given."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

from ...bots.fifty_one import konkan
from ...engines.fifty_one import has_announced, is_hand
from ...engines.fifty_one.cards import COST, JOKER, cost, without
from ...engines.fifty_one.notation import parse
from ...engines.fifty_one.state import DRAW
from ..verdict import Reason
from . import facts
from .search import Plan, Search

LIGHTER = 3  # points: a smaller difference between two discards is not worth naming


class Error:
    """The best plan, beside the best that the step played still allows."""

    def __init__(self, search: Search, played: Plan, best: Plan) -> None:
        self.view, self.reading, self.state = search.view, search.reading, search.start
        self.melding, self.played, self.best = search.reading.melding, played, best
        self.step = parse(played.actions[0])
        self.thrown = self.step.cards[0] if self.step.verb == "discard" else ""
        self.on_offer = "".join(self.state.discards[-1:]) if self.state.phase == DRAW else ""
        self.passed_up = self.step.verb == "draw" and best.actions[0] == "take"

    def reason(self, code: str, **found: object) -> Reason:
        return Reason(code, dict(found))

    def missed(self, code: str, **found: object) -> Reason:
        return Reason(code, {**found, "line": self.best.line})


def _steps(plan: Plan, verb: str) -> list[str]:
    return [action for action in plan.actions if action.startswith(verb)]


def _laid(plan: Plan) -> Counter[str]:
    actions = (*_steps(plan, "meld"), *_steps(plan, "add"))
    return Counter(card for action in actions for card in parse(action).cards)


def _going_out(it: Error) -> Reason | None:
    if it.best.actions[0] == "konkan":
        return it.missed("announcement_missed")
    return it.missed(f"{it.best.way}_missed") if it.best.way not in ("", it.played.way) else None


def _joker_thrown(it: Error) -> Reason | None:
    return it.reason("joker_thrown") if it.thrown == JOKER != it.best.thrown else None


def _konkan_card(it: Error) -> Reason | None:
    hand, card = it.state.hand, it.thrown or it.on_offer
    if not (it.thrown or it.passed_up):
        return None
    held, gone = (hand, without(hand, [card])) if it.thrown else ((*hand, card), hand)
    if konkan.lacking(held, it.reading) >= konkan.lacking(gone, it.reading):
        return None
    return it.reason("konkan_card", card=card)


def _opening(it: Error) -> Reason | None:
    if it.played.last.opened or not it.best.last.opened:
        return None
    groups = parse(_steps(it.best, "meld")[0]).groups
    value = sum(it.melding.value(it.melding.read(group)) for group in groups)
    if it.passed_up:
        return it.missed("take_opens", card=it.on_offer, value=value)
    return it.missed("opening_missed", value=value)


def _joker_missed(it: Error) -> Reason | None:
    made = _steps(it.played, "swap")
    swaps = [swap for swap in _steps(it.best, "swap") if swap not in made]
    if len(_steps(it.best, "swap")) <= len(made):
        return None
    return it.missed("joker_missed", cards=list(parse(swaps[0]).cards))


def _take_missed(it: Error) -> Reason | None:
    if not it.passed_up:
        return None
    card = it.on_offer
    if card == JOKER:
        return it.missed("joker_left")
    if meld := facts.meld_needing(card, [*it.state.hand, card], it.melding):
        return it.missed("take_melds", card=card, meld=meld)
    may_add = it.state.opened and not is_hand(it.view)
    if may_add and (meld := facts.meld_taking(card, it.state.melds, it.melding)):
        return it.missed("take_fits", card=card, meld=meld)
    return None


def _idle_take(it: Error) -> Reason | None:
    card = it.on_offer
    if it.step.verb != "take" or facts.meld_with(card, [*it.state.hand, card], it.melding):
        return None
    fits = facts.meld_taking(card, it.state.melds, it.melding)
    return None if fits else it.reason("idle_take", card=card)


def _fed_meld(it: Error) -> Reason | None:
    """With cards that the next seat was seen to pick up, and has not played since."""
    seat = it.reading.others[0]

    def fed(card: str) -> list[str]:
        return facts.meld_with(card, [*it.reading.kept[seat], card], it.melding)

    if it.thrown and (meld := fed(it.thrown)) and not fed(it.best.thrown):
        return it.reason("fed_meld", seat=seat, card=it.thrown, meld=meld)
    return None


def _fed_table(it: Error) -> Reason | None:
    """In Hand a discard cannot be taken just to add it."""
    seat = it.reading.others[0]
    if not it.thrown or is_hand(it.view) or not it.view.table["opened"][seat]:
        return None
    meld = facts.meld_taking(it.thrown, it.state.melds, it.melding)
    if not meld or facts.meld_taking(it.best.thrown, it.best.last.melds, it.melding):
        return None
    return it.reason("fed_table", seat=seat, card=it.thrown, meld=meld)


def _lay_missed(it: Error) -> Reason | None:
    best, played = _laid(it.best), _laid(it.played)
    if it.on_offer or cost(best.elements()) <= cost(played.elements()):
        return None
    return it.missed("lay_missed", cards=sorted((best - played).elements()))


def _joker_spent(it: Error) -> Reason | None:
    spent = JOKER in it.step.cards and JOKER in without(it.best.last.hand, [it.best.thrown])
    return it.reason("joker_spent") if spent and JOKER not in it.played.last.hand else None


def _meld_broken(it: Error) -> Reason | None:
    meld = it.thrown and facts.meld_needing(it.thrown, it.state.hand, it.melding)
    if not meld or facts.meld_needing(it.best.thrown, it.best.last.hand, it.melding):
        return None
    return it.reason("meld_broken", card=it.thrown, meld=meld)


def _high_card(it: Error) -> Reason | None:
    seat, high = facts.nearly_out(it.reading), it.best.thrown
    counted = it.state.opened or not is_hand(it.view)
    if seat is None or not (it.thrown and counted) or COST[high] - COST[it.thrown] < LIGHTER:
        return None
    held = it.view.table["held"][seat]
    return it.reason("high_card", seat=seat, count=held, card=high, cost=COST[high])


def _pair_broken(it: Error) -> Reason | None:
    def outs(card: str, hand: Sequence[str]) -> facts.Pair | None:
        return facts.best_pair(card, hand, it.reading) if hand.count(card) == 1 else None

    pair, rival = outs(it.thrown, it.state.hand), outs(it.best.thrown, it.best.last.hand)
    if not pair or not pair.outs or it.thrown == it.best.thrown:
        return None
    # Before the opening, a pair is worth as much more as its cards count.
    ours, theirs = (1, 1) if it.state.opened else (COST[it.thrown], COST[it.best.thrown])
    if rival and rival.outs * theirs >= pair.outs * ours:
        return None
    return it.reason("pair_broken", card=it.thrown, other=pair.other, count=pair.outs)


def _near_fit(it: Error) -> Reason | None:
    table = it.state.melds if it.thrown and it.state.opened else ()
    near = facts.link_to_table(it.thrown, table, it.reading)
    if near is None or facts.link_to_table(it.best.thrown, table, it.reading):
        return None
    return it.reason("near_fit", card=it.thrown, link=near[0], meld=list(near[1].cards))


Kind = Callable[[Error], Reason | None]
ANNOUNCED: tuple[Kind, ...] = (_going_out, _joker_thrown, _konkan_card)
USUAL: tuple[Kind, ...] = (
    *(_going_out, _joker_thrown, _opening, _joker_missed, _take_missed, _idle_take, _fed_meld),
    *(_fed_table, _lay_missed, _joker_spent, _meld_broken, _high_card, _pair_broken, _near_fit),
)


def reason_for(search: Search, played: Plan, best: Plan) -> Reason | None:
    error, kinds = Error(search, played, best), ANNOUNCED if has_announced(search.view) else USUAL
    return next(filter(None, (kind(error) for kind in kinds)), None)
