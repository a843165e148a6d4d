"""Checks each match that ends, and puts it into the history, whichever screen is up."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from ....locales import t
from ....online import Crypto
from ....online.audit import Audit, Verdict
from ....online.participant import Participant
from ....online.witness import Witness
from ....storage.library import NEW
from ....wording import phrases
from ...platform import device, tasks
from ...widgets import sheets

SLICE = 0.03  # s of replay between frames


class Checked(NamedTuple):
    verdict: Verdict
    history_key: str  # blank if it is not kept


class Results:
    def __init__(self, me: Participant, crypto: Crypto) -> None:
        self.checked: dict[str, Checked] = {}  # by match
        # The match on the screen, with a wait for its last step, which a replay would slow down.
        self.on_screen: dict[Witness, Callable[[], Awaitable[None]]] = {}
        self.missed: tuple[str, str] | None = None  # words and history key of one never shown
        self._me, self._crypto = me, crypto
        self._task: asyncio.Task[None] | None = None

    @property
    def due(self) -> Witness | None:
        held = self._me.previous, self._me.witness
        return next((each for each in held if each and each.journal.ended and not each.filed), None)

    def check(self) -> None:
        if (witness := self.due) and (self._task is None or self._task.done()):
            self._task = tasks.spawn(self._replay(witness, self.on_screen.get(witness)))

    async def _replay(self, witness: Witness, shown: Callable[[], Awaitable[None]] | None) -> None:
        audit, key = Audit(witness, self._crypto), ""
        try:
            if shown and not self._me.leaving:
                await shown()
            while not audit.verdict:
                slice_end = time.monotonic() + SLICE
                while not audit.verdict and time.monotonic() < slice_end:
                    audit.advance()
                await asyncio.sleep(0)
            if (match := audit.match) and match.result and witness.seat is not None:
                saved, standing = device.library.receive(match)
                key = saved.key
                seen = witness in self.on_screen and witness is self._me.witness
                if seen:
                    self.missed = None
                elif standing == NEW and not self._me.leaving:
                    won = phrases.verdict(saved.players, saved.winners, saved.left)
                    self.missed = t("online.missed", result=won), key
                    sheets.toast(self.missed[0])
            self.checked[witness.journal.id] = Checked(audit.verdict, key)
        finally:
            witness.filed = True
        if self._me.previous is witness:
            self._me.previous, self._me.changed = None, True
