"""The voice call's sheet, and the call itself for as long as the table is shown."""

from __future__ import annotations

import asyncio
from contextlib import ExitStack

from .....locales import listing, t
from .....match import Player
from .....online.cafe.call import CONNECTED, FAILED, HUNG_UP, SHUT_OUT, Call
from .....online.cafe.messages import Caller
from .....online.cafe.voice import FULL, MAX_CALLERS
from ....platform import sound, tasks
from ....platform.bundles import DownloadError
from ....platform.microphone import BrowserMicrophone, MicrophoneError, open_microphone
from ....widgets import sheets
from ....widgets.controls import button
from ....widgets.icons import icon
from ....widgets.markup import Child, h
from ....widgets.names import avatar
from ...online.words import person
from ..table.callers import callers, name_of
from ..table.room import CafeRoom

TICK = 0.1  # s
LEFT_TICK = 0.5  # s
UNDER_SPEECH = 0.25  # of the game's usual volume


class CallSheet:
    def __init__(self, room: CafeRoom) -> None:
        self._room = room
        self._call: Call | None = None
        self._task: asyncio.Task[None] | None = None
        self._asking = False  # for the microphone
        self._problem = ""  # why the last try failed, or the last call ended
        self._unheard: set[str] = set()  # those of whom the player has been told so

    @property
    def call(self) -> Call | None:
        """While the microphone is open."""
        return self._call if self._call and not self._call.ended else None

    def state(self) -> object:
        call = self.call
        standings = call and (call.muted, call.joined, [*map(call.standing, call.callers)])
        return self._asking, self._problem, standings

    def failed(self, caller: Caller) -> bool:
        return bool(self.call and self.call.standing(caller) == FAILED)

    # What the player does.

    def _join(self) -> None:
        if not (self._asking or self.call):
            self.close()
            self._asking, self._problem = True, ""
            self._task = tasks.spawn(self._run())  # not the tap's own, which ends with its screen
            self._room.settle()

    def toggle_mute(self) -> None:
        if call := self.call:
            call.mute(not call.muted)
            self._room.settle()

    def _hang_up(self) -> None:
        if call := self.call:
            call.end()
        sheets.close()
        self._room.settle()

    def close(self) -> None:
        if self._task:
            self._task.cancel()

    # Running.

    async def _run(self) -> None:
        try:
            microphone = await open_microphone()
        except MicrophoneError as error:
            self._say(t(f"voice.microphone.{error.reason}"))
        except DownloadError:
            self._say(t("voice.ended.unreachable"))
        else:
            await self._talk(microphone)

    async def _talk(self, microphone: BrowserMicrophone) -> None:
        table = self._room.device
        call = self._call = Call(table, microphone)
        self._asking = False
        with ExitStack() as cleanup:
            table.line.listeners.append(call)
            cleanup.callback(table.line.listeners.remove, call)
            cleanup.callback(sound.scale, 1)
            cleanup.callback(call.end)
            while not call.ended:
                call.tick()
                microphone.ring(call.speaking)
                sound.scale(UNDER_SPEECH if call.speaking else 1)
                self._tell_failures(call)
                await asyncio.sleep(TICK)
            sound.scale(1)
            if call.ended not in (HUNG_UP, SHUT_OUT):
                self._say(t(f"voice.ended.{call.ended}"))
            while call.listed:  # until the café has heard
                await asyncio.sleep(LEFT_TICK)
                call.tick()

    def _say(self, problem: str) -> None:
        self._asking, self._problem = False, problem
        if not sheets.showing("voice"):
            sheets.toast(problem)
        self._room.settle()

    def _tell_failures(self, call: Call) -> None:
        before, self._unheard = self._unheard, {e.key for e in call.callers if self.failed(e)}
        if self._unheard - before and not sheets.showing("voice"):
            sheets.toast(t("voice.no_sound", names=self._unheard_names()))

    def _unheard_names(self) -> str:
        unheard = filter(self.failed, callers(self._room))
        return listing(person(name_of(self._room, each.key)) for each in unheard)

    # The sheet.

    def show(self) -> None:
        listed = [self._row(each) for each in callers(self._room)]
        people = h("ul.people.callers", listed) if listed else h("p", t("voice.nobody"))
        controls = self._in_call(self.call) if self.call else self._out_of_call()
        sheets.show(t("talk.voice"), people, controls, name="voice")

    def _row(self, caller: Caller) -> Child:
        call, lobby = self.call, self._room.me.lobby
        name, own = name_of(self._room, caller.key), caller.key == self._room.me.key
        standing = call.standing(caller) if call else ""
        muted = call.muted if call and own else caller.muted
        notes = [t("voice.you")] * own + [t("talk.muted")] * muted
        notes += [t(f"voice.{standing}")] if standing not in ("", CONNECTED) else []
        seat = lobby.seats.index(caller.key) if lobby and caller.key in lobby.seats else 0
        return h(
            "li",
            avatar(Player(name), seat),
            h("span.who", h("b", person(name)), h("span.faint", listing(notes)) if notes else None),
            icon("muted" if muted else "microphone"),
            data_caller=caller.key,
            data_sound=standing or None,
        )

    def _in_call(self, call: Call) -> Child:
        names, label = self._unheard_names(), t("talk.unmute" if call.muted else "talk.mute")
        words = f"{t('voice.no_sound', names=names)} {t('voice.why_no_sound')}" if names else ""
        symbol = "muted" if call.muted else "microphone"
        return (
            None if call.joined else _waiting(t("voice.connecting")),
            _notice(words),
            h(
                "div.buttons",
                button("mute", label, self.toggle_mute, symbol),
                button("hang-up", t("voice.hang_up"), self._hang_up, "close", "danger"),
            ),
        )

    def _out_of_call(self) -> Child:
        others = [each for each in callers(self._room) if each.key != self._room.me.key]
        full, full_words = len(others) >= MAX_CALLERS, t(f"voice.ended.{FULL}")
        problem = "" if self._problem == full_words else self._problem
        blocked = full or self._asking
        join = button(
            "join-call", t("voice.join"), self._join, "microphone", "primary", disabled=blocked
        )
        return (
            h("p.faint", t("voice.about")),
            _waiting(t("voice.asking")) if self._asking else None,
            _notice(full_words if full else problem),
            h("div.buttons", join),
        )


def _waiting(words: str) -> Child:
    return h("p.voice-waiting", h("span.waiting", aria_hidden=True), words, role="status")


def _notice(words: str) -> Child:
    return h("p.notice", words, role="alert", id="voice-problem") if words else None
