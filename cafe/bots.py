"""Bots think in a few processes of their own, so that no person's action waits for one."""

from __future__ import annotations

import asyncio
import os
import signal
import threading
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing import get_context, parent_process

from joodi.bots.budget import BotJob

from . import metrics

NICENESS = 10


def _set_up() -> None:
    def end_with_parent() -> None:  # which may be killed with no warning
        parent = parent_process()
        assert parent
        parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group
    threading.Thread(target=end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(NICENESS)


class BotPool:
    def __init__(self, processes: int) -> None:
        self._processes = processes
        self._pool: ProcessPoolExecutor | None = None  # until a bot is first needed
        self._waiting = 0

    async def choose(self, job: BotJob) -> str:
        """When many wait, each thinks for less time, so that the queue stays short."""
        if not self._pool:
            self._pool = ProcessPoolExecutor(self._processes, get_context("spawn"), _set_up)
        pool, self._waiting = self._pool, self._waiting + 1
        job = job._replace(time_cap=job.time_cap / max(1, self._waiting / self._processes))
        try:
            with metrics.BOT_MOVES.time():
                return await asyncio.get_running_loop().run_in_executor(pool, job.run)
        except BrokenExecutor:
            if self._pool is pool:
                self._pool = None
            raise
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False, cancel_futures=True)
