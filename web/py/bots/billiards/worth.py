"""What a table is worth to a seat, from geometry alone."""

from __future__ import annotations

from ...engines.billiards.pots import Line
from ...engines.billiards.rules import Billiards
from ...engines.billiards.state import State
from ...engines.billiards.table import CUE, EIGHT, Balls
from .lines import ease, open_lines

EVEN = 0.5
MISS = 0.3  # the turn lost, with the balls left anyhow
FOUL = 0.08
CAREFUL = 35  # an error of aim that makes easy pots stand out, however steady the hand
TIED_UP = 0.72  # what a ball with no open line leaves of the chance to clear the table


class Judge:
    def __init__(self, rules: Billiards, seat: int, position: bool) -> None:
        self.rules, self.seat, self.position = rules, seat, position
        # Most shots that are tried leave the object balls alike, and differ in the cue ball.
        self._lines: dict[Balls, dict[int, list[Line]]] = {}

    def lines(self, balls: Balls, wanted: tuple[int, ...]) -> list[list[Line]]:
        known = self._lines.setdefault(balls[1:], {})
        for ball in wanted:
            if ball not in known:
                known[ball] = open_lines(balls, ball)
        return [known[ball] for ball in wanted]

    def worth(self, state: State) -> float:
        if state.ending:
            winner = state.ending.winner
            return EVEN if winner is None else float(winner == self.seat)
        ours = state.turn == self.seat
        potted = [ball for ball, _ in state.last.pots] if state.last else []
        if CUE in potted or (state.hand and not ours):
            return FOUL
        if ours and not potted:
            return MISS  # on the practice table
        if not self.position:
            return 0.7 if ours else MISS
        prospect = self.prospect(state)
        return 0.42 + 0.55 * prospect if ours else 0.47 - 0.4 * prospect

    def prospect(self, state: State) -> float:
        """From 0 to 1: how well the seat to act stands to pot, and then to go on."""
        balls, targets, cue = state.balls, self.rules.targets(state), state.balls[CUE]
        assert cue
        best = second = 0.0
        onward = 1.0
        for lines in self.lines(balls, targets):
            chance = 0.0
            for line in lines:
                chance = max(chance, ease(balls, cue, line, CAREFUL, max(chance, second)))
            best, second = max(best, chance), max(second, min(best, chance))
            onward *= _freedom(lines)
        if balls[EIGHT] and EIGHT not in targets:
            onward *= _freedom(self.lines(balls, (EIGHT,))[0])
        if state.hand:
            best = second = 1.0
        next_pot = best if len(targets) == 1 else 0.85 * best + 0.15 * second
        return next_pot * (0.4 + 0.6 * onward)


def _freedom(lines: list[Line]) -> float:
    room = 0.0
    for line in lines:
        room += line.window
    return TIED_UP + (0.99 - TIED_UP) * room / (room + 0.012)
