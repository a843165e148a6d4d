"""The deeper look: the same search and judge, on level 6's worths."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress

from ...bots.effort import Effort
from ...bots.fifty_one.deep.cards import cards_named
from ...bots.fifty_one.deep.net import Valuer, net_for
from ...bots.fifty_one.deep.playing_on import PlayingOn
from ...bots.fifty_one.deep.scene import read
from ...bots.fifty_one.deep.table import Spot, meld_of
from ...bots.fifty_one.deep.turn import Ending, Turn, worth_of
from ...bots.fifty_one.turn import JOKER_THROWN
from ...engines.core import IllegalAction, View
from ...engines.fifty_one import has_announced
from ...engines.fifty_one.cards import JOKER, ORDER
from ...engines.fifty_one.state import DRAW, Seen, State
from ..plugin import DeeperLook, Judgement
from .judge import judge, weigh
from .search import BLANK, Plan, Search

RIVALS = 2  # plans that are played on, beside the one that was played
WORK = 6000  # positions that the nets value in that


class DeepSearch(Search):
    """For a turn that cannot go out. Its worths are the round's margin, in points."""

    def __init__(self, view: View[Seen], effort: Effort, played: str) -> None:
        super().__init__(view, effort)
        scene, self._first = read(view)
        valuer = Valuer(net_for(scene.rules.strict))
        self._on = PlayingOn(scene, self._first, valuer, effort)
        self._net = Turn(valuer, self._on.sight)
        own = super().starting_with(played)
        others = [plan for plan in self._options(self.start) if plan.actions[0] != played]
        self._rivals = self._played_on(own, sorted(others, key=lambda plan: -plan.worth))

    def best(self) -> Plan:
        return max(self._rivals, key=lambda plan: plan.worth)

    def starting_with(self, action: str) -> Plan:
        return next(plan for plan in self._rivals if plan.actions[0] == action)

    def _played_on(self, own: Plan, others: Sequence[Plan]) -> list[Plan]:
        if self.start.phase == DRAW:
            drawing = self._on.drawing()
            plans = (own, *others)
            return [it._replace(worth=drawing) if it.actions[0] == "draw" else it for it in plans]
        distinct = {repr(own.outcome): own}
        for plan in others:
            distinct.setdefault(repr(plan.outcome), plan)
        rivals = list(distinct.values())[: 1 + RIVALS]
        if len(rivals) == 1:
            return rivals
        endings = [Ending(it.worth, self._spot(it.last), ORDER[it.thrown]) for it in rivals]
        worths = self._on.worths(endings, WORK)
        return [plan._replace(worth=worth) for plan, worth in zip(rivals, worths)]

    def _starts(self, state: State) -> list[Plan]:
        moves = [move for move in self.rules.moves(state) if move != "konkan"]
        return [self._continued(state, move) for move in moves]

    def _ends(self, state: State) -> list[Plan]:
        """The net knows what waiting to open costs."""
        return [*self._laying(state), *self._own_ways(state), *self._throwing(state).values()]

    def _own_ways(self, state: State) -> Iterator[Plan]:
        """Level 6's best way of laying, which the ordinary search may lack."""
        if BLANK in state.hand:
            return
        endings = self._net.endings(
            self._spot(state), 1 << ORDER[state.taken] if state.taken else 0
        )
        best = max(
            (it for it in endings if it.last.actions and not it.way), key=worth_of, default=None
        )
        if best is None:
            return
        with suppress(IllegalAction):
            actions = []
            for action in best.last.actions:
                unlisted = action.startswith("add") and action not in self.rules.moves(state)
                actions.append(
                    action.removesuffix(" low").removesuffix(" high") if unlisted else action
                )
                state = self._played(state, actions[-1])
            yield max(self._throwing(state).values(), key=lambda plan: plan.worth).after(*actions)

    def _thrown(self, state: State, cards: Sequence[str]) -> dict[str, Plan]:
        outlook, plans = self._net.outlook(self._spot(state)), {}
        for card in cards:
            worth = self._net.valuer(outlook.throwing(ORDER[card]) if card else outlook.drawing())
            # The net never learnt what a joker is worth to the next seat.
            worth -= JOKER_THROWN * (card == JOKER)
            plans[card] = Plan(worth, (f"discard {card}",), state, card)
        return plans

    def _spot(self, state: State) -> Spot:
        first, melds = self._first, tuple(map(meld_of, state.melds))
        changed = (1 << at for at, meld in enumerate(melds) if first.melds[at : at + 1] != (meld,))
        hand, needed = (
            cards_named(filter(None, state.hand)),
            max(first.needed, state.last_opening + 1),
        )
        return Spot(hand, melds, state.opened, needed, first.touched | sum(changed))


def deeper_judge(view: View[Seen], played: str, effort: Effort) -> Judgement | None:
    """Going out and the konkan are matters of fact, so there the ordinary verdict stands."""
    ordinary = judge(view, played, effort)
    if ordinary is None or played == "konkan" or has_announced(view):
        return ordinary
    search = Search(view, effort)
    if search.best().way or search.starting_with(played).way:
        return ordinary
    return weigh(DeepSearch(view, effort, played), played)


DEEPER_LOOK = DeeperLook(deeper_judge)
