"""The way into a table's call, and its marks. The call's own code loads when it is asked for."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .....locales import number, t
from ....platform import bundles
from ....widgets import sheets
from ....widgets.controls import button, tool
from ....widgets.icons import icon
from ....widgets.markup import Child, h
from ...online.words import person
from .callers import callers, name_of
from .room import CafeRoom

if TYPE_CHECKING:
    from ..voice import CallSheet


class Voice:
    def __init__(self, room: CafeRoom) -> None:
        self._room = room
        self._sheet: CallSheet | None = None
        self._known: set[str] | None = None

    @property
    def on(self) -> bool:
        return bool(self._sheet and self._sheet.call)

    def state(self) -> object:
        return self._sheet and self._sheet.state()

    def update(self) -> None:
        room = self._room
        if self._sheet and sheets.showing("voice"):
            self._sheet.show()
        if not room.me.status:
            return
        before, self._known = self._known, {each.key for each in callers(room)}
        if before is not None and not sheets.showing("voice"):
            for key in self._known - before - {room.me.key}:
                sheets.toast(t("talk.came", name=person(name_of(room, key))))

    def close(self) -> None:
        if self._sheet:
            self._sheet.close()

    async def _open(self) -> None:
        try:
            await bundles.load("voice")
        except bundles.DownloadError:
            sheets.toast(t("talk.no_download"))
            return
        from ..voice import CallSheet

        self._sheet = self._sheet or CallSheet(self._room)
        self._sheet.show()

    def _count(self) -> Child:
        count = len(callers(self._room))
        return h("span.talk-count.callers", number(count)) if count else None

    def opener(self) -> Child:
        return button("voice", (t("talk.voice"), self._count()), self._open, "headset")

    def mute_tool(self) -> Child:
        if not (self._sheet and (call := self._sheet.call)):
            return None
        label = t("talk.unmute" if call.muted else "talk.mute")
        symbol = "muted" if call.muted else "microphone"
        mode = "off" if call.muted else "on"
        return tool("mute", label, self._sheet.toggle_mute, symbol, data_microphone=mode)

    def tool(self) -> Child:
        """In the call it mutes, with one tap, and the sheet is in the menu."""
        if self.on:
            return self.mute_tool()
        label = t("talk.voice")
        return button(
            "voice", self._count(), self._open, "headset", "bare", aria_label=label, title=label
        )

    def mark(self, key: str, name: Child = None) -> Child:
        """For someone in the call. It gets a ring while they speak."""
        if not (caller := next((each for each in callers(self._room) if each.key == key), None)):
            return None
        failed = bool(self._sheet and self._sheet.failed(caller))
        label = t("talk.unheard" if failed else "talk.muted" if caller.muted else "talk.in_call")
        return h(
            "span.caller.failed" if failed else "span.caller",
            icon("muted" if caller.muted or failed else "microphone"),
            name,
            h("span.unseen", label),
            title=label,
            data_caller=key,
        )

    def people(self) -> Child:
        keys = [each.key for each in callers(self._room)]
        marks = [self.mark(key, h("b", person(name_of(self._room, key)))) for key in keys]
        return h("div.in-call", marks) if marks else None
