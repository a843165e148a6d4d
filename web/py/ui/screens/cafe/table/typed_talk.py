"""The table's typed messages: their sheet, and what is unread."""

from __future__ import annotations

import asyncio
from functools import partial

from .....locales import number, t
from .....online.cafe.asking import hearing
from .....online.cafe.messages import Talk
from .....online.cafe.writer import Writer
from .....online.messages import EMOJI, PHRASES
from ....platform import dom, page
from ....widgets import sheets
from ....widgets.controls import button
from ....widgets.markup import Child, h
from ....widgets.names import name_tag
from ...online.chat import phrase_text
from ...online.room import TICK
from ...online.words import person
from .. import connection
from ..messages import Message, Messages
from .callers import name_of
from .room import CafeRoom

SHEET = "messages"


class TypedTalk:
    def __init__(self, room: CafeRoom) -> None:
        self._room, self._writer = room, Writer(room.device)
        self._messages = Messages("talk", self._send)
        self._returned = ""  # the text that has been put back in the box

    def _unread(self) -> list[Talk]:
        me = self._room.me
        return [e for e in me.talk if e.typed and e.number > me.read and e.key != me.key]

    def _name(self, key: str) -> str:
        lobby, name = self._room.me.lobby, name_of(self._room, key)
        return person(name) if name or (lobby and key in lobby.people) else t("talk.gone")

    def state(self) -> object:
        me = self._room.me
        return me.talk and me.talk[-1].number, me.read, self._writer.text, self._writer.problem

    async def run(self) -> None:
        with self._messages.listening(), hearing(self._room.device.line, self._writer.hear):
            while True:
                self._writer.tick()
                await asyncio.sleep(TICK)

    def update(self) -> None:
        self._tend_box()
        if sheets.showing(SHEET):
            self._draw()

    # Sending.

    def _send(self, text: str) -> bool:
        if taken := self._writer.send(text):
            self._returned = ""
            self._room.settle()
        return taken

    def _tend_box(self) -> None:
        """A message that was given up goes back in, and out again if it did arrive after all."""
        writer, draft = self._writer, self._messages.draft
        if writer.problem and not self._returned:
            self._returned = writer.text
            self._set_draft(f"{writer.text}\n{draft}".strip())
            if not sheets.showing(SHEET):
                sheets.toast(self._problem())
        elif self._returned and not writer.text:
            self._set_draft(draft.removeprefix(self._returned).lstrip())
            self._returned = ""

    def _set_draft(self, text: str) -> None:
        self._messages.draft = text
        if field := dom.element("talk-text"):
            field.value = text

    def _problem(self) -> str:
        reason = self._writer.problem
        why = t("talk.not_at_table") if reason == "not_at_table" else connection.refusal(reason)
        return f"{t('talk.not_sent')} {why}" if reason else ""

    # The sheet.

    def _show(self, phrases: Child = None) -> None:
        quick = h("div.quick-phrases", phrases) if phrases else None
        sheets.show(t("talk.messages"), quick, self._messages.markup(), name=SHEET)
        if not page.matches_media("(pointer: coarse)"):  # a phone's keyboard would hide the talk
            dom.focus("#talk-text")
        self._draw()
        self._room.settle()

    def _draw(self) -> None:
        me, writer = self._room.me, self._writer
        readable = (each for each in me.talk if each.typed or each.text in (*PHRASES, *EMOJI))
        lines = [self._line(e.key, e.text if e.typed else phrase_text(e.text)) for e in readable]
        if writer.sending:
            lines.append(self._line(me.key, writer.text)._replace(sending=True))
        self._messages.draw(lines, self._problem())
        if self._unread():
            me.read, me.changed = me.talk[-1].number, True

    def _line(self, key: str, text: str) -> Message:
        lobby = self._room.me.lobby
        colour = lobby.seats.index(key) if lobby and key in lobby.seats else 4 + int(key[0], 16) % 4
        return Message(self._name(key), colour, text, own=key == self._room.me.key)

    # The ways to it.

    def _count(self) -> Child:
        return h("span.talk-count", number(len(unread))) if (unread := self._unread()) else None

    def opener(self) -> Child:
        return button("messages", (t("talk.messages"), self._count()), self._show, "chat")

    def tool(self, phrases: Child) -> Child:
        unread = len(self._unread())
        label = t("talk.unread", unread=unread) if unread else t("talk.messages")
        show = partial(self._show, phrases)
        return button("say", self._count(), show, "chat", "bare", aria_label=label, title=label)

    def latest(self) -> Child:
        if not (said := next((e for e in reversed(self._room.me.talk) if e.typed), None)):
            return None
        name, text = h("b", name_tag(self._name(said.key))), h("span", said.text, dir="auto")
        return h("p.latest-talk", name, text, role="status")
