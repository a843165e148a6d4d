"""An online match, for the same table screen as a local one."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from pyscript import document

from ....engines.core import IllegalAction, View
from ....locales import listing, number, t
from ....match import Player
from ....match.match import STAND_IN_LEVEL
from ....online.journal import UNDO
from ....online.participant import Refused, Said, Shown
from ....online.table import Table
from ....playback.source import MatchSource
from ....wording import phrases
from ...platform import dom, sound
from ...play.decoration import Decoration, Ending
from ...widgets import regions, sheets
from ...widgets.controls import button, tool
from ...widgets.markup import Child, h
from . import people, words
from .chatter import Chatter
from .ending import after_match
from .invite import invitation
from .room import TICK, Room
from .stand_in import play_for_others

LONGEST_STEP = 12.0  # s; nobody is kept waiting longer by this device's animation or sheet
HURRY = 10  # s left on the turn timer
OWN_REFUSALS = {"stale": "online.too_late", "older_device": "online.older_device"}


class OnlineSession(MatchSource):
    def __init__(self, room: Room) -> None:
        witness = room.me.witness
        assert witness and witness.view
        self.room, self.me, self.witness = room, room.me, witness
        self.game = witness.terms.game
        self.key = witness.journal.id[:16]
        self.explain: Callable[[IllegalAction], str] = partial(phrases.refusal, self.game)
        self._views: list[View[Any]] = []
        self._first = 0
        self.chatter = Chatter(room, witness.terms.keys, self._redraw)
        self._begun = ""  # an action that the table is showing ahead of its step
        self._shown = asyncio.Event()
        self._left = asyncio.Event()
        self._alerted = False
        room.results.on_screen[witness] = self._until_shown
        self._take_news()
        self._views = self._views or [witness.view]

    # Steps.

    @property
    def players(self) -> Sequence[Player]:
        return [
            player._replace(bot=STAND_IN_LEVEL) if seat in self.witness.left else player
            for seat, player in enumerate(self.witness.terms.players)
        ]

    @property
    def left(self) -> Sequence[int]:
        return self.witness.left

    @property
    def here(self) -> Sequence[int]:
        seat = self.witness.seat
        return [] if seat is None or seat in self.witness.left else [seat]

    @property
    def first(self) -> int:
        return self._first

    @property
    def last(self) -> int:
        return len(self._views) - 1

    def view(self, seat: int | None, at: int) -> View[Any]:
        """This device has only its own."""
        return self._views[at]

    def _take_news(self) -> None:
        while self.me.news and self.me.witness is self.witness:
            news = self.me.news.popleft()
            if isinstance(news, Shown):
                self._shown.clear()
                self._views.append(news.view)
                if not news.follows:
                    self._first, self.epoch = self.last, self.epoch + 1
            elif isinstance(news, Said):
                self.chatter.hear(news)
            else:
                self._refused(news)

    def _refused(self, refusal: Refused) -> None:
        error = IllegalAction(refusal.reason, **refusal.facts)
        try:
            own = OWN_REFUSALS.get(error.reason)
            why = t(own) if own else self.explain(error)
        except (LookupError, TypeError, ValueError):
            why = t("common.refusal.unreadable")  # the facts are another device's word
        sound.play("refuse", 0.6)
        sheets.toast(why)
        self.epoch += 1

    def _follow(self) -> None:
        if self._begun:
            return
        if self.me.witness is not self.witness or self.me.door == "removed":
            self.leave()
            return
        self._take_news()
        if document.hidden:
            self._alert()
        if sheets.showing("people"):
            self.show_people()
        self.changed()

    def _redraw(self) -> None:
        if not self._begun:
            self.changed()

    # Acting.

    @property
    def busy(self) -> bool:
        """A roll that is due waits for the shares, and not for the player."""
        return bool(self.me.waiting or self._views[-1].chance)

    def begin(self, action: str) -> None:
        """Sent at once, so that the others watch it as it happens."""
        self._begun = action
        self._shown.clear()
        self.me.act(action)
        self.room.settle()

    def play(self, action: str, seat: int) -> None:
        begun, self._begun = self._begun, ""
        if action != begun:
            self.me.act(action)
        self.room.device.settle()
        # The host's own refusal is known at once, and can leave the player's arrangement alone.
        if self.me.news and isinstance(refusal := self.me.news[-1], Refused) and not begun:
            self.me.news.pop()
            raise IllegalAction(refusal.reason, **refusal.facts)
        self._follow()
        self.room.settle()

    def knows(self, action: str) -> bool:
        return self.me.all_know(action)

    def reading_round(self, reading: bool) -> None:
        if self.me.witness is self.witness:
            self.me.reading = reading
            self.room.device.settle()

    def can_undo(self, seat: int) -> bool:
        return self.me.can_undo and not self.busy

    def undo(self, seat: int) -> None:
        self.play(UNDO, seat)

    # Running.

    async def run(self) -> None:
        works = [self._count_down()]
        if self.room.host and (dealer := self.room.host.table.dealer):
            works.append(play_for_others(self.room, dealer, self._until_shown))
        self.room.watchers.append(self._follow)
        try:
            self._follow()
            with dom.listening("visibilitychange", lambda _: self._name_tab()):
                async with asyncio.TaskGroup() as tasks:
                    for work in (*works, self.until_left()):
                        tasks.create_task(work)
        finally:
            self.room.watchers.remove(self._follow)
            self.room.results.on_screen.pop(self.witness, None)
            self._shown.set()
            document.title = t("common.title")

    def leave(self) -> None:
        """For the lobby, or the next match."""
        self._left.set()

    async def until_left(self) -> None:
        await self._left.wait()

    def idle(self) -> None:
        self._shown.set()
        self._alert()

    async def _until_shown(self) -> None:
        # A hidden page draws no frames, so its table shows nothing.
        if not document.hidden:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._shown.wait(), LONGEST_STEP)

    def _alert(self) -> None:
        view = self._views[-1]
        own_turn = view.turn in self.here
        if own_turn and not view.chance and not self._alerted:
            sound.play("alert", 1.0 if document.hidden else 0.4)
        self._alerted = own_turn and (self._alerted or not view.chance)
        self._name_tab()

    def _name_tab(self) -> None:
        call = f"● {t('common.your_turn')} · " if self._alerted and document.hidden else ""
        document.title = call + t("common.title")

    # Time.

    def clocks(self) -> Sequence[int] | None:
        view = self._views[-1]
        if not view.clocks:
            return None
        running = view.actor is not None and not (self.me.door or self.abandoned)
        spent = self.room.device.elapsed if running else 0
        return [max(0, ms - spent * (seat == view.turn)) for seat, ms in enumerate(view.clocks)]

    def seconds_left(self) -> Child:
        left = max(0, self.witness.terms.timer - self.room.device.elapsed // 1000)
        return h("b.low" if left <= HURRY else "b", t("online.seconds_left", left=number(left)))

    async def _count_down(self) -> None:
        while self.witness.terms.timer and not self.witness.journal.ended:
            regions.fill("turn-timer", self.seconds_left())
            await asyncio.sleep(TICK)

    # Around the table.

    @property
    def abandoned(self) -> bool:
        """The table has gone on to something else, and its host never sent this match's end."""
        lobby, journal = self.me.lobby, self.witness.journal
        return bool(lobby and lobby.match != journal.id and not journal.ended)

    def away(self) -> list[int]:
        keys = self.witness.terms.keys
        absent = [seat for seat, key in enumerate(keys) if self.room.device.away(key)]
        return [seat for seat in absent if seat not in self.witness.left]

    def over(self, view: View[Any]) -> bool:
        closed = self.me.door == "closed" and not self.witness.journal.ended
        return bool(view.result) or closed or self.abandoned

    def show_people(self) -> None:
        room, lobby = self.room, self.me.lobby
        if lobby:
            body = people.roster(room, lobby), people.lock(room, lobby), invitation(room)
            sheets.show(t("online.people"), body, people.leave_button(room), name="people")

    def reopen(self) -> None:
        people.command(self.room, Table.reopen)
        self.leave()


