"""The set phrases that the others said while the player was away."""

from __future__ import annotations

from .....locales import number, t
from .....online.cafe.messages import Talk
from .....online.lobby import Lobby
from .....online.messages import EMOJI, PHRASES
from .....playback.online import OnlineMatch
from ....widgets import sheets
from ....widgets.controls import button
from ....widgets.markup import Child, h
from ...online.chat import phrase_text
from ...online.room import Addition
from ...online.words import person
from .callers import name_of
from .room import CafeRoom

MOST_SHOWN = 5


class MissedTalk(Addition):
    def __init__(self, room: CafeRoom) -> None:
        self._room = room
        self._read = room.me.talk[-1].number if room.me.talk else 0

    def state(self) -> object:
        return len(self._unread())

    def _unread(self) -> list[Talk]:
        me = self._room.me
        missed = (each for each in me.talk if each.missed and each.number > self._read)
        readable = (each for each in missed if not each.typed and each.text in (*PHRASES, *EMOJI))
        return [each for each in readable if each.key != me.key][-MOST_SHOWN:]

    def _lines(self) -> Child:
        lines = [
            h("li", h("b", person(name_of(self._room, each.key)), ": "), phrase_text(each.text))
            for each in self._unread()
        ]
        return h("ul.missed-talk", lines) if lines else None

    def _titled(self) -> Child:
        lines = self._lines()
        return h("div", h("h3.label", t("cafe.missed_talk")), lines) if lines else None

    def lobby(self, lobby: Lobby) -> Child:
        return h("section.card", titled) if (titled := self._titled()) else None

    def result(self, source: OnlineMatch) -> Child:
        return self._titled()

    def tools(self, source: OnlineMatch) -> Child:
        if not (unread := self._unread()):
            return None
        label = t("cafe.missed_talk")
        count = h("span.unread", number(len(unread)))
        return button("missed-talk", count, self._show, look="bare", aria_label=label, title=label)

    def _show(self) -> None:
        if unread := self._unread():
            sheets.show(t("cafe.missed_talk"), self._lines(), name="missed-talk")
            self._read = unread[-1].number
            self._room.settle()
