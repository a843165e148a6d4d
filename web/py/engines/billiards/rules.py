"""8-ball. The physics gives a shot's outcome, and these rules judge it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import ClassVar

from ..core import Chance, IllegalAction, Option, Result, Rules
from . import packing, position
from .rack import draw_rack, misplaced, read_rack, return_cue, spot_eight
from .settling import within_reach
from .shot import Outcome, Shot, numbers, read_logged, read_shot, write_logged
from .simulation import simulate
from .state import ANYWHERE, HEAD, MAX_DRY, Call, Ending, Last, Seen, State, call_of, seen
from .table import BALLS, CUE, EIGHT, GROUPS, POCKETS, Balls, fits, group_of, moved


class Billiards(Rules[State]):
    choices: ClassVar[Mapping[str, Option]] = {
        "racks": Option(1, (1, 2, 3, 5)),
        "spot_eight": Option(False, (False, True)),
    }
    needs_eight = True  # whether a rack is over once the 8 is down
    old_spelling = False  # True settles shots as the first release did, to audit its logs
    pack = staticmethod(packing.pack)
    unpack = staticmethod(packing.unpack)

    # The rules that a variant may replace.

    def targets(self, state: State) -> tuple[int, ...]:
        """The balls that the seat to act may touch first."""
        own = GROUPS[state.groups[state.turn]] if state.groups else range(1, BALLS)
        return tuple(ball for ball in own if state.balls[ball] and ball != EIGHT) or (EIGHT,)

    def callable_balls(self, state: State) -> tuple[int, ...]:
        """If there are any, the shot needs a call."""
        return (EIGHT,) if self.targets(state) == (EIGHT,) else ()

    def foul(self, state: State, outcome: Outcome) -> str | None:
        if any(ball == CUE for ball, _ in outcome.pots):
            return "scratch"
        if not outcome.first:
            return "no_contact"
        return None if outcome.first in self.targets(state) else "wrong_ball"

    def scoring_ball(self, state: State, outcome: Outcome) -> int | None:
        """The pot that earns another shot, and on an open table its group."""
        targets = self.targets(state)
        return next((ball for ball, _ in outcome.pots if ball in targets), None)

    def claimed(self, state: State) -> State:
        """On an open table with one group gone, the shooter takes that group."""
        gone = [] if state.groups else gone_groups(state.balls)
        return replace(state, groups=groups_with(state.turn, gone[0])) if gone else state

    def after_break(self, state: State, after: State, outcome: Outcome, foul: str | None) -> State:
        if after.balls[EIGHT] or not self.options["spot_eight"]:
            return self.after_shot(state, after, outcome, foul)
        spotted = self.after_shot(
            state, replace(after, balls=spot_eight(after.balls)), outcome, foul
        )
        return spotted if foul else replace(spotted, turn=state.turn)

    def after_shot(self, state: State, after: State, outcome: Outcome, foul: str | None) -> State:
        """`after` has the balls where the shot left them, and is yet to be judged."""
        seat = state.turn
        if not after.balls[EIGHT]:
            reason = self._eight_down(state, outcome, foul)
            return ended(after, reason, seat if reason == "eight" else 1 - seat)
        if after.dry >= MAX_DRY:
            return ended(after, "stalemate", None)
        if foul:
            balls = after.balls if after.balls[CUE] else return_cue(after.balls)
            return self.claimed(replace(after, balls=balls, turn=1 - seat, hand=ANYWHERE))
        group = group_of(self.scoring_ball(state, outcome) or CUE)
        if group is None:
            return self.claimed(replace(after, turn=1 - seat))
        return after if state.groups else replace(after, groups=groups_with(seat, group))

    def _eight_down(self, state: State, outcome: Outcome, foul: str | None) -> str:
        if self.targets(state) != (EIGHT,):
            return "early_eight"
        if foul:
            return "eight_and_scratch" if foul == "scratch" else "eight_and_foul"
        return "eight" if state.call in outcome.pots else "wrong_pocket"

    def called(self, state: State, text: str) -> State:
        """The state after `call POCKET`, which means the 8, or `call POCKET BALL`."""
        ball, pocket = call_of(text)
        if not 0 <= pocket < len(POCKETS):
            raise IllegalAction("no_such_pocket")
        if not self.callable_balls(state):
            raise IllegalAction("no_call_needed")
        if ball not in self.callable_balls(state):
            raise IllegalAction("not_your_ball", ball=ball)
        return replace(state, call=Call(ball, pocket), safety=False)

    def chosen(self, state: State, choice: str) -> State:
        raise IllegalAction("no_such_choice")

    def first_breaker(self, chance: Chance) -> int:
        return chance.below(2)

    def fault(self, state: State) -> str | None:
        """The fault's code, if a position's phase could not arise under these rules."""
        if state.choices:
            return "choices"
        return "hand" if state.hand == HEAD and not state.breaking else None

    # Racking.

    def start(self) -> State:
        return State()

    def chance(self, state: State) -> str | None:
        return "rack" if state.ending or not state.rack else None

    def draw_lots(self, state: State, chance: Chance) -> str:
        return draw_rack(chance, state.breaker if state.rack else self.first_breaker(chance))

    def resolve(self, state: State, outcome: str) -> State:
        breaker, balls = read_rack(outcome)
        if state.rack and breaker != state.breaker:
            raise IllegalAction("unreadable")
        return State(state.scores, state.rack + 1, balls, breaker, breaker, True, hand=HEAD)

    # Playing.

    def turn(self, state: State) -> int:
        return state.breaker if state.ending else state.turn

    def spell(self, state: State, seat: int, action: str) -> str:
        """A shot is simulated here, once, and logged with its outcome."""
        verb, _, text = action.partition(" ")
        if verb != "shoot":
            return action
        shot = read_shot(text)
        self.check_ready(state)
        run = simulate(state.balls, shot)
        return write_logged(shot, run.old_outcome() if self.old_spelling else run.outcome())

    def has_old_spelling(self, state: State, action: str) -> bool:
        """Whether the first release logged this legal action with another outcome."""
        verb, _, text = action.partition(" ")
        return verb == "shoot" and simulate(state.balls, read_shot(text)).tight()

    def check_ready(self, state: State) -> None:
        """Raises IllegalAction unless the seat to act may shoot now."""
        if state.choices:
            raise IllegalAction("must_choose")
        if not state.call and not state.safety and self.callable_balls(state):
            raise IllegalAction("must_call")

    def apply(self, state: State, seat: int, action: str) -> State:
        verb, _, text = action.partition(" ")
        if verb == "shoot":
            shot, outcome = read_logged(action)
            self.check_ready(state)
            _check_outcome(state.balls, outcome)
            return self.judged(state, shot, outcome)
        if verb == "choose":
            return self.chosen(state, text)
        if verb not in ("place", "call"):
            raise IllegalAction("unreadable")
        if state.choices:
            raise IllegalAction("must_choose")
        if verb == "call":
            return self.called(state, text)
        x, y = numbers(text, 2)
        if reason := misplaced(state.balls, state.hand, x, y):
            raise IllegalAction(reason)
        return replace(state, balls=moved(state.balls, CUE, (x, y)))

    def judged(self, state: State, shot: Shot, outcome: Outcome) -> State:
        foul = self.foul(state, outcome)
        potted = any(ball != CUE for ball, _ in outcome.pots)
        after = State(
            state.scores,
            state.rack,
            _left(state.balls, outcome),
            state.turn,
            state.breaker,
            groups=state.groups,
            dry=0 if potted else state.dry + 1,
            last=Last(state.turn, shot, state.balls, outcome.first, outcome.pots, foul),
        )
        judge = self.after_break if state.breaking else self.after_shot
        return judge(state, after, outcome, foul)

    # Scoring.

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def racks_to_win(self) -> int:
        return int(self.options.get("racks", 1))

    def result(self, state: State) -> Result | None:
        ending, racks = state.ending, self.racks_to_win()
        if ending is None or ending.winner is None or state.scores[ending.winner] < racks:
            return None
        return Result((ending.winner,), state.scores, ending.reason if racks == 1 else "target")

    # Showing.

    def table(self, state: State, seat: int | None) -> Seen:
        if self.chance(state) or state.choices:
            return seen(state, (), ())
        return seen(state, self.targets(state), self.callable_balls(state))

    def write_position(self, state: State) -> str:
        return position.write(state)

    def read_position(self, text: str) -> State:
        return position.read(text, self)


def gone_groups(balls: Balls) -> list[str]:
    return [name for name, group in GROUPS.items() if not any(balls[ball] for ball in group)]


def groups_with(seat: int, group: str) -> tuple[str, ...]:
    names = tuple(GROUPS)
    return names if names[seat] == group else names[::-1]


def ended(state: State, reason: str, winner: int | None) -> State:
    """The break changes hands after a rack that somebody won."""
    scores = tuple(score + (seat == winner) for seat, score in enumerate(state.scores))
    breaker = state.breaker if winner is None else 1 - state.breaker
    return replace(state, scores=scores, breaker=breaker, ending=Ending(reason, winner))


def _left(balls: Balls, outcome: Outcome) -> Balls:
    lying = list(balls)
    for ball, _ in outcome.pots:
        lying[ball] = None
    for ball, spot in outcome.rests:
        lying[ball] = spot
    return tuple(lying)


def _check_outcome(balls: Balls, outcome: Outcome) -> None:
    """Refuse a logged outcome that leaves an impossible table. It is not simulated again."""
    named, left = [ball for ball, _ in (*outcome.pots, *outcome.rests)], _left(balls, outcome)
    struck = (
        ball
        for ball in named
        if not ((was := balls[ball]) and (now := left[ball]) and within_reach(now, was))
    )
    if (
        not all(balls[ball] for ball in (outcome.first, *named))
        or (not outcome.first and (any(struck) or outcome.rails))
        or not all(fits(left, ball, *spot) for ball, spot in outcome.rests)
    ):
        raise IllegalAction("bad_outcome")
