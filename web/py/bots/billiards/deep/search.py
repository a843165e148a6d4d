"""Rounds of new shots. Each round ends in a race, where the better half is rehearsed further."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from ....engines.billiards.aim import way_out
from ....engines.billiards.pots import Line
from ....engines.billiards.rules import Billiards
from ....engines.billiards.shot import Outcome, Shot
from ....engines.billiards.simulation import BALL, Run
from ....engines.billiards.state import Call, State
from ....engines.billiards.table import CUE, EIGHT, moved
from ....engines.billiards.tournament import Tournament
from ...effort import Effort
from ..search import OVERHEAD
from ..skill import strayed
from ..worth import EVEN
from .hand import ERRORS, HAND
from .ideas import Idea, Ideas, varied
from .outlook import Outlook

WORK = 80_000  # simulated events in a turn, after which it tries no new shot
FINISH = 15_000  # and so many more to finish the race
MISSED = 0.2  # a pot that fails leaves the balls anyhow
POTS, WILD, CHANGES = 150, 220, 60  # new shots of each kind in a round
ENTRANTS = 32
HEATS = ((ENTRANTS, 2), (14, 6), (7, 14), (3, 30), (2, len(ERRORS)))  # (plans, rehearsals)
LEAST = 12  # shots that are tried however little time there is
AWKWARD, STUCK = 0.8, 0.65  # with no better plan, wild shots too: in every other round, and in all


class Plan:
    """A shot, and what its rehearsals so far make of it."""

    def __init__(self, idea: Idea, state: State, exact: float, pots: bool, plain: bool) -> None:
        self.idea, self.shot = idea, idea.shot
        self.state = state  # with the cue ball placed and the call made
        self.pots = pots  # if not, it is a safety
        self.plain = plain  # whether only one ball is touched, so that little is luck
        self.exact, self.rehearsals = exact, 0
        self._total = self._weight = 0.0
        self.value = exact - self._doubt()

    def add(self, worth: float, weight: float) -> None:
        self.rehearsals += 1
        self._total += worth * weight
        self._weight += weight
        # The exact shot was picked for its luck, so it soon counts for nothing.
        exact = 2 / (self.rehearsals * self.rehearsals)
        self.value = (self._total + exact * self.exact) / (self._weight + exact) - self._doubt()

    def _doubt(self) -> float:
        """The misses that so few rehearsals may not have met."""
        return (1 - self.idea.chance) * max(self.exact - MISSED, 0) * 6 / (6 + self.rehearsals)


class Pot:
    """A line, and how its strokes have done."""

    def __init__(self, line: Line, promise: float) -> None:
        self.line, self.promise = line, promise
        self.tried, self.best = 0, 0.0


class Search:
    def __init__(
        self, rules: Billiards, state: State, effort: Effort, placing: bool, work: int = WORK
    ) -> None:
        self.rules, self.state, self.effort, self.work = rules, state, effort, work
        self.outlook, self.ideas = Outlook(rules, state.turn), Ideas(state, placing)
        self.plans: list[Plan] = []
        self._spent, self._down = 0, state.balls.count(None)
        self._changes = count(1)

    def best_plans(self) -> list[Plan]:
        """Best first, and never none."""
        pots = self._pots()
        targets, lines = self.rules.targets(self.state), [pot.line for pot in pots]
        wild, soft = (self.ideas.wild(targets, lines, each) for each in (False, True))
        pots = [pot for pot in pots if pot.promise]
        best: list[Plan] = []
        for rounds in count(1):
            self._try_all(self._changed(best), CHANGES, safeties=bool(best and not best[0].pots))
            self._try_pots(pots, rounds)
            value = best[0].value if best else max((p.value for p in self.plans), default=0.0)
            if value < (STUCK if rounds % 2 else AWKWARD):
                self._try_all(wild, WILD)
            if value < EVEN:
                self._try_all(soft, WILD // 2, safeties=True)
            if not self.plans:
                angle = way_out(self.rules.table(self.state, self.state.turn))
                self._try(Idea(self.ideas.cue, Shot(angle, 200), None, 1.0), safeties=True)
            best = self._raced(best)
            if self._tired() or rounds >= self._rounds_for(best[0]):
                break
        return best

    def _rounds_for(self, plan: Plan) -> float:
        """An easy table is soon decided."""
        if plan.exact == 1:
            return 300 * (1 - plan.value)
        easy = 0.96 - 0.004 * len(self.rules.targets(self.state))
        return 1 + 55 * (easy - plan.value)

    def _tired(self, extra: int = 0) -> bool:
        return self._spent + self.outlook.work >= self.work + extra or self.effort.out_of_time()

    # New shots.

    def _pots(self) -> list[Pot]:
        """Every straight line. Its promise is 0 if it cannot be played."""
        state, found = self.state, []
        for layout in self.outlook.layouts(state):
            for lines, _, chance in layout.balls:
                for line in lines:
                    ideas = (self.ideas.pot(line, at) for at in range(8 if state.hand else 1))
                    drops = max((idea.chance for idea in ideas if idea), default=0.0)
                    allowed = not state.safety and state.call in (None, line[:2])
                    found.append(Pot(line, allowed * drops * layout.chance / chance))
        return found

    def _try_pots(self, pots: list[Pot], rounds: int) -> None:
        """First the pots that promise most, and then those whose strokes have done best."""
        pots = sorted(pots, key=lambda pot: -pot.promise)[: 6 + 4 * rounds]
        for size in (len(pots), 4, 2):
            field = pots if size == len(pots) else sorted(pots, key=lambda pot: -pot.best)[:size]
            for pot in field:
                for _ in range(POTS // 3 // len(field) + 1):
                    if len(self.plans) >= LEAST and self._tired():
                        return
                    pot.tried += 1
                    if (idea := self.ideas.pot(pot.line, pot.tried)) and (plan := self._try(idea)):
                        pot.best = max(pot.best, plan.value)

    def _changed(self, best: list[Plan]) -> Iterator[Idea]:
        while best:
            for plan in (best[0], *best[:5]):
                yield varied(plan.idea, next(self._changes))

    def _try_all(self, ideas: Iterator[Idea | None], most: int, safeties: bool = False) -> None:
        for tried, idea in enumerate(islice(filter(None, ideas), most)):
            if tried >= LEAST and self._tired():
                return
            self._try(idea, safeties)

    def _try(self, idea: Idea, safeties: bool = False) -> Plan | None:
        state = self.state
        if idea.cue != state.balls[CUE]:
            state = replace(state, balls=moved(state.balls, CUE, idea.cue))
        run = self._run(state, idea.shot)
        state = self._called(state, run.outcome())
        after = self.rules.judged(state, idea.shot, run.outcome())
        pots = self._scores(after)
        if not pots and not safeties:
            return None
        plain = sum(impact.kind == BALL for impact in run.impacts) == 1
        plain = plain and idea.line is not None and idea.line.pocket >= 0
        self.plans.append(Plan(idea, state, self.outlook.worth(after), pots, plain))
        return self.plans[-1]

    def _called(self, state: State, outcome: Outcome) -> State:
        """With the call that suits this outcome, if one is due."""
        may_call = self.rules.callable_balls(state)
        if state.call or state.safety or not may_call:
            return state
        call = next((Call(*pot) for pot in outcome.pots if pot[0] in may_call), None)
        if not call and isinstance(self.rules, Tournament):
            return replace(state, safety=True)
        return replace(state, call=call or Call(EIGHT, 0))

    def _run(self, state: State, shot: Shot) -> Run:
        run = Run(state.balls, shot)
        self._spent += OVERHEAD + len(list(run.events))
        return run

    def _scores(self, after: State) -> bool:
        if after.ending:
            return after.ending.winner == self.state.turn
        return after.turn == self.state.turn and after.balls.count(None) > self._down

    # The race.

    def _raced(self, earlier: list[Plan]) -> list[Plan]:
        """Those that got furthest come first. The earlier winner has a place in the final."""
        ranked = _ranked(self.plans)
        # Lucky scatters would crowd out the plain shots, so these have places of their own.
        plain = [plan for plan in ranked if plan.plain][: ENTRANTS // 3]
        field = list(dict.fromkeys(plain + ranked))[:ENTRANTS]
        for places, rehearsals in HEATS:
            for at, plan in enumerate(field[:places]):
                if self._tired(FINISH):
                    return earlier or _ranked(field[:at]) or field
                self._rehearse(plan, rehearsals)
            field[:places] = _ranked(field[:places])
        return list(dict.fromkeys(_ranked(field[:1] + earlier[:1]) + field))

    def _rehearse(self, plan: Plan, rehearsals: int) -> None:
        for aim, power, tip, weight in ERRORS[plan.rehearsals : rehearsals]:
            shot = strayed(plan.shot, HAND, aim, power, tip)
            after = self.rules.judged(plan.state, shot, self._run(plan.state, shot).outcome())
            missed = plan.pots and not (self._scores(after) or after.hand or after.ending)
            plan.add(MISSED if missed else self.outlook.worth(after), weight)


def _ranked(plans: list[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.value)
