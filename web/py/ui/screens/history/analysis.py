"""A bot's opinion of every move of a match."""

from __future__ import annotations

from collections.abc import Callable

from ....bots.budget import TIME_CAP
from ....bots.effort import Verdict
from ....bots.jobs import JudgeJob
from ....engines.core import CHANCE
from ....locales import t
from ....match import Match
from ....match.match import SEAT_ACTIONS
from ...platform.worker import bot_worker
from ...widgets.markup import Child, h

LEVEL = 3
WORST = 8


class Analysis:
    def __init__(self, match: Match) -> None:
        self._match = match
        self.moves = [
            at
            for at, step in enumerate(match.steps)
            if step.seat not in (None, CHANCE)
            and step.action not in (*match.rules.any_time, *SEAT_ACTIONS)
        ]
        self.verdicts: dict[int, Verdict] = {}  # by step

    @property
    def finished(self) -> bool:
        return len(self.verdicts) == len(self.moves)

    async def run(self, progressed: Callable[[], None]) -> None:
        """Judge each move in turn. Called again after a cancel, it skips those already judged."""
        for at in self.moves[len(self.verdicts) :]:
            step = self._match.steps[at]
            view = self._match.view(step.seat, at - 1)
            job = JudgeJob(view, step.action, LEVEL, "review", TIME_CAP)
            self.verdicts[at] = await bot_worker.run(job)
            progressed()

    def worst(self) -> list[int]:
        marked = [at for at, verdict in self.verdicts.items() if verdict.mark]
        return sorted(sorted(marked, key=lambda at: -self.verdicts[at].loss)[:WORST])

    def plot(self, cursor: int | None = None) -> Child:
        """The first seat's advantage, upward, from left to right. What is unjudged stays blank."""
        last = max(1, len(self._match.steps) - 1)
        heights = {at: 30 - 28 * verdict.advantage for at, verdict in self.verdicts.items()}
        heights = {0: 30.0, **heights}
        if self.finished:  # a resignation, a flag or an agreed draw leaves the position as it was
            heights.setdefault(last, heights[max(heights)])
        points = {at: f"{300 * at / last:.1f} {height:.1f}" for at, height in heights.items()}
        line, end = "L".join(points.values()), f"{300 * max(points) / last:.1f}"
        return h(
            "svg.plot",
            h("path.behind", d=f"M0 0L{line}L{end} 0z"),
            h("path.lead", d=f"M0 60L{line}L{end} 60z"),
            h("path.even", d="M0 30H300"),
            None if cursor is None else h("path.cursor", d=f"M{300 * cursor / last:.1f} 0V60"),
            h("path.worst", d="".join(f"M{points[at]}h0" for at in self.worst()) or None),
            viewBox="0 0 300 60",
            preserveAspectRatio="none",
            role="img",
            aria_label=t("review.plot"),
        )
