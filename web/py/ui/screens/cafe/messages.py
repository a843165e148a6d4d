"""Typed messages, with the field that adds to them. For a group, and for a table."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, NamedTuple

from ....locales import digits, notation, t
from ....online.cafe.typed import MAX_PASTED, MAX_TYPED, read_typed
from ....storage import tables
from ...platform import dom
from ...widgets import regions, sheets
from ...widgets.controls import button
from ...widgets.markup import Child, h

COLOURS = 8


class Message(NamedTuple):
    name: str
    colour: int  # any number that stays with its sender
    text: str
    own: bool = False
    at: int = 0  # ms since 1970, if that is known
    sending: bool = False


class Messages:
    """Put `markup()` up, then `draw`. The draft outlives the markup."""

    def __init__(self, name: str, send: Callable[[str], bool], draft: str = "") -> None:
        """`name` begins its elements' ids. `send` gets clean text, and says whether it took it."""
        self.draft, self._name, self._send = draft, name, send

    def markup(self) -> Child:
        label = t("cafe.messages.write")
        field = h(
            "textarea.input",
            self.draft,
            id=f"{self._name}-text",
            key="message",
            rows=1,
            dir="auto",
            maxlength=MAX_TYPED,
            placeholder=label,
            aria_label=label,
            enterkeyhint="send",
            on_input=self._typed,
        )
        send = button(
            "send-message", None, self._submit, "send", "primary", aria_label=t("common.send")
        )
        lines = h("ol", id=f"{self._name}-lines")
        return h(
            "div.messages",
            h("div.scroller", lines, tabindex=0, role="group", aria_label=t("cafe.messages.label")),
            h("p.problem", id=f"{self._name}-problem", role="status"),
            h("div.composer", field, send),
        )

    def draw(self, messages: Sequence[Message], problem: str = "") -> None:
        """Oldest first. It leaves the field alone, and does nothing while the markup is not up."""
        if not dom.element(f"{self._name}-lines"):
            return
        today = _day(tables.now())
        lines = [_line(each, before, today) for before, each in zip((None, *messages), messages)]
        regions.fill(f"{self._name}-lines", lines or h("li.none", t("cafe.messages.none")))
        regions.fill(f"{self._name}-problem", problem)

    def listening(self) -> AbstractContextManager[None]:
        """A context in which Enter sends. With Shift it begins a line."""

        def hear(event: Any) -> None:
            pressed = getattr(event, "key", "") == "Enter" and not event.isComposing
            if pressed and not event.shiftKey and event.target.id == f"{self._name}-text":
                event.preventDefault()
                self._submit()

        return dom.listening("keydown", hear)

    def _typed(self, text: str) -> None:
        self.draft = text

    def _submit(self) -> None:
        field = dom.element(f"{self._name}-text")
        text = read_typed(field.value[:MAX_PASTED])
        if text and not self._send(text):
            sheets.toast(t("cafe.messages.too_many"))
            return
        self.draft = field.value = ""
        field.focus()  # so that a phone's keyboard stays up
        field.closest(".messages").querySelector(".scroller").scrollTop = 0  # which is its end


def _day(ms: int) -> str:
    return time.strftime("%Y/%m/%d", time.localtime(ms // 1_000))


def _line(message: Message, before: Message | None, today: str) -> Child:
    day = _day(message.at) if message.at else today
    new_day = day != (_day(before.at) if before and before.at else today)
    follows = before and not new_day and before[:2] == message[:2]
    clock = time.strftime("%H:%M", time.localtime(message.at // 1_000)) if message.at else ""
    note = t("cafe.messages.sending") if message.sending else digits(clock)
    name = h("b.unseen" if follows or message.own else "b", h("bdi", message.name))
    selector = f"li.colour-{message.colour % COLOURS}" + ".own" * message.own
    return (
        h("li.day", notation(digits(day))) if new_day else None,
        h(
            selector + ".follows" * bool(follows),
            name,
            h("p", message.text, dir="auto"),
            h("small", note) if note else None,
            data_state="sending" if message.sending else "sent",
        ),
    )
