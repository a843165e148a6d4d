"""What is good about a hint's action."""

from __future__ import annotations

from ...bots.fifty_one import konkan
from ...engines.core import View
from ...engines.fifty_one import has_announced
from ...engines.fifty_one.cards import COST, JOKER, cost, without
from ...engines.fifty_one.notation import parse
from ...engines.fifty_one.state import Seen
from ..reviewing import effort
from ..verdict import Reason
from . import facts
from .search import Search


def explain(view: View[Seen], action: str) -> Reason | None:
    search, step = Search(view, effort()), parse(action)
    plan, melding = search.starting_with(action), search.reading.melding
    if plan.way:
        return Reason("wins_match" if action == "konkan" else "goes_out", {"line": plan.line})
    if action == "konkan":
        return Reason(
            "gambles", {"count": konkan.lacking(konkan.within_reach(view), search.reading)}
        )
    if has_announced(view):
        return _collecting(search, action)
    if step.verb == "swap":
        return Reason("wins_joker", {})
    if step.verb == "meld" and not search.start.opened:
        value = sum(melding.value(melding.read(group)) for group in step.groups)
        return Reason("opens", {"value": value})
    if step.verb in ("meld", "add"):
        return Reason("sheds", {"count": cost(step.cards)})
    return _thrown(search, step.cards[0]) if step.verb == "discard" else _drawn(search, action)


def _collecting(search: Search, action: str) -> Reason | None:
    state = search.start
    if action == "draw":
        return None
    hand = (
        konkan.within_reach(search.view) if action == "take" else without(state.hand, [action[-2:]])
    )
    return Reason("collects", {"count": konkan.lacking(hand, search.reading)})


def _drawn(search: Search, action: str) -> Reason | None:
    state, melding = search.start, search.reading.melding
    if not state.discards:
        return None
    card = state.discards[-1]
    meld = facts.meld_with(card, [*state.hand, card], melding)
    fitted = facts.meld_taking(card, state.melds, melding)
    if action == "draw":
        return None if meld or fitted else Reason("no_use", {"card": card})
    if meld:
        return Reason("melds", {"card": card, "meld": meld})
    return Reason("fits", {"card": card, "meld": fitted}) if fitted else None


def _thrown(search: Search, card: str) -> Reason | None:
    state, reading = search.start, search.reading
    hand, seat = state.hand, facts.nearly_out(reading)
    if card == JOKER:
        return None
    if seat is not None and state.opened and COST[card] == max(COST[each] for each in hand):
        return Reason("lightens", {"seat": seat, "count": reading.seen["held"][seat]})
    if facts.meld_with(card, hand, reading.melding):
        return None
    if hand.count(card) > 1:
        return Reason("twin", {"card": card})
    if pair := facts.best_pair(card, hand, reading):
        return None if pair.outs else Reason("dead_pair", {"card": card, "other": pair.other})
    return Reason("loner", {"card": card})
