"""`#/drills/<game>`: the next of that game's rated puzzles."""

from __future__ import annotations

import asyncio

from ....coach.puzzle import Puzzle, puzzles
from ....coach.words import GameWords
from ....drills import stream
from ....locales import digits, notation, t
from ....playback.drill import RIGHT
from ....storage.person import Person
from ... import router
from ...platform import bundles
from ...platform.device import store
from ...play import coach
from ...play.run import play
from ...widgets.controls import button
from ...widgets.markup import Child
from .decoration import DrillDecoration, puzzle_match


async def show(person: Person, game: str) -> None:
    await asyncio.gather(bundles.load(game), bundles.load(f"{game}-puzzles"))
    words = await coach.load_words(game)
    puzzle = stream.next_puzzle(stream.rating_of(store, person, game), puzzles(game))
    await play(RatedPuzzle(puzzle, person, words))


class RatedPuzzle(DrillDecoration):
    scored = False

    def __init__(self, puzzle: Puzzle, person: Person, words: GameWords) -> None:
        super().__init__(puzzle_match(puzzle, person.name, words), words)
        self._puzzle, self._person = puzzle, person
        self._rating = stream.rating_of(store, person, puzzle.game).rating
        self._change: int | None = None

    def record(self) -> None:
        """Only the first answer counts, and asking to be shown it is a miss."""
        if self._change is None:
            game, right = self.source.game, self.source.state == RIGHT
            before = stream.rating_of(store, self._person, game).rating
            self._rating = stream.answer(
                store, self._person, self._puzzle, puzzles(game), right
            ).rating
            self._change = self._rating - before

    def note(self) -> Child:
        rating = t("drills.your_rating", rating=self._rating)
        if self._change is None:
            return rating
        return rating, " ", notation(digits(f"({self._change:+})".replace("-", "−")))

    def onward(self, look: str) -> Child:
        return button("next", t("drills.next"), router.show_route, look=look)
