"""The winner stays at the table, and the loser joins the back of the queue."""

from __future__ import annotations

from collections.abc import Sequence

from .form import Form, Sides


class StaysOn(Form):
    """`here` is the queue, with those at the table first. Pairs form as the queue has them."""

    def note(self, sides: Sides, winner: int | None) -> bool:
        """After a draw the first side stays: it holds the table, and has not been beaten."""
        stay, rise = sides[winner or 0], sides[1 - (winner or 0)]
        queue = [each for each in self.here if each not in stay + rise]
        self.here = [each for each in (*stay, *queue, *rise) if each in self.here]
        return super().note(sides, winner)

    def upcoming(self, under_way: Sequence[Sides] = ()) -> list[Sides]:
        size = self.sizes[0]
        if under_way or len(self.here) < 2 * size:
            return []
        return [(tuple(self.here[:size]), tuple(self.here[size : 2 * size]))]

    def streak(self, side: tuple[int, ...]) -> int:
        """How many of the latest matches this side has won in a row."""
        count = 0
        for sides, winner in reversed(self.played):
            if winner is None or sides[winner] != side:
                break
            count += 1
        return count