class OnlineDecoration(Decoration[OnlineSession]):
    def status(self) -> str | None:
        guest = self.source.room.guest
        return t("online.unsent") if guest and guest.unsent and not self.source.me.door else None

    def badge(self, seat: int) -> Child:
        view = self.source.view(None, self.source.last)
        timed = (
            self.source.witness.terms.timer
            and view.turn == seat
            and not self.source.players[seat].bot
        )
        return (
            h("span.turn-timer", self.source.seconds_left(), id="turn-timer") if timed else None,
            h("b.away", t("online.mark.away")) if seat in self.source.away() else None,
            self.source.chatter.bubble(seat),
        )

    def banner(self) -> Child:
        room, away = self.source.room, self.source.away()
        if trouble := words.line_trouble(room):
            gone = room.guest and room.guest.host_gone and not self.source.me.door
            way_out = people.leave_button(room, "give-up") if gone else None
            return h("div.online-banner", h("span", trouble, role="status"), way_out)
        if away and not self.source.witness.journal.ended:
            names = listing(phrases.name_of(self.source.players, seat) for seat in away)
            ask = partial(people.ask_for_bot, room, away[0], self.source.players[away[0]].name)
            to_bot = button("to-bot", t("online.to_bot"), ask, "bot") if room.host else None
            waiting = h("span", t("online.waiting_for", names=names), role="status")
            return h("div.online-banner", waiting, to_bot)
        return None if self.source.here else h("div.online-banner.calm", t("online.watching"))

    def tools(self) -> Child:
        return tool("say", t("online.say"), self.source.chatter.offer, "chat")

    def menu(self) -> Child:
        return (
            button("people", t("online.people"), self.source.show_people, "person"),
            button("fair-play", t("online.fair_play"), words.show_fair_play, "check"),
        )

    def ending(self, view: View[Any]) -> Ending:
        if view.result:
            return Ending(after_match(self.source))
        closed = self.source.me.door == "closed"
        title = t("online.door.closed" if closed else "online.abandoned")
        return Ending(after_match(self.source), title)
