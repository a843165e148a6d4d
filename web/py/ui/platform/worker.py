"""The bots' worker, from the page's side. It starts with the first job."""

from __future__ import annotations

import asyncio
import json
from typing import Any, TypeVar

from pyscript import window
from pyscript.ffi import create_proxy

from ...bots.budget import BOT_PAUSE, BotJob
from ...bots.effort import DEEP
from ...bots.jobs import Job, decode_result, encode
from . import dom
from .bundles import DownloadError, deep
from .device import settings

R = TypeVar("R")
SILENCE = 45.0  # s without a reply, after which the worker counts as dead
TRIES = 3


class BotWorker:
    def __init__(self) -> None:
        self._worker: Any = None
        self._number = 0
        self._reply: asyncio.Future[dict[str, Any]] | None = None
        self._one_at_a_time = asyncio.Lock()
        self._listener = create_proxy(self._hear)

    @property
    def pause(self) -> float:
        return BOT_PAUSE * settings.pace

    async def choose(self, job: BotJob) -> str:
        return await self.run(job)

    async def run(self, job: Job[R]) -> R:
        """Run a job in the worker. Cancelling this stops the work."""
        game, layer = job.game, job.layer
        more = {"bots": [], "coach": ["coach", f"{game}-coach"]}
        bundles = ["core", game, f"{game}-bot", *more.get(layer, [layer])]
        if getattr(job, "level", 0) == DEEP and deep(game):
            bundles.append(deep(game))
        message = {
            "site": json.loads(dom.element("site").textContent),
            "base": window.location.href,
            "bundles": bundles,
            "module": f"{__name__.partition('.')[0]}.{layer}.worker",
            "request": encode(job),
        }
        async with self._one_at_a_time:
            for _ in range(TRIES):
                reply = await self._send(message)
                if "reply" in reply:
                    return decode_result(job, reply["reply"])
        if "PythonError" in reply["error"]:
            raise RuntimeError(reply["error"])
        raise DownloadError(reply["error"])

    async def _send(self, message: dict[str, Any]) -> dict[str, Any]:
        if self._worker is None:
            self._worker = window.Worker.new(dom.glue.url("worker.js"), type="module")
            self._worker.onmessage = self._worker.onerror = self._listener
        self._number += 1
        self._reply = asyncio.get_event_loop().create_future()
        self._worker.postMessage(json.dumps({**message, "number": self._number}))
        reply: dict[str, Any] = {"error": "no reply"}
        try:
            reply = await self._await_reply(self._reply)
        finally:
            # Nothing can interrupt a worker, so one that is unwanted or failed is replaced.
            if "reply" not in reply:
                self._worker.terminate()
                self._worker = None
        return reply

    async def _await_reply(self, reply: asyncio.Future[dict[str, Any]]) -> dict[str, Any]:
        await asyncio.wait([reply], timeout=SILENCE)
        return reply.result() if reply.done() else {"error": "no reply"}

    def _hear(self, event: Any) -> None:
        died = {"number": self._number, "error": "the worker failed"}
        reply = json.loads(event.data) if event.type == "message" else died
        if reply["number"] == self._number and self._reply and not self._reply.done():
            self._reply.set_result(reply)


bot_worker = BotWorker()
