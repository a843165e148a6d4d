"""What one step of a turn lost."""

from __future__ import annotations

from collections.abc import Sequence

from ...bots.effort import Effort
from ...bots.fifty_one import konkan
from ...engines.core import IllegalAction, View
from ...engines.fifty_one import is_hand, melding_in, owed_card, teams_in
from ...engines.fifty_one.cards import COST, DEALT
from ...engines.fifty_one.hand import UNOPENED
from ...engines.fifty_one.notation import parse
from ...engines.fifty_one.solver import legal_laydowns, possible_melds
from ...engines.fifty_one.state import DRAW, OPENED, PLAY, Seen
from ..plugin import Judgement
from ..reviewing import effort as usual_effort
from ..verdict import Reason, figures, mark_for
from .reasons import reason_for
from .search import TYPICAL, Search

LIMITS = (3.5, 7.0, 15.0)
AS_GOOD = 1.5  # a step that loses no more solves a puzzle
PER_LACKING = 4.0  # points lost by a rash announcement, for each card that the konkan lacks
AT_RISK = 0.5  # the share of what a seat would be charged now that counts against it
EVEN_BY = 40  # points of a lead that are half an advantage in the last round


def judge(view: View[Seen], played: str, effort: Effort) -> Judgement | None:
    return weigh(Search(view, effort), played) if _has_choice(view) else None


def weigh(search: Search, played: str) -> Judgement:
    view, best = search.view, search.best()
    if played == "konkan" and not konkan.is_at_hand(view):
        return _gamble(search, best.actions[0])
    plan = search.starting_with(played)
    loss = round(best.worth - plan.worth, 2)
    if (
        loss <= 0
        or played == best.actions[0]
        or (plan.outcome == best.outcome and not _starts(view))
    ):
        return Judgement(played, 0, "", None, _advantage(view, played, 0))
    mark, reason = mark_for(loss, LIMITS), None
    if mark:
        reason = reason_for(search, plan, best) or figures(best.worth, plan.worth)
    return Judgement(best.actions[0], loss, mark, reason, _advantage(view, played, loss))


def solves(view: View[Seen], played: str, answers: Sequence[str]) -> bool:
    """A turn's steps may come in any order, and a meld's cards too."""
    try:
        return played in answers or weigh(Search(view, usual_effort()), played).loss <= AS_GOOD
    except IllegalAction:
        return False


def _starts(view: View[Seen]) -> bool:
    return view.table["phase"] == DRAW


def _has_choice(view: View[Seen]) -> bool:
    assert view.seat is not None
    seen, melding, choices = view.table, melding_in(view), len(view.moves)
    may_lay = seen["phase"] == PLAY or (seen["phase"] == OPENED and is_hand(view))
    if choices < 2 and may_lay:
        hand, opened = seen["hand"], seen["opened"][view.seat]
        if legal_laydowns(hand, melding, opened, owed_card(view)):
            choices += len(possible_melds(hand, melding))
    return choices > 1


def _gamble(search: Search, otherwise: str) -> Judgement:
    """An announcement is fair where the points can hardly win the match."""
    view = search.view
    behind = view.scores[search.start.turn] - min(view.scores)
    if konkan.should_announce(view) or behind > konkan.HOPES[-1][0]:
        return Judgement("konkan", 0, "", None, _advantage(view, "konkan", 0))
    lacking = konkan.lacking(konkan.within_reach(view), search.reading)
    loss, reason = PER_LACKING * lacking, Reason("konkan_far", {"count": lacking})
    return Judgement(
        otherwise, loss, mark_for(loss, LIMITS), reason, _advantage(view, "konkan", loss)
    )


def _advantage(view: View[Seen], played: str, loss: float) -> float:
    """From the totals, and from how many cards each seat still holds."""
    assert view.seat is not None
    seen, teams, step = view.table, teams_in(view), parse(played)
    held, opened = list(seen["held"]), list(seen["opened"])
    held[view.seat] -= len(step.cards)
    opened[view.seat] |= step.verb == "meld"
    unopened = UNOPENED if is_hand(view) else DEALT * COST[TYPICAL]
    standing = dict(zip(teams, view.scores))
    for seat, team in enumerate(teams):
        standing[team] += AT_RISK * (COST[TYPICAL] * held[seat] if opened[seat] else unopened)
    own = standing.pop(teams[view.seat])
    lead = min(standing.values()) - own - loss
    to_come = max(0, view.options["rounds"] - seen["round"])
    return float(round(lead / (abs(lead) + EVEN_BY * (1 + to_come / 2)), 3))
