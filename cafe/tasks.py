"""Work in the background, whose failure is logged and stops nothing else."""

from __future__ import annotations

import asyncio
import logging
import traceback
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from . import metrics
from .limits import Refusal
from .store.database import StorageError

log = logging.getLogger(__name__)


def log_fault(error: BaseException) -> None:
    """Without the error's own text, which may quote a name or a hand."""
    metrics.FAULTS.inc()
    log.error("%s\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))


async def guarded(work: Awaitable[object]) -> None:
    try:
        await work
    except (StorageError, Refusal):
        pass  # the first is logged already, and the second is no fault
    except Exception as error:
        log_fault(error)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        task = asyncio.create_task(guarded(work))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        task.add_done_callback(lambda _: work.close())  # in case it never began

    def every(self, seconds: float, work: Callable[[], Awaitable[object]]) -> None:
        async def repeat() -> None:
            while True:
                await asyncio.sleep(seconds)
                await guarded(work())

        self.spawn(repeat())

    async def cancel(self) -> None:
        while running := list(self._running):
            for task in running:
                task.cancel()
            await asyncio.wait(running)
