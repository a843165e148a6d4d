"""Running the coach over a match under review, and keeping what it finds."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ....coach.words import GameWords
from ....drills.collecting import collect
from ....locales import t
from ....playback.analysis import Analysis, ask_coach, ask_judge
from ....playback.review import ReviewedMatch
from ....storage import fair_play, reviews
from ....storage.entries import REVIEW
from ....storage.saved import Saved
from ...platform import bundles, tasks
from ...platform.device import library, people, store
from ...platform.worker import bot_worker
from ...play import coach
from ...play.plugin import ReviewWords
from ...widgets import sheets

KEEP_EVERY = 3  # s


class Analyser:
    def __init__(self, source: ReviewedMatch, saved: Saved, judge: ReviewWords | None) -> None:
        """`judge` words the verdicts of a game that has no coach, but a bot with a judge."""
        self.analysis = Analysis(source.match, source.may_see)
        self.coached = coach.has_coach(source.game)
        self.words: GameWords | None = None  # there by the first verdict
        if judge and judge.written and judge.occasion and not self.coached:
            self.words = GameWords(judge.written, judge.occasion, lambda *_: "")
        self.offered = self.coached or self.words is not None
        self.new_drills = 0
        self._match, self._saved = source.match, saved
        self._version = coach.version(source.game)
        self._task: asyncio.Task[None] | None = None
        self._kept_at, self._kept = time.monotonic(), 0

    @property
    def running(self) -> bool:
        return self._task is not None

    async def recall(self) -> None:
        """Take up the stored review, if there is one."""
        if store.has(REVIEW.at(self._saved.key)) and not fair_play.closed_by(store, self._saved):
            with suppress(bundles.DownloadError):  # `start` tries again, and says so
                await self._prepare()

    def closed(self) -> bool:
        """If so, the player is told why."""
        if route := fair_play.closed_by(store, self._saved):
            coach.say_closed(self._match.game, route)
        return bool(route)

    def note_help(self) -> None:
        """In a match that is under way, a review is as much help as a hint."""
        saved = library.find(self._saved.key)
        under_way = saved and saved.turn is not None and not (saved.helped or saved.imported)
        if saved and under_way:
            same = saved.code == self._saved.code  # else another tab has played on
            if match := self._match if same else library.open(saved):
                library.keep(match, replace(saved, helped=True))

    def start(self, changed: Callable[[], None], finished: Callable[[], None]) -> None:
        def ended(task: asyncio.Task[None]) -> None:
            self._task = None
            changed()
            if self.analysis.finished and not task.cancelled():
                finished()

        self._task = tasks.spawn(self._run(changed))
        self._task.add_done_callback(ended)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _prepare(self) -> None:
        self.words = self.words or await coach.load_words(self._match.game)
        if not self.analysis.asked and (stored := store.read(REVIEW.at(self._saved.key))):
            self.analysis.restore(stored, self._version)
            self._kept = len(self.analysis.asked)
            # The match may have ended since with no further decision, as by a resignation.
            if self.analysis.finished and stored.at < self._saved.updated:
                self._collect()
                self._kept = 0
                self._keep()

    def _collect(self) -> None:
        if self.coached and library.find(self._saved.key):
            verdicts = list(self.analysis.verdicts.values())
            self.new_drills = collect(self._match, self._saved, verdicts, store, people)

    async def _run(self, changed: Callable[[], None]) -> None:
        def progressed() -> None:
            changed()
            if time.monotonic() - self._kept_at > KEEP_EVERY:
                self._keep()

        try:
            await self._prepare()
            self.note_help()
            await self.analysis.run(
                ask_coach if self.coached else ask_judge, bot_worker, progressed
            )
            self._collect()
        except bundles.DownloadError:
            sheets.toast(t("common.fault.download_help"))
        finally:
            if not self._keep():
                sheets.toast(t("review.not_kept"))

    def _keep(self) -> bool:
        """False if there is no room. Nothing is kept of a match that is not on this device."""
        self._kept_at, asked = time.monotonic(), len(self.analysis.asked)
        if asked != self._kept and library.find(self._saved.key):
            if not reviews.keep(store, self._saved.key, self.analysis.stored(self._version)):
                return False
            self._kept = asked
        return True
