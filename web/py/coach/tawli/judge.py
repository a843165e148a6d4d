"""How good a turn, a double or a take was, by the bot's values without its misjudgements."""

from __future__ import annotations

from collections.abc import Sequence

from ...bots.effort import Effort
from ...bots.tawli import cube
from ...bots.tawli.race import is_race
from ...bots.tawli.search import Ranked, at_a_glance, most_off_first, reconsidered
from ...bots.tawli.worth import MARS, valuer
from ...engines.core import IllegalAction, View
from ...engines.tawli import notation
from ...engines.tawli.board import OFF, Board
from ...engines.tawli.state import ANSWER, CUBE, MOVE, Seen, board_seen
from ...engines.tawli.turn import Turn
from ..plugin import Judgement
from ..verdict import Line, figures, mark_for
from .doubling import cube_fault
from .faults import fault
from .scale import SCALES

SLIGHT = 0.02  # a play that seems this close to the best is not looked into
RIVALS, MARGIN = 2, 0.03  # how many plays it is held against, and how far behind they may seem
LINES = 5


def outcome_of(turn: Turn, action: str) -> Board:
    roll = tuple(turn.before["dice"])
    return notation.read(turn.movement, turn.start, roll, notation.plain(action))[0]


class Values:
    """The worths that are judged by, in the bot's unit. The deeper look has its own."""

    def rivals(self, view: View[Seen], outcome: Board, effort: Effort) -> dict[Board, float]:
        """Of the outcome that was played and its rivals. It comes first, and so wins a tie."""
        valuing, turn = valuer(view.options["variant"]), Turn.of(view)
        # The race net can be far out in rare positions, so it may not argue for bearing off fewer.
        least = outcome.mine[OFF] if is_race(turn.start) else 0
        found = at_a_glance(valuing, [each for each in turn.plays if each.mine[OFF] >= least])
        rivals = [board for worth, board in found[:RIVALS] if worth > found[0][0] - MARGIN]
        # Valued again, since the bot's order has bonuses for tidiness that are worth no points.
        worths = {board: valuing.after(board) for board in (outcome, *rivals)}
        if max(worths.values()) - worths[outcome] <= SLIGHT or effort.out_of_time():
            return worths
        return {board: reconsidered(valuing, worth, board) for board, worth in worths.items()}

    def best_plays(self, view: View[Seen], effort: Effort) -> Ranked:
        variant, turn = view.options["variant"], Turn.of(view)
        valuing, points = valuer(variant), SCALES[variant].points
        likely = [board for _, board in at_a_glance(valuing, turn.plays)[:LINES]]
        found = [(reconsidered(valuing, valuing.after(board), board), board) for board in likely]
        # Rounded as it is shown: where the result is certain, the bot's tidy order stands.
        found.sort(key=lambda each: -round(points * each[0], 3))
        return most_off_first(found) if is_race(turn.start) else found

    def cube_choices(self, view: View[Seen], effort: Effort) -> dict[str, float]:
        return cube.choices(view)


ORDINARY = Values()


def judge(
    view: View[Seen], played: str, effort: Effort, values: Values = ORDINARY
) -> Judgement | None:
    if len(view.moves) < 2:
        return None
    if view.table["phase"] == MOVE:
        return _judge_turn(view, played, effort, values)
    return _judge_cube(view, played, values.cube_choices(view, effort))


def _judge_turn(view: View[Seen], played: str, effort: Effort, values: Values) -> Judgement:
    variant, turn = view.options["variant"], Turn.of(view)
    scale, outcome = SCALES[variant], outcome_of(turn, played)
    worths = values.rivals(view, outcome, effort)
    best = max(worths, key=worths.__getitem__)
    loss = worths[best] - worths[outcome]
    mark, reason = mark_for(loss, scale.limits), None
    if mark:
        reason = fault(view, outcome, best) or figures(
            worths[best] * scale.points, worths[outcome] * scale.points
        )
    loss = round(loss * scale.points, 4)
    return Judgement(turn.spelled(best), loss, mark, reason, _advantage(worths[outcome]))


def _judge_cube(view: View[Seen], played: str, choices: dict[str, float]) -> Judgement:
    valuing = valuer("cube")
    best = max(choices, key=choices.__getitem__)
    loss = choices[best] - choices[played]
    mark = mark_for(loss, SCALES["cube"].limits)
    board = board_seen(view.table, view.turn or 0)
    if view.table["phase"] == CUBE:
        worth = valuing.on_roll(board)
    else:
        worth = -1.0 if played == "drop" else valuing.after(board)
    reason = cube_fault(view, played) if mark else None
    return Judgement(best, round(loss, 4), mark, reason, _advantage(worth))


def _advantage(worth: float) -> float:
    """1 is a certain mars."""
    return round(max(-1.0, min(worth / MARS, 1.0)), 3)


def lines(view: View[Seen], effort: Effort, values: Values = ORDINARY) -> list[Line]:
    """The best plays of the roll, or the cube's two choices. Empty while a roll is due."""
    if view.result or view.table["phase"] not in (MOVE, CUBE, ANSWER):
        return []
    if view.table["phase"] != MOVE:
        choices = sorted(values.cube_choices(view, effort).items(), key=lambda each: -each[1])
        return [Line([action], round(worth, 3)) for action, worth in choices]
    turn, points = Turn.of(view), SCALES[view.options["variant"]].points
    found = values.best_plays(view, effort)
    return [Line([turn.spelled(board)], round(points * worth, 3)) for worth, board in found]


def solves(view: View[Seen], played: str, answers: Sequence[str]) -> bool:
    """Any order of moves that leaves an answer's board."""
    if view.table["phase"] != MOVE:
        return played in answers
    turn = Turn.of(view)
    try:
        outcome = outcome_of(turn, played)
    except IllegalAction:
        return False
    return any(outcome == outcome_of(turn, answer) for answer in answers)
