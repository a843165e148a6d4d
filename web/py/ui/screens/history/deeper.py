"""Level 6's verdicts on single decisions of a match under review. They are not stored."""

from __future__ import annotations

from collections.abc import Callable

from ....bots.effort import DEEP
from ....coach import Verdict
from ....coach.jobs import VerdictJob
from ....locales import t
from ....match import Match
from ...platform import bundles
from ...platform.worker import bot_worker
from ...widgets import sheets
from ...widgets.fetching import level_6_fetched


class DeeperLooks:
    def __init__(self, match: Match, changed: Callable[[int], None]) -> None:
        self._match, self._changed = match, changed
        self.offered = bool(bundles.deep(match.game))
        self.verdicts: dict[int, Verdict] = {}  # by step
        self.awaited: set[int] = set()

    async def look(self, first: Verdict) -> None:
        step = first.step
        if step in self.awaited:
            return
        self.awaited.add(step)
        self._changed(step)
        job = VerdictJob(self._match.view(first.seat, step - 1), first.played, step, DEEP)
        try:
            if await level_6_fetched(job.game):
                deeper = await bot_worker.run(job)
                self.verdicts[step] = deeper or first
        except bundles.DownloadError:
            sheets.toast(t("common.fault.download_help"))
        finally:
            self.awaited.discard(step)
        self._changed(step)
