"""Checks each match that ends, and puts it into the history, whichever screen is up."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ....locales import separated, t
from ....online.audit import AuditResult
from ....online.client_log import ClientLog
from ....online.participant import Participant
from ....storage.library import NEW, SEATED
from ....wording import phrases
from ...platform import device, tasks
from ...widgets import sheets

SLICE = 0.03  # s of replay between frames


class Checked(NamedTuple):
    verdict: AuditResult
    history_key: str  # blank if it is not kept


class Verifier:
    def __init__(self, me: Participant) -> None:
        self.checked: dict[str, Checked] = {}  # by match
        # The match on the screen. Its replay waits for the last animation, so as not to slow it.
        self.on_screen: dict[ClientLog, Callable[[], Awaitable[None]]] = {}
        self.missed: list[tuple[str, str]] = []  # result and history key of those never shown
        self._me = me
        self._task: asyncio.Task[None] | None = None

    @property
    def due(self) -> ClientLog | None:
        held = self._me.previous, self._me.log
        return next((each for each in held if each and each.journal.ended and not each.filed), None)

    def check(self) -> None:
        if (log := self.due) and (self._task is None or self._task.done()):
            self._task = tasks.spawn(self._replay(log, self.on_screen.get(log)))

    async def _replay(self, log: ClientLog, shown: Callable[[], Awaitable[None]] | None) -> None:
        audit, key = self._me.audit(log), ""
        try:
            if shown and not self._me.leaving:
                await shown()
            while not audit.verdict:
                slice_end = time.monotonic() + SLICE
                while not audit.verdict and time.monotonic() < slice_end:
                    audit.advance()
                await asyncio.sleep(0)
            if (match := audit.match) and match.result and log.seat is not None:
                saved, standing = device.library.receive(match, SEATED)
                key = saved.key
                seen = log in self.on_screen and log is self._me.log
                if not seen and standing == NEW and not self._me.leaving:
                    here = [log.seat] if log.seat in saved.winners else []
                    won = phrases.verdict_for(saved.players, saved.winners, saved.left, here)
                    self.missed.append((won, key))
                    told = (t("online.missed", result=each) for each, _ in self.missed)
                    sheets.toast(separated(*told))
            self.checked[log.journal.id] = Checked(audit.verdict, key)
        finally:
            self._me.mark_filed(log, stored=not (key and device.library.unsaved(key)))
