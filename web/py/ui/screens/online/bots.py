"""The bots' worker, for a table that others are waiting at."""

from __future__ import annotations

import asyncio

from ....bots.budget import BotJob
from ....bots.effort import DEEP
from ....locales import t
from ...platform.bundles import DownloadError
from ...platform.worker import bot_worker
from ...widgets import sheets
from ...widgets.fetching import level_6_fault

RETRY = 5.0  # s after the bots' code could not be fetched


class RetryingBots:
    @property
    def pause(self) -> float:
        return bot_worker.pause

    async def choose(self, job: BotJob) -> str:
        told = False
        while True:
            try:
                return await bot_worker.choose(job)
            except DownloadError:
                if not told:
                    told = True
                    deep = job.level == DEEP
                    sheets.toast(t(level_6_fault() if deep else "common.fault.download_help"))
                await asyncio.sleep(RETRY)
