"""Calls the player to their turn: with a sound, and in the title of a tab that is out of sight."""

from __future__ import annotations

from ....locales import separator, t
from ....playback.online import OnlineMatch
from ...platform import dom, page, sound
from .room import Room


class TurnAlerts:
    def __init__(self, source: OnlineMatch, room: Room) -> None:
        self._source, self._room = source, room
        self._alerted = False  # to this turn

    def check(self) -> None:
        view = self._source.newest
        own_turn = view.turn in self._source.here or self._room.called
        may_act = not view.chance or self._room.called
        if own_turn and may_act and not self._alerted:
            sound.play("alert", 1.0 if page.hidden() else 0.4)
        self._alerted = own_turn and (self._alerted or may_act)
        self._set_title()

    async def run(self) -> None:
        try:
            with dom.listening("visibilitychange", lambda _: self._set_title()):
                await self._source.until_left()
        finally:
            page.set_title(t("common.title"))

    def _set_title(self) -> None:
        call = f"● {t('common.your_turn')}{separator()}" if self._alerted and page.hidden() else ""
        page.set_title(call + t("common.title"))
