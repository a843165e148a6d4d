"""The best shot, among those that a player could be told to play: straight pots and safeties."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ...bots.billiards.search import PARTS, Pot, Search
from ...bots.billiards.strokes import contacts, kicks
from ...bots.effort import Effort
from ...engines.billiards.intent import lined_up
from ...engines.billiards.pots import clear, toward
from ...engines.billiards.shot import Shot
from ...engines.billiards.state import Call, State
from ...engines.billiards.table import CUE, DIAMETER, EIGHT
from .steady import STEADIEST, Plan, SteadyHand, cue_of, expected, pot_chance


class Breadth(NamedTuple):
    """How much a search for a pot tries."""

    pots: int
    spins: tuple[tuple[int, int], ...]  # (side, top)
    powers: tuple[int, ...]  # besides the least that will do
    finalists: int  # of the strokes that one trial each has ranked


UPRIGHT = ((0, 0), (0, -45), (0, 35), (0, -22))
# A narrower search than the best bot's could not tell its shots from the next best's.
FIXED = Breadth(STEADIEST.pots, STEADIEST.spins, STEADIEST.powers, 14)
# A ball in hand is searched twice, and its place does the work of side spin.
UNMOVED = Breadth(4, UPRIGHT, (110, 150, 200, 260, 340), 8)
PLACED = Breadth(8, UPRIGHT, (130, 220), 8)
UPRIGHT_FINALISTS = 8  # so many without side spin are finalists, however they rank
PLACINGS = 40
TOUCHES, TOUCH_FINALISTS = 60, 3
SAFE_BELOW = 0.45  # with a better pot, no safety is worth more
WORTH_MOVING = 0.06  # for less, the cue ball may stay where the player put it
WORTH_SIDE_SPIN = 0.02  # it is hard to play, so it is not advised for less


def best_plans(hand: SteadyHand, state: State, effort: Effort) -> tuple[Plan | None, Plan | None]:
    """The best with the cue ball where it lies, and the best of all. None if nothing is legal."""
    plans = _pot_plans(hand, state, effort, UNMOVED if state.hand else FIXED)
    placed = preferred(_pot_plans(hand, state, effort, PLACED)) if state.hand else None
    here = preferred(plans)
    if max(_value(here), _value(placed)) < SAFE_BELOW:
        touch = _best_touch(hand, state, effort)
        here = preferred([*plans, touch]) if touch else here
    return here, placed if _value(placed) > _value(here) + WORTH_MOVING else here


def actions(state: State, plan: Plan) -> list[str]:
    """What plays a plan from this state."""
    steps, call = [], plan.state.call
    if plan.state.balls[CUE] != state.balls[CUE]:
        steps.append("place {} {}".format(*cue_of(plan.state)))
    if call and call != state.call:
        steps.append(f"call {call.pocket}" + ("" if call.ball == EIGHT else f" {call.ball}"))
    return [*steps, str(plan.shot)]


def _value(plan: Plan | None) -> float:
    return plan.value if plan else 0.0


def preferred(plans: list[Plan]) -> Plan | None:
    return max(
        plans, key=lambda plan: plan.value - WORTH_SIDE_SPIN * bool(plan.shot.side), default=None
    )


def _pot_plans(hand: SteadyHand, state: State, effort: Effort, breadth: Breadth) -> list[Plan]:
    uncalled, placing = replace(state, call=None, safety=False), breadth is PLACED
    search = Search(hand.rules, uncalled, effort, 0)
    pots = [pot for pot in search.pots(uncalled, placing) if not pot.line.bank]
    if placing:
        # Only placings that show their pot, since the advice may be given as the placing alone.
        seen = hand.rules.table(uncalled, hand.seat)
        pots = _two_a_ball(pot for pot in pots[:PLACINGS] if lined_up(seen, pot.cue) == pot.line)
    ranked = []
    for pot in pots[: breadth.pots]:
        for ready, shot in search.strokes(uncalled, [pot], breadth.spins, breadth.powers):
            if (trial := hand.trial(ready, shot)).pots(pot.line):
                value = expected(pot_chance(pot.cue, pot.line, shot.power), trial.worth)
                ranked.append((value, ready, shot))
        if effort.out_of_time():
            break
    ranked.sort(key=lambda each: -each[0])
    upright = [each for each in ranked if not each[2].side]
    finalists = dict.fromkeys(ranked[: breadth.finalists] + upright[:UPRIGHT_FINALISTS])
    # Through `meant`, so that the advice would be judged as it is valued here.
    plans = (hand.meant(ready, shot) for _, ready, shot in finalists)
    return [plan for plan in plans if plan.pot]


def _two_a_ball(pots: Iterable[Pot]) -> list[Pot]:
    """Ball in hand is the time for an awkward ball, so each has a turn before any has a second."""
    firsts: dict[int, Pot] = {}
    seconds: dict[int, Pot] = {}
    for pot in pots:
        (seconds if pot.line.ball in firsts else firsts).setdefault(pot.line.ball, pot)
    return [*firsts.values(), *seconds.values()]


def _best_touch(hand: SteadyHand, state: State, effort: Effort) -> Plan | None:
    """A safety, a way out of a snooker, or the pot of a ball too deep in the jaws for a line."""
    ranked = []
    for shot in islice(_touches(hand, state), TOUCHES):
        ready, trial = state, hand.trial(state, shot)
        plain = [Call(*pot) for pot in trial.foreseeable]
        if plain and plain[0].ball in hand.rules.callable_balls(state):
            ready = replace(state, call=plain[0], safety=False)
            trial = hand.trial(ready, shot)
        if not trial.foul and not trial.scratch and (plain or not trial.outcome.pots):
            ranked.append((trial.worth, ready, shot))
        if effort.out_of_time():
            break
    ranked.sort(key=lambda each: -each[0])
    shots = ((ready, shot) for _, ready, shot in ranked if not hand.line_of(ready, shot))
    plans = (hand.meant(*each) for each in islice(shots, TOUCH_FINALISTS))
    return max((plan for plan in plans if not plan.trials[0].foul), key=_value, default=None)


def _touches(hand: SteadyHand, state: State) -> Iterator[Shot]:
    """Soft hits on the nearest balls in sight; with none in sight, ways off a cushion."""
    cue, targets = cue_of(state), hand.rules.targets(state)
    lying = [(*toward(cue, spot), ball, spot) for ball in targets if (spot := state.balls[ball])]
    lying.sort(key=lambda each: each[1])
    in_sight = [
        spot
        for heading, length, ball, spot in lying
        if clear(state.balls, ball, cue, heading, length - DIAMETER)
    ]
    for power, top in ((90, 0), (150, 0), (55, 0), (400, -45)):
        for spot in in_sight[:3]:
            yield from (Shot(angle, power, 0, top) for angle in contacts(cue, spot, PARTS))
    for *_, spot in [] if in_sight else lying:
        yield from (Shot(angle, 170) for angle in kicks(cue, spot))
        yield from (Shot(angle, 120) for angle in contacts(cue, spot, PARTS[-2:]))
