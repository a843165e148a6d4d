"""The whole match's moves. They are drawn once and marked in place, so that no tap is lost."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....match import Match
from ....playback.analysis import Analysis
from ....playback.review import ReviewedMatch
from ...platform import dom
from ...widgets.markup import Child, h


class EveryMove:
    def __init__(
        self,
        source: ReviewedMatch,
        analysis: Analysis,
        moves: Callable[[Match, Callable[[int, str], Child]], Child],
    ) -> None:
        self._source, self._analysis = source, analysis
        self._steps: list[int] = []
        self._scrolled_for: tuple[int, int] | None = None  # the place, and how many marks
        self.markup = h("div.every-move", moves(source.match, self._move))

    def _move(self, at: int, written: str) -> Child:
        self._steps.append(at)
        return h("span", written, id=f"move-{at}", on_click=partial(self._go, at))

    def _go(self, at: int) -> None:
        """A marked move's comment is on the position before it."""
        verdict = self._analysis.verdicts.get(at)
        self._source.go(at - 1 if verdict and verdict.mark else at)

    def update(self) -> None:
        place = self._source.place
        marks = {at: each.mark for at, each in self._analysis.verdicts.items() if each.mark}
        for at, mark in marks.items():
            if move := dom.element(f"move-{at}"):
                move.className = mark
                move.toggleAttribute("data-next", at == place + 1)
        if old := dom.find(".every-move [aria-current]"):
            old.removeAttribute("aria-current")
        last = max((at for at in self._steps if at <= place), default=0)
        if move := dom.element(f"move-{last}"):
            move.setAttribute("aria-current", "step")
        if (place, len(marks)) != self._scrolled_for:  # a new mark widens its move
            self._scrolled_for = place, len(marks)
            self._scroll(last)

    def _scroll(self, at: int) -> None:
        """Only the list itself, which `scrollIntoView` would not promise."""
        if moves := dom.find(".every-move .moves"):
            move, box = dom.element(f"move-{at}"), moves.getBoundingClientRect()
            if not move:
                moves.scrollTo(0, 0)
                return
            own = move.getBoundingClientRect()
            moves.scrollBy(
                own.left - box.left - (box.width - own.width) / 2,
                own.top - box.top - (box.height - own.height) / 2,
            )
