"""The bots' worker, for a table that others are waiting at."""

from __future__ import annotations

import asyncio

from ....bots.budget import BotJob
from ...platform.bundles import DownloadError
from ...platform.worker import bot_worker

RETRY = 5.0  # s after the bots' code could not be fetched


class RetryingBots:
    @property
    def pause(self) -> float:
        return bot_worker.pause

    async def choose(self, job: BotJob) -> str:
        while True:
            try:
                return await bot_worker.choose(job)
            except DownloadError:
                await asyncio.sleep(RETRY)
