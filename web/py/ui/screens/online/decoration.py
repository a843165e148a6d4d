"""What online play adds around the table."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any

from ....engines.core import IllegalAction, View
from ....locales import t
from ....online.participant import Refused, Said
from ....playback.online import OnlineMatch
from ....wording import phrases
from ....wording.online_actions import action_words
from ...platform import page, sound
from ...play.decoration import Decoration, Ending
from ...widgets import sheets
from ...widgets.controls import button, tool
from ...widgets.markup import Child, h
from . import people, turn_timer
from .alerts import TurnAlerts
from .banner import banner
from .chat import Chat
from .invite import invitation
from .result_sheet import after_match
from .room import Room
from .words import fair_play_button

OWN_REFUSALS = {"stale": "online.too_late", "older_device": "online.older_device"}


class OnlineDecoration(Decoration[OnlineMatch]):
    def __init__(self, source: OnlineMatch, room: Room) -> None:
        super().__init__(source)
        self.explain: Callable[[IllegalAction], str] = partial(phrases.refusal, source.game)
        self._room = room
        self._chat = Chat(room, source.log.terms.keys, source.redraw)
        self._alerts = TurnAlerts(source, room)
        source.on_update, source.on_idle = self._update, self._alerts.check

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._alerts.run())
            tasks.create_task(turn_timer.count_down(self.source))

    def _update(self) -> None:
        while self.source.notices:
            notice = self.source.notices.popleft()
            if isinstance(notice, Said):
                self._chat.hear(notice)
            else:
                self._show_refusal(notice)
        if page.hidden():  # it draws no frames, so its table never comes to rest
            self._alerts.check()
        if sheets.showing("people"):
            self._show_people()

    def _show_refusal(self, refusal: Refused) -> None:
        if (why := self._room.refusal(refusal.reason)) is None:
            why = self._refusal_words(refusal)
        if why:
            sound.play("refuse", 0.6)
            sheets.toast(why)

    def _refusal_words(self, refusal: Refused) -> str:
        try:
            own = OWN_REFUSALS.get(refusal.reason)
            return t(own) if own else self.explain(IllegalAction(refusal.reason, **refusal.facts))
        except (LookupError, TypeError, ValueError):
            return t("common.refusal.unreadable")  # the facts come from another device

    def _own_people(self) -> tuple[str, Child] | None:
        return next(filter(None, (each.people(self.source) for each in self._room.additions)), None)

    def _people_button(self) -> Child:
        label = own[0] if (own := self._own_people()) else t("online.people")
        return button("people", label, self._show_people, "person")

    def _show_people(self) -> None:
        room = self._room
        if own := self._own_people():
            sheets.show(*own, name="people")
        elif lobby := room.me.lobby:
            body = people.roster(room, lobby), people.lock(room, lobby), invitation(room)
            sheets.show(t("online.people"), body, people.ways_out(room), name="people")

    def status(self) -> str | None:
        action = self.source.unsent
        return t("online.unsent", move=action_words(action)) if action else None

    def resign_question(self, seat: int) -> str | None:
        added = (each.resign_question(self.source, seat) for each in self._room.additions)
        return next(filter(None, added), None)

    def badge(self, seat: int) -> Child:
        terms = self.source.log.terms
        mark = "b" if terms.timer != terms.live_timer else "b.away"  # usual at a slow table
        away = h(mark, t("online.mark.away")) if seat in self.source.away else None
        added = [each.badge(self.source, seat) for each in self._room.additions]
        return added, turn_timer.badge(self.source, seat), away, self._chat.bubble(seat)

    def banner(self) -> Child:
        return banner(self._room, self.source)

    def footer(self) -> Child:
        return [each.footer(self.source) for each in self._room.additions]

    def tools(self) -> Child:
        added = [each.tools(self.source) for each in self._room.additions]
        own = (each.say_tool(self._chat.choices()) for each in self._room.additions)
        say = tool("say", t("online.say"), self._chat.offer, "chat")
        return added, next(filter(None, own), say)

    def menu(self) -> Child:
        return (
            self._people_button(),
            fair_play_button(self._room, "check"),
            [each.menu(self.source) for each in self._room.additions],
        )

    def ending(self, view: View[Any]) -> Ending:
        own = (each.ending(self.source, self._people_button()) for each in self._room.additions)
        if ending := next(filter(None, own), None):
            return ending
        body = after_match(self._room, self.source)
        if view.result:
            return Ending(body)
        closed = self.source.me.denied_reason == "closed"
        return Ending(body, t("online.door.closed" if closed else "online.abandoned"))
