"""The day's puzzle, at `#/challenges/daily`."""

from __future__ import annotations

from ....coach.puzzle import Puzzle
from ....coach.words import GameWords
from ....locales import t
from ....playback.drill import RIGHT, SHOWN
from ....storage import progress
from ....storage.entries import MOST_STARS
from ....storage.notes import MatchNotes
from ...platform.device import store
from ...play import coach
from ...play.run import play
from ...widgets.controls import link_button
from ...widgets.markup import Child
from ...widgets.stars import star_row
from .decoration import DrillDecoration, puzzle_match

AT_STAKE = "stars"  # a note, so that a reload does not bring the first try back


async def show(puzzle: Puzzle, day: int) -> None:
    await play(DailyPuzzle(puzzle, day, await coach.load_words(puzzle.game)))


class DailyPuzzle(DrillDecoration):
    scored = False

    def __init__(self, puzzle: Puzzle, day: int, words: GameWords) -> None:
        super().__init__(puzzle_match(puzzle, "", words), words)
        self._day, self._key = day, progress.daily_key(day)
        self._notes = MatchNotes(store, f"puzzle.{self._key}")

    def title(self) -> str:
        return t("common.daily")

    def record(self) -> None:
        """Three stars at the first try, two at a later one, and one after seeing the answer."""
        noted = self._notes.get(AT_STAKE)
        stars = noted if isinstance(noted, int) and 0 < noted < MOST_STARS else MOST_STARS
        if self.source.state == RIGHT:
            progress.award(store, {self._key: stars})
        else:
            self._notes.set(AT_STAKE, min(stars, 1 if self.source.state == SHOWN else 2))

    def note(self) -> Child:
        stars = progress.stars(store)
        days = progress.streak(stars, self._day)
        streak = t("common.daily_streak", count=days) if days else None
        return star_row(stars.get(self._key, 0)), streak

    def onward(self, look: str) -> Child:
        """The streak asks for the right answer to be played, so until then nothing leads on."""
        if self.source.state != RIGHT:
            return None
        return link_button("more", t("drills.more"), f"#/drills/{self.source.game}", look=look)
