"""What a shot is worth as a steady hand would play it: its aim put right, and its luck left out."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from typing import NamedTuple, cast

from ...bots.billiards.lines import ease
from ...bots.billiards.search import ERRORS
from ...bots.billiards.skill import SKILLS
from ...bots.billiards.strokes import aimed
from ...bots.billiards.worth import CAREFUL, Judge
from ...engines.billiards.angles import TURN
from ...engines.billiards.intent import meant_pot
from ...engines.billiards.pots import Line, margin_from
from ...engines.billiards.rules import Billiards
from ...engines.billiards.shot import MAX_POWER, Outcome, Shot
from ...engines.billiards.simulation import BALL, CUSHION, Run
from ...engines.billiards.state import Seen, State
from ...engines.billiards.table import CUE, Spot
from ...engines.core import View
from ...engines.core.registry import rules_for

STEADIEST = SKILLS[5]
AIM_ERROR, POWER_ERROR = STEADIEST.aim_error, STEADIEST.power_error  # standard deviations
MISSED = 0.25  # the turn lost, with the balls left anyhow
GRID = 30  # an aim at no pot is put right to one of the three nearest multiples of this
# In margins: where the aim is looked for, if geometry's own does not pot.
STRAIGHT_TRIES, BANK_TRIES = (0.0, 0.5, -0.5), (0.0, 1.0, -1.0, 2.0, -2.0, 3.5, -3.5)
COMBINED = 0.9  # the chance of a combination or a kick that works in every trial


class Trial(NamedTuple):
    """One stroke, simulated and judged by the rules."""

    outcome: Outcome
    after: State
    worth: float
    foreseeable: tuple[tuple[int, int], ...]  # the pots that a player could have planned

    @property
    def foul(self) -> str | None:
        return self.after.last.foul if self.after.last else None

    @property
    def scratch(self) -> bool:
        return any(ball == CUE for ball, _ in self.outcome.pots)

    def pots(self, line: Line) -> bool:
        return (line.ball, line.pocket) in self.outcome.pots


class Plan(NamedTuple):
    value: float
    state: State  # with the cue ball placed and the call made
    shot: Shot
    line: Line | None  # the pot that it is aimed at
    chance: float  # that the hand plays it as well as in the trials
    worth: float  # the trials' mean
    trials: tuple[Trial, ...]  # the shot itself, and then a little off in aim and power

    @property
    def pot(self) -> Line | None:
        """Its line, if the ball does drop."""
        return self.line if self.line and self.trials[0].pots(self.line) else None


def cue_of(state: State) -> Spot:
    spot = state.balls[CUE]
    assert spot
    return spot


def pot_chance(cue: Spot, line: Line, power: int) -> float:
    """Near the normal curve's, but by arithmetic that is the same on every machine."""
    room = margin_from(cue, line) / _error(power)
    x = 0.8 * room + 0.19 * room * room * room
    return x / sqrt(x * x + 1.0)


def expected(chance: float, worth: float) -> float:
    return chance * worth + (1 - chance) * min(worth, MISSED)


