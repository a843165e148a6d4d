"""Why one plan is worse than another. Each reason is read from the plans' simulated trials."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ...bots.billiards.search import ERRORS
from ...bots.billiards.strokes import least_power
from ...engines.billiards.pots import Line, is_open, margin_from
from ...engines.billiards.simulation import BALL, Run
from ...engines.billiards.table import CUE
from ..verdict import Reason, figures
from .steady import MISSED, Plan, SteadyHand, Trial, cue_of, pot_chance

EASY, HARD = 0.6, 0.45  # a careful player's chances, of a pot that is on and of one that is not
EASIER = 1.3  # times the margin of aim
BETTER_PLACED = 0.2  # in the chance of the next pot
RETRIED_POWERS = (110, 170, 260, 400)
SOFTEST = 1 + ERRORS.index(min(ERRORS, key=lambda error: error[1]))  # of a plan's trials


class Choice(NamedTuple):
    hand: SteadyHand
    meant: Plan
    here: Plan  # the best with the cue ball where the player had it
    best: Plan

    @property
    def loss(self) -> float:
        return self.best.value - self.meant.value


def reason_for(choice: Choice) -> Reason:
    """The first that holds, the gravest first."""
    found = (kind(choice) for kind in KINDS)
    return next(filter(None, found), None) or figures(choice.best.value, choice.meant.value)


def pot_facts(line: Line) -> dict[str, Any]:
    return {"ball": line.ball, "pocket": line.pocket}


def _risked(choice: Choice, happens: Callable[[Trial], object]) -> list[Trial]:
    """The trials in which it happens, where it does so less often to the best plan."""
    trials = [trial for trial in choice.meant.trials if happens(trial)]
    return trials if len(trials) > len(list(filter(happens, choice.best.trials))) else []


def eight_at_risk(choice: Choice) -> Reason | None:
    rival = 1 - choice.hand.seat
    lost = _risked(choice, lambda trial: trial.after.ending and trial.after.ending.winner == rival)
    ending = lost[0].after.ending if lost else None
    return Reason("eight_at_risk", {"ending": ending.reason}) if ending else None


def wrong_ball(choice: Choice) -> Reason | None:
    targets = choice.hand.rules.targets(choice.meant.state)
    wrong = _risked(choice, lambda trial: trial.outcome.first not in (CUE, *targets))
    if not wrong:
        return None
    sure = len(wrong) == len(choice.meant.trials)
    return Reason("wrong_ball", {"ball": wrong[0].outcome.first, "sure": sure})


def scratch(choice: Choice) -> Reason | None:
    down = _risked(choice, lambda trial: trial.scratch)
    if not down:
        return None
    pocket = dict(down[0].outcome.pots)[CUE]
    return Reason("scratch", {"pocket": pocket, "sure": len(down) == len(choice.meant.trials)})


def wrong_call(choice: Choice) -> Reason | None:
    pot, state = choice.meant.pot, choice.meant.state
    called = state.call and choice.hand.rules.callable_balls(state)
    if not pot or not called or state.call == (pot.ball, pot.pocket):
        return None
    return Reason("wrong_call", pot_facts(pot))


def blocked(choice: Choice) -> Reason | None:
    meant, line = choice.meant, choice.meant.line
    if not line or line.bank or meant.pot or is_open(meant.state.balls, cue_of(meant.state), line):
        return None
    run = Run(meant.state.balls, meant.shot)
    run.outcome()
    travelling = CUE
    for _, kind, _, one, other in run.impacts:
        pair = {one, other} if kind == BALL else {one}
        if pair == {CUE, line.ball}:
            travelling = line.ball
        elif travelling in pair:
            met = pair - {travelling}
            return Reason("blocked", {**pot_facts(line), "by": met.pop()}) if met else None
    return None


def power(choice: Choice) -> Reason | None:
    """The same pot with the same spin is worth most of the loss more, at another power."""
    hand, meant, line = choice.hand, choice.meant, choice.meant.line
    # Another power may force a ball past one that is in its way, but the power was not the fault.
    if not line or not (line.bank or is_open(meant.state.balls, cue_of(meant.state), line)):
        return None
    drops = all(trial.pots(line) for trial in meant.trials)
    # Where the ball drops, the power is to blame only if the better shot is a far softer one.
    same = choice.best.line and choice.best.line[:2] == line[:2]
    if drops and not (same and 2 * choice.best.shot.power <= meant.shot.power):
        return None
    powers = (least_power(cue_of(meant.state), line), *RETRIED_POWERS)
    strokes = (meant.shot._replace(power=each) for each in powers)
    retried = [hand.potting(meant.state, line, stroke) for stroke in strokes]
    plan = max((plan for plan in retried if plan.pot), key=lambda plan: plan.value, default=None)
    if not plan or plan.value - meant.value < choice.loss / 2:
        return None
    if plan.shot.power < meant.shot.power:
        return Reason("too_hard", {**pot_facts(line), "drops": bool(meant.pot)})
    # A little too soft is told only where the softest trial is the one that fails.
    if meant.pot and meant.trials[SOFTEST].pots(line):
        return None
    return Reason("too_soft", {**pot_facts(line), "drops": bool(meant.pot)})


def other_foul(choice: Choice) -> Reason | None:
    fouls = _risked(choice, lambda trial: trial.foul not in (None, "scratch", "wrong_ball"))
    return Reason("foul", {"foul": fouls[0].foul}) if fouls else None


def poor_place(choice: Choice) -> Reason | None:
    pot = choice.best.pot
    if not pot or choice.best.value - choice.here.value < choice.loss / 2:
        return None
    return Reason("poor_place", pot_facts(pot))


def pot_was_on(choice: Choice) -> Reason | None:
    pot, meant = choice.best.pot, choice.meant
    if not pot or meant.line or (choice.hand.scores(meant.trials[0]) and meant.worth > MISSED):
        return None
    return Reason("pot_was_on", pot_facts(pot))


def easier_pot(choice: Choice) -> Reason | None:
    meant, best = choice.meant, choice.best
    if not best.pot or not meant.line or best.pot[:2] == meant.line[:2]:
        return None
    margins = (
        margin_from(cue_of(meant.state), meant.line),
        margin_from(cue_of(best.state), best.pot),
    )
    gain = (best.chance - meant.chance) * (best.worth - MISSED)
    if margins[1] < EASIER * margins[0] or (meant.pot and gain < choice.loss / 2):
        return None
    return Reason("easier_pot", pot_facts(best.pot))


def position_lost(choice: Choice) -> Reason | None:
    hand, meant = choice.hand, choice.meant
    left, better = meant.trials[0], choice.best.trials[0]
    if not meant.pot or not hand.scores(left) or not hand.scores(better) or left.after.hand:
        return None
    if left.after.ending or better.after.ending:
        return None
    (chance, _), (better_chance, following) = hand.easiest(left.after), hand.easiest(better.after)
    if not following or better_chance < chance + BETTER_PLACED:
        return None
    facts = {"ball": meant.pot.ball, "next": following.ball, "none": chance < HARD}
    return Reason("position_lost", facts)


def safety_better(choice: Choice) -> Reason | None:
    meant, safe = choice.meant, choice.best.trials[0]
    if not meant.line or choice.best.line or not leaves_nothing(choice.hand, safe):
        return None
    if pot_chance(cue_of(meant.state), meant.line, meant.shot.power) >= EASY:
        return None
    return Reason("safety_better", pot_facts(meant.line))


def left_open(choice: Choice) -> Reason | None:
    hand, left = choice.hand, choice.meant.trials[0]
    if not _passes(hand, left) or not leaves_nothing(hand, choice.best.trials[0]):
        return None
    chance, line = hand.easiest(left.after)
    return Reason("left_open", pot_facts(line)) if line and chance >= EASY else None


def leaves_nothing(hand: SteadyHand, trial: Trial) -> bool:
    """Whether the opponent comes to the table with no easy pot."""
    return _passes(hand, trial) and hand.easiest(trial.after)[0] < HARD


def _passes(hand: SteadyHand, trial: Trial) -> bool:
    return trial.after.turn != hand.seat and not trial.foul and not trial.after.ending


KINDS = (
    *(eight_at_risk, wrong_ball, blocked, scratch, wrong_call, power, other_foul, poor_place),
    *(pot_was_on, easier_pot, position_lost, safety_better, left_open),
)
