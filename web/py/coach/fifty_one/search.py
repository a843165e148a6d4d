"""The best rest of a turn, from any step of it.

A plan is worth what its end is worth, however it got there. So a step loses the difference between
the best plans before and after it: the order of steps costs nothing, and no error counts twice.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from typing import NamedTuple

from ...bots.effort import Effort
from ...bots.fifty_one import konkan
from ...bots.fifty_one.pieces import NEW
from ...bots.fifty_one.player import DRAWS_WORTH
from ...bots.fifty_one.reading import Reading
from ...bots.fifty_one.turn import Lay, Skill, Turn
from ...engines.core import IllegalAction, View
from ...engines.fifty_one import VARIANTS, is_hand
from ...engines.fifty_one.cards import DEALT, FACES, cost
from ...engines.fifty_one.hand import UNOPENED
from ...engines.fifty_one.melds import is_konkan
from ...engines.fifty_one.notation import parse
from ...engines.fifty_one.solver import laydowns
from ...engines.fifty_one.state import DRAW, OPENED, Seen, State

BLANK = ""  # in place of the stock's card: it melds with nothing, and is thrown again
TYPICAL = "7S"  # in place of each card of another's hand
LAYS = 5  # ways of laying that are weighed at each step
GOING_OUT = 16.0  # points over a hand that could go out, and waits
WINNING = 100.0  # the match, in Konkan
WAITING = 4.0  # points lost by not opening, even if nobody can go out yet
NEAR_A_HAND = 12  # cards in melds, with which it is no error to wait for a hand


class Plan(NamedTuple):
    worth: float
    actions: tuple[str, ...]
    last: State  # before the discard
    thrown: str
    way: str = ""  # how it goes out, if it does

    def after(self, *actions: str) -> Plan:
        return self._replace(actions=(*actions, *self.actions))

    @property
    def outcome(self) -> tuple[list[str], str, str]:
        return sorted(self.last.hand), self.thrown, self.way

    @property
    def line(self) -> list[str]:
        """Its actions, up to a draw: what follows that is not known."""
        actions = list(self.actions)
        return actions[: actions.index("draw") + 1] if "draw" in actions else actions


def imagined(view: View[Seen], reading: Reading) -> State:
    """A state that the seat cannot tell from the real one, made from its view alone."""
    assert view.seat is not None
    seen = view.table
    state = State(
        sheet=tuple(map(tuple, seen["sheet"])),
        hands=tuple((TYPICAL,) * count for count in seen["held"]),
        stock=(BLANK, BLANK),
        discards=tuple(seen["discards"]),
        melds=reading.table,
        owners=tuple(meld["owner"] for meld in seen["melds"]),
        turn=view.seat,
        phase=seen["phase"],
        taken=seen["taken"],
        last_opening=seen.get("needed", 1) - 1,
        announced=tuple(seen.get("announced", ())),
        konkan=_laid_konkan(view, reading),
    )
    return state.holding(tuple(seen["hand"]))


def _laid_konkan(view: View[Seen], reading: Reading) -> bool:
    seen = view.table
    own = [meld for meld, it in zip(reading.table, seen["melds"]) if it["owner"] == view.seat]
    steps = (parse(event["action"]) for event in seen["events"] if event["seat"] == view.seat)
    at_once = (len(step.cards) == DEALT for step in steps)
    return reading.melding.has_konkan and is_konkan(own) and any(at_once)


class Search:
    def __init__(self, view: View[Seen], effort: Effort) -> None:
        self.view, self.reading, self._effort = view, Reading(view), effort
        self.rules = VARIANTS[view.options["variant"]](view.seats, view.options)
        self.start = imagined(view, self.reading)
        self._skill = Skill(set(FACES), LAYS, wary=True, fears_adding=not is_hand(view))
        self._plans: dict[object, list[Plan]] = {}
        self._throws: dict[object, dict[str, Plan]] = {}

    def best(self) -> Plan:
        return self._best(self.start)

    def starting_with(self, action: str) -> Plan:
        """The best plan with this first action, which must be legal."""
        verb = parse(action).verb
        if verb == "discard":
            return next(plan for plan in self._options(self.start) if plan.actions == (action,))
        return self._continued(self.start, action)

    def _best(self, state: State) -> Plan:
        return max(self._options(state), key=_worth)

    def _continued(self, state: State, action: str) -> Plan:
        plan = self._best(self._played(state, action)).after(action)
        if action != "draw" or plan.way:
            return plan
        if state.turn in state.announced:
            return plan._replace(worth=plan.worth + konkan.DRAWS_WORTH * konkan.PER_WAIT)
        return plan._replace(worth=plan.worth + DRAWS_WORTH * self._turn(state).haste)

    def _played(self, state: State, action: str) -> State:
        return self.rules.apply(state, state.turn, action)

    def _options(self, state: State) -> list[Plan]:
        if (key := _key(state)) not in self._plans:
            found = self._starts(state) if state.phase == DRAW else self._ends(state)
            self._plans[key] = found
        return self._plans[key]

    def _starts(self, state: State) -> list[Plan]:
        """An announcement is a gamble on the match, so it counts only where it wins at once."""
        moves = sorted(self.rules.moves(state), key="konkan".__eq__)
        if "konkan" in moves and not konkan.is_at_hand(self.view):
            moves.remove("konkan")
        plans = {move: self._continued(state, move) for move in moves}
        draw, take = plans["draw"], plans.get("take")
        # The worths of opened and unopened hands are too rough to tell this by themselves.
        if take and take.last.opened and not draw.last.opened:
            plans["draw"] = draw._replace(worth=min(draw.worth, take.worth - WAITING))
        return list(plans.values())

    def _ends(self, state: State) -> list[Plan]:
        laying, throwing = list(self._laying(state)), list(self._throwing(state).values())
        if state.opened or not laying or not throwing:
            return laying + throwing
        # An opening is passed up: worth less than making it, by what may come of the wait.
        opening = min(0, max(map(_worth, laying)))
        shift = opening - self._cost_of_waiting(state) - max(map(_worth, throwing))
        return laying + [plan._replace(worth=plan.worth + shift) for plan in throwing]

    def _cost_of_waiting(self, state: State) -> float:
        reading, hand = self.reading, [card for card in state.hand if card]
        laid, melds = max(laydowns(hand, reading.melding).items())
        threat = reading.threat(reading.odds(reading.fitting(state.melds)))
        if not is_hand(self.view):
            return WAITING + threat * cost(melds.cards)
        at_stake = UNOPENED - cost(hand) + cost(melds.cards)
        return WAITING * (laid < NEAR_A_HAND) + threat * max(0, at_stake)

    def _laying(self, state: State) -> Iterator[Plan]:
        try:
            self.rules.check_laying(state)
        except IllegalAction:
            return
        for number, meld in enumerate(state.melds if state.opened else ()):
            for ransom in self.rules.melding.ransoms(meld):
                if all(card in state.hand for card in ransom):
                    with suppress(IllegalAction):
                        yield self._continued(state, f"swap {number} {' '.join(ransom)}")
        for lay in self._lays(state):
            with suppress(IllegalAction):
                after, actions = self._laid(state, lay)
                # In Hand an opening may be followed by more.
                ends = self._throwing(after).values() if state.opened else self._options(after)
                if ends:
                    yield max(ends, key=_worth).after(*actions)

    def _lays(self, state: State) -> list[Lay]:
        hand = sorted(state.hand)
        owed = state.taken if is_hand(self.view) and state.turn not in state.announced else None
        lays = self._turn(state).lays(hand, owed)
        if state.phase == OPENED:  # a hand must leave the older melds alone
            first = state.owners.index(state.turn)
            for lay in self._turn(state, first).lays(hand, owed)[:1]:
                moved = (
                    it._replace(number=it.number + first * (it.number != NEW)) for it in lay.pieces
                )
                lays.append(Lay(tuple(moved)))
        return [lay for lay in lays if lay.pieces]

    def _laid(self, state: State, lay: Lay) -> tuple[State, list[str]]:
        """Each addition is written as the view lists it: with its end only if both fit."""
        actions = []
        for action in lay.actions:
            step = parse(action)
            ends = step.end and self.rules.melding.additions(state.melds[step.number], *step.cards)
            actions.append(action.rpartition(" ")[0] if len(ends) == 1 else action)
            state = self._played(state, actions[-1])
        return state, actions

    def _throwing(self, state: State) -> dict[str, Plan]:
        if (key := _key(state)) not in self._throws:
            cards = [BLANK] if BLANK in state.hand else sorted(set(state.hand))
            cards = [card for card in cards if self._may_throw(state, card)]
            self._throws[key] = self._thrown(state, cards) if cards else {}
        return self._throws[key]

    def _may_throw(self, state: State, card: str) -> bool:
        try:
            self.rules.check_discard(state, card)
        except IllegalAction:
            return False
        return True

    def _thrown(self, state: State, cards: Sequence[str]) -> dict[str, Plan]:
        hand = sorted(state.hand)
        if len(hand) == 1:
            return {hand[0]: self._going_out(state)}
        if state.turn in state.announced:
            worths = konkan.throws(hand, self.reading)
        else:
            only = BLANK if BLANK in hand else None
            worths = dict(self._turn(state).throws(hand, Lay(()), None, only))
        return {card: Plan(worths[card], (f"discard {card}",), state, card) for card in cards}

    def _going_out(self, state: State) -> Plan:
        rules, card, out = self.rules, state.hand[0], state.holding(())
        way = rules.way_out(out)

        def margin(reason: str) -> float:
            theirs = [rules.charge(out, seat, reason).points for seat in self.reading.opponents]
            return sum(theirs) / len(theirs) - rules.charge(out, out.turn, reason).points

        worth = GOING_OUT + margin(way) - margin("out")
        # A konkan's cards may go down as a hand, and win the match just as well.
        if rules.melding.has_konkan and way != "out":
            result = rules.result(self._played(state.holding((TYPICAL,)), f"discard {TYPICAL}"))
            worth += WINNING * bool(result and result.winners == (state.turn,))
        return Plan(worth, (f"discard {card}",), state, card, way)

    def _turn(self, state: State, first_meld: int = 0) -> Turn:
        reading = copy(self.reading)  # what is unseen stays so, wherever the seat puts its cards
        reading.table = state.melds[first_meld:]
        return Turn(reading, state.opened, self._skill, self._effort)


def _worth(plan: Plan) -> float:
    return plan.worth


def _key(state: State) -> object:
    return tuple(sorted(state.hand)), state.melds, state.phase, state.taken, state.announced