class SteadyHand:
    errors: tuple[tuple[float, float], ...] = ERRORS  # of aim and power, in its trials

    def __init__(self, view: View[Seen]) -> None:
        self.rules = cast(Billiards, rules_for(view.game, view.seats, view.options))
        self.seat = view.turn or 0
        self.judge = Judge(self.rules, self.seat, position=True)
        self._trials: dict[tuple[State, Shot], Trial] = {}

    def trial(self, state: State, shot: Shot) -> Trial:
        if (state, shot) not in self._trials:
            run = Run(state.balls, shot)
            after = self.rules.judged(state, shot, run.outcome())
            found = Trial(run.outcome(), after, self.judge.worth(after), _foreseeable(run))
            self._trials[state, shot] = found
        return self._trials[state, shot]

    def scores(self, trial: Trial) -> bool:
        """Whether it wins, or pots and keeps the table."""
        if ending := trial.after.ending:
            return ending.winner == self.seat
        return trial.after.turn == self.seat and bool(trial.outcome.pots) and not trial.scratch

    def line_of(self, state: State, shot: Shot) -> Line | None:
        return meant_pot(self.rules.table(state, self.seat), shot)

    def meant(self, state: State, shot: Shot) -> Plan:
        """The plan behind a stroke. Its power and spin are the player's own choice."""
        if line := self.line_of(state, shot):
            return self.potting(state, line, shot)
        nearest = (shot.angle + GRID // 2) // GRID * GRID
        aims = (shot._replace(angle=(nearest + off) % TURN) for off in (0, GRID, -GRID))
        return max((self._unpocketed(state, each) for each in aims), key=lambda plan: plan.value)

    def potting(self, state: State, line: Line, stroke: Shot) -> Plan:
        """A pot with this stroke's power and spin. Its angle is not read."""
        cue = cue_of(state)
        margin, exact = margin_from(cue, line), aimed(cue, line, *stroke[1:])
        tries = BANK_TRIES if line.bank else STRAIGHT_TRIES
        aims = (_strayed(exact, share * max(margin, 10), 0) for share in tries)
        shot = next((aim for aim in aims if self.trial(state, aim).pots(line)), exact)
        trials = self._spread(state, shot, min(0.2 * margin, _error(shot.power)))
        # What a failed pot leaves the opponent is half luck.
        chance = pot_chance(cue, line, shot.power) if trials[0].pots(line) else 0.5
        worth = self._earned(trials, line)
        return Plan(expected(chance, worth), state, shot, line, chance, worth, trials)

    def easiest(self, state: State) -> tuple[float, Line | None]:
        """The easiest pot of the seat to act, with its chance for a careful player."""
        best, found = 0.0, None
        for lines in self.judge.lines(state.balls, self.rules.targets(state)):
            for line in lines:
                if (chance := ease(state.balls, cue_of(state), line, CAREFUL, best)) > best:
                    best, found = chance, line
        return best, found

    def _unpocketed(self, state: State, shot: Shot) -> Plan:
        trials = self._spread(state, shot, _error(shot.power))
        worth = self._earned(trials, None)
        chance = COMBINED if all(map(self.scores, trials)) else 1.0
        return Plan(expected(chance, worth), state, shot, None, chance, worth, trials)

    def _spread(self, state: State, shot: Shot, angle: float) -> tuple[Trial, ...]:
        errors = ((0.0, 0.0), *self.errors)
        shots = (_strayed(shot, aim * angle, power * POWER_ERROR) for aim, power in errors)
        return tuple(self.trial(state, each) for each in shots)

    def _earned(self, trials: Sequence[Trial], line: Line | None) -> float:
        """The mean worth. A pot is a miss, unless it was aimed at or every trial plainly has it."""
        sure = any(all(pot in each.foreseeable for each in trials) for pot in trials[0].foreseeable)
        total = 0.0
        for each in trials:
            fluke = self.scores(each) and not sure and not (line and each.pots(line))
            total += MISSED if fluke else each.worth
        return total / len(trials)


def _error(power: int) -> float:
    """A hard stroke is a wilder one, as it is for the bot."""
    return AIM_ERROR * (0.8 + power / 800)


def _strayed(shot: Shot, angle: float, power: float) -> Shot:
    speed = min(max(round(shot.power * (1 + power)), 1), MAX_POWER)
    return Shot((shot.angle + round(angle)) % TURN, speed, shot.side, shot.top)


def _foreseeable(run: Run) -> tuple[tuple[int, int], ...]:
    """Pots of the first ball hit, or of one that it hits, with at most one cushion on the way."""
    first, pots = run.outcome().first, run.outcome().pots
    if not pots:
        return ()
    detours = {CUE: 0}  # by ball: cushions since the stroke, and 2 for anything less plain
    for _, kind, _, one, other in run.impacts:
        if kind == CUSHION and one in detours:
            detours[one] += 1
        elif kind == BALL:
            for hitter, hit in ((one, other), (other, one)):
                if hit in detours and hit != CUE and hitter in detours:
                    detours[hit] += 2
            for hitter, hit in ((one, other), (other, one)):
                if hit not in detours:
                    plain = first in (hit, hitter)
                    detours[hit] = detours.get(hitter, 2) if plain else 2
    return tuple(pot for pot in pots if pot[0] != CUE and detours.get(pot[0], 2) < 2)
