"""Typed messages and voice, on the screens of a friends' table."""

from __future__ import annotations

from .....online.cafe.talk import among_friends
from .....online.lobby import Lobby
from .....playback.online import OnlineMatch
from ....widgets import sheets
from ....widgets.markup import Child, h
from ...online.room import Addition
from .room import CafeRoom
from .typed_talk import SHEET, TypedTalk
from .voice import Voice


class Conversation(Addition):
    def __init__(self, room: CafeRoom) -> None:
        self._room, self._typed, self._voice = room, TypedTalk(room), Voice(room)

    @property
    def _offered(self) -> bool:
        me = self._room.me
        return bool(me.lobby and not me.denied_reason and among_friends(self._room.device.venue))

    @property
    def attending(self) -> bool:
        return self._voice.on

    def state(self) -> object:
        return self._typed.state(), self._voice.state()

    async def run(self) -> None:
        self._room.watchers.append(self._update)
        try:
            await self._typed.run()
        finally:
            self._room.watchers.remove(self._update)
            self._voice.close()

    def _update(self) -> None:
        if not self._offered and (sheets.showing(SHEET) or sheets.showing("voice")):
            sheets.close()  # it would hide why the player is out
        self._typed.update()
        self._voice.update()

    def _ways_in(self) -> Child:
        voice = self._voice
        buttons = h("div.buttons.talk", self._typed.opener(), voice.opener(), voice.mute_tool())
        return self._typed.latest(), voice.people(), buttons

    def lobby(self, lobby: Lobby) -> Child:
        return h("section.card.conversation", self._ways_in()) if self._offered else None

    def result(self, source: OnlineMatch) -> Child:
        return h("div.conversation", self._ways_in()) if self._offered else None

    def tools(self, source: OnlineMatch) -> Child:
        return self._voice.tool() if self._offered else None

    def say_tool(self, phrases: Child) -> Child:
        return self._typed.tool(phrases) if self._offered else None

    def menu(self, source: OnlineMatch) -> Child:
        return self._voice.opener() if self._offered else None

    def badge(self, source: OnlineMatch, seat: int) -> Child:
        return self._voice.mark(source.log.terms.keys[seat])
