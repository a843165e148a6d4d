"""Shots from geometry, tried in the real simulation and judged by the real rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import product
from typing import NamedTuple

from ...engines.billiards.aim import way_out
from ...engines.billiards.angles import TURN, direction
from ...engines.billiards.pots import Line, bank_lines
from ...engines.billiards.rack import misplaced
from ...engines.billiards.rules import Billiards
from ...engines.billiards.shot import Shot
from ...engines.billiards.simulation import Run
from ...engines.billiards.state import HEAD, Call, State, must_cross
from ...engines.billiards.table import CUE, EIGHT, HEAD_STRING, METRE, WIDTH, Spot, moved
from ...engines.billiards.tournament import Tournament
from ..effort import Effort
from .lines import ease
from .skill import SKILLS, strayed
from .strokes import aimed, contacts, kicks, least_power, placings
from .worth import EVEN, FOUL, MISS, Judge

OVERHEAD = 12  # setting a shot up and judging it, in events
GOOD_ENOUGH = 0.6  # with a pot as good, it looks for no safety
# Errors of aim and power, in standard deviations, that stand for the hand's spread.
ERRORS = ((1.5, 0.5), (-1.5, -0.5), (0.6, -1.4), (-0.6, 1.4))
PARTS = (0.0, 0.5, -0.5, 0.85, -0.85)


class Plan(NamedTuple):
    value: float
    state: State  # with the cue ball placed and the call made
    shot: Shot
    after: State


class Pot(NamedTuple):
    chance: float
    cue: Spot
    line: Line


class Search:
    def __init__(self, rules: Billiards, state: State, effort: Effort, work: int) -> None:
        self.rules, self.state, self.effort = rules, state, effort
        self.skill = SKILLS[effort.level]
        self.judge = Judge(rules, state.turn, self.skill.position)
        self.work, self.spent = work, 0

    def plans(self, placing: bool) -> list[Plan]:
        """Best first, and never none. Each stage may run until its share of the work is spent."""
        pots = [] if self.state.safety else self.pots(self.state, placing)
        plans = self._rehearsed(self._tried(self._potting(pots, placing), 0.45), 0.6)
        if not plans or plans[0].value < (GOOD_ENOUGH if self.skill.crafty else MISS):
            plans = _ranked(plans + self._rehearsed(self._tried(self._touching(), 0.9), 1.0))
        elif self.skill.followed:
            plans = self._followed(plans)
        return plans

    def _tired(self, share: float) -> bool:
        return self.spent >= share * self.work or self.effort.out_of_time()

    def _play(self, state: State, shot: Shot) -> Plan:
        run = Run(state.balls, shot)
        self.spent += OVERHEAD + len(list(run.events))
        after = self.rules.judged(state, shot, run.outcome())
        return Plan(self.judge.worth(after), state, shot, after)

    def _tried(self, shots: Iterable[tuple[State, Shot]], share: float) -> list[Plan]:
        plans = []
        for state, shot in shots:
            plans.append(self._play(state, shot))
            if self._tired(share):
                break
        return _ranked(plans)

    def _rehearsed(self, plans: list[Plan], share: float) -> list[Plan]:
        """The best plans, valued by what an unsteady hand would make of them."""
        rehearsed = []
        for plan in _varied(plans, self.skill.rehearsed):
            if self._tired(share):
                break
            total = plan.value
            for aim, power in ERRORS:
                total += self._play(plan.state, strayed(plan.shot, self.skill, aim, power)).value
            rehearsed.append(plan._replace(value=total / (len(ERRORS) + 1)))
        return _ranked(rehearsed) or plans

    def _followed(self, plans: list[Plan]) -> list[Plan]:
        """The best plans, valued also by the position that their next pot can reach."""
        followed = []
        for plan in plans[: self.skill.followed]:
            best = plan.value
            if not plan.after.ending and plan.value > EVEN:
                pots = self.pots(plan.after, False)[:2]
                spins, powers = self.skill.spins[:3], self.skill.powers[::2]
                tried = self._tried(self.strokes(plan.after, pots, spins, powers), 1.0)
                best = tried[0].value if tried else MISS
            if self._tired(1.0):
                break
            followed.append(plan._replace(value=0.7 * plan.value + 0.3 * best))
        return _ranked(followed) or plans

    # Shots to try.

    def _wanted(self, state: State) -> tuple[int, ...]:
        if state.call:
            return (state.call.ball,)
        return self.rules.callable_balls(state) or self.rules.targets(state)

    def pots(self, state: State, placing: bool) -> list[Pot]:
        """The easiest first."""
        balls, wanted = state.balls, self._wanted(state)
        lines = [line for found in self.judge.lines(balls, wanted) for line in found]
        if self.skill.crafty:
            lines += [line for ball in wanted for line in bank_lines(balls, ball)]
        if must_cross(state.hand, state.breaking):
            lines = [line for line in lines if line.ghost[0] > HEAD_STRING]
        pots = []
        for line in lines:
            if state.call in (None, (line.ball, line.pocket)):
                for cue in self._cue_spots(state, line) if placing else [_cue(state)]:
                    if chance := ease(balls, cue, line, self.skill.aim_error):
                        pots.append(Pot(chance, cue, line))
        return sorted(pots, key=lambda pot: -pot.chance)

    def _cue_spots(self, state: State, line: Line) -> list[Spot]:
        spots = list(placings(line))
        if state.hand == HEAD:
            spots = [(HEAD_STRING, y) for y in range(WIDTH // 10, WIDTH, WIDTH // 5)]
        return [spot for spot in spots if not misplaced(state.balls, state.hand, *spot)]

    def _potting(self, pots: list[Pot], placing: bool) -> Iterator[tuple[State, Shot]]:
        skill = self.skill
        if not placing or not skill.position:
            return self.strokes(self.state, pots[: skill.pots], skill.spins, skill.powers)
        # Ball in hand is the time for an awkward ball, so every ball gets its turn.
        chosen: list[Pot] = []
        for pot in pots:
            if sum(other.line.ball == pot.line.ball for other in chosen) < skill.pots:
                chosen.append(pot)
        return self.strokes(self.state, chosen, skill.spins[:3], skill.powers[::2])

    def strokes(
        self,
        state: State,
        pots: list[Pot],
        spins: tuple[tuple[int, int], ...],
        powers: tuple[int, ...],
    ) -> Iterator[tuple[State, Shot]]:
        """Plain strokes for every pot come before fancy ones for any."""
        must_call = self.rules.callable_balls(state)
        ready = [
            replace(
                state,
                balls=moved(state.balls, CUE, cue),
                call=Call(line.ball, line.pocket) if must_call else None,
            )
            for _, cue, line in pots
        ]
        for (side, top), (placed, (_, cue, line)) in product(spins, zip(ready, pots)):
            least = least_power(cue, line)
            for power in (least, *(power for power in powers if power > least * 1.15)):
                yield placed, aimed(cue, line, power, side, top)

    def _touching(self) -> Iterator[tuple[State, Shot]]:
        """Shots that pot nothing by design: safeties, and ways out of a snooker."""
        state, cue, balls = self.state, _cue(self.state), self.state.balls
        wanted = self._wanted(state)
        if not state.call and not state.safety and self.rules.callable_balls(state):
            # Where no safety can be called, the 8 needs a pocket all the same.
            safety = isinstance(self.rules, Tournament)
            state = replace(state, safety=safety, call=None if safety else Call(EIGHT, 0))
        spots = [spot for ball in wanted if (spot := balls[ball])]
        angles = [angle for spot in spots for angle in contacts(cue, spot, PARTS)]
        angles += [angle for spot in spots for angle in kicks(cue, spot)]
        angles += [step * 37 % 120 * TURN // 120 for step in range(120)]
        if must_cross(state.hand, state.breaking):
            out = way_out(self.rules.table(state, state.turn))
            angles = [out, *(angle for angle in angles if direction(angle)[0] > 0)]
        powers = (170, 90, 50, 130, 260, 70, 380) if self.skill.crafty else (200,)
        legal = []
        for angle in angles:
            shot = Shot(angle, powers[0])
            if self._first_touch(shot) in self.rules.targets(state):
                legal.append(angle)
                yield state, shot
            if self._tired(0.9):
                break
        for power, angle in product(powers[1:], legal):
            yield state, Shot(angle, power)
        yield state, Shot(angles[0], powers[0])

    def _first_touch(self, shot: Shot) -> int:
        """The cue ball's own number if it touches nothing, or touches too early."""
        run = Run(self.state.balls, shot)
        self.spent += OVERHEAD // 3
        for _ in run.events:
            self.spent += 1
            if len(run.legs) > 1:
                crossed = any(leg[1] * METRE > HEAD_STRING for leg in run.legs[CUE])
                early = must_cross(self.state.hand, self.state.breaking) and not crossed
                return CUE if early else max(run.legs)
        return CUE


def _cue(state: State) -> Spot:
    spot = state.balls[CUE]
    assert spot
    return spot


def _ranked(plans: list[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.value)


def _varied(plans: list[Plan], count: int) -> list[Plan]:
    """The best plans. At most half share one aim, since those would all fail together."""
    chosen: list[Plan] = []
    for plan in plans:
        if len(chosen) == count or plan.value <= FOUL:
            break
        alike = sum(abs(other.shot.angle - plan.shot.angle) < 100 for other in chosen)
        if 2 * alike < count:
            chosen.append(plan)
    return chosen
