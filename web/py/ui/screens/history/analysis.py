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

    def plot(self, cursor: int) -> Child:
        """The first seat's advantage, upward, from left to right."""
        last = len(self._match.steps) - 1
        points = {
            at: f"{300 * at / last:.1f} {30 - 28 * verdict.advantage:.1f}"
            for at, verdict in self.verdicts.items()
        }
        end = 300 * max(points, default=0) / max(last, 1)
        return h(
            "svg.plot",
            h("path.lead", d=f"M0 60V30L{' '.join(points.values()) or '0 30'}L{end:.1f} 60z"),
            h("path.even", d="M0 30H300"),
            h("path.cursor", d=f"M{300 * cursor / max(last, 1):.1f} 0V60"),
            h("path.worst", d="".join(f"M{points[at]}h0" for at in self.worst()) or None),
            viewBox="0 0 300 60",
            preserveAspectRatio="none",
            role="img",
            aria_label=t("history.plot"),
        )
