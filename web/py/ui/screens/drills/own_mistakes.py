"""`#/drills/mistakes`: the next of a person's own mistakes that is due."""

from __future__ import annotations

from ....coach.words import GameWords
from ....drills import mistakes
from ....drills.mistakes import Drill
from ....engines.core import RecordError
from ....locales import t
from ....match import Match
from ....playback.drill import RIGHT, DrillMatch
from ....storage.person import Person
from ... import router
from ...platform import bundles
from ...platform.device import store
from ...platform.page import today
from ...play import coach
from ...play.run import play
from ...widgets.controls import button, link_button
from ...widgets.markup import Child
from .decoration import DrillDecoration
from .parts import route


async def show(person: Person) -> None:
    due = [
        each for each in mistakes.due(store, person, today()) if coach.has_coach(each.found.game)
    ]
    for done, drill in enumerate(due):
        await bundles.load(drill.found.game)
        words = await coach.load_words(drill.found.game)
        try:
            match = drill.match()
        except RecordError as error:
            if store.has(drill.entry):
                store.reject(drill.entry.key, error)
        else:
            await play(OwnMistake(drill, match, words, len(due) - done))
    more = link_button("drills", t("common.drills"), route("for", person), "target", "primary")
    router.message(t("drills.mistakes"), t("drills.all_done"), more)


class OwnMistake(DrillDecoration):
    def __init__(self, drill: Drill, match: Match, words: GameWords, left: int) -> None:
        answers, players = [drill.mistake.best], match.record.players
        super().__init__(DrillMatch(match, answers, players, words.prepares, lenient=True), words)
        self._drill, self._left = drill, left
        self._answered = False
        self._days: int | None = None  # until it comes back

    def record(self) -> None:
        if not self._answered:
            self._days = mistakes.answer(store, self._drill, self.source.state == RIGHT, today())
            self._answered = True

    def note(self) -> Child:
        if not self._answered:
            return t("drills.left", number=self._left)
        return t("drills.comes_back", count=self._days) if self._days else t("drills.learnt")

    def onward(self, look: str) -> Child:
        return button("next", t("drills.next"), router.show_route, look=look)
