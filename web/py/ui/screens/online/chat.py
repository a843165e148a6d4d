"""Set phrases and emoji. Each player reads a phrase in their own language."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from functools import partial

from ....locales import own_words, t
from ....online.messages import EMOJI, PHRASES
from ....online.participant import Said
from ...widgets import sheets
from ...widgets.controls import button
from ...widgets.markup import Child, h
from .room import Room
from .words import person

SHOWN_FOR = 4.0  # s
TO_READ = 2.0  # s more for a typed message


def phrase_text(phrase: str) -> str:
    return phrase if phrase in EMOJI else t(f"online.phrase.{phrase}")


def _text(said: Said) -> str:
    return own_words(" ".join(said.phrase.split())) if said.typed else phrase_text(said.phrase)


class Chat:
    def __init__(self, room: Room, keys: Sequence[str], redraw: Callable[[], None]) -> None:
        self._room, self._keys, self._redraw = room, keys, redraw
        self._bubbles: dict[int, Said] = {}

    def offer(self) -> None:
        sheets.show(t("online.say"), self.choices(), name="say")

    def choices(self) -> Child:
        def choice(phrase: str) -> Child:
            say = sheets.closing(partial(self._say, phrase))
            return button(f"say:{phrase}", phrase_text(phrase), say)

        return h("div.emoji", [*map(choice, EMOJI)]), h("div.tiles", [*map(choice, PHRASES)])

    def _say(self, phrase: str) -> None:
        self._room.me.say(phrase)
        self._room.settle()

    def hear(self, said: Said) -> None:
        lobby = self._room.me.lobby
        if not lobby or said.key not in lobby.people:
            return
        if sheets.showing("messages"):  # which has it already
            return
        words = f"{person(lobby.people[said.key].name)}: {_text(said)}"
        # A bubble hangs on a seat's name, which a watcher lacks and an open sheet hides.
        if said.key not in self._keys or sheets.is_open():
            sheets.toast(words)
            return
        seat = self._keys.index(said.key)
        self._bubbles[seat] = said
        sheets.announce(words)
        asyncio.get_event_loop().call_later(
            SHOWN_FOR + said.typed * TO_READ, self._fade, seat, said
        )

    def _fade(self, seat: int, said: Said) -> None:
        if self._bubbles.get(seat) is said:
            del self._bubbles[seat]
            self._redraw()

    def bubble(self, seat: int) -> Child:
        if not (said := self._bubbles.get(seat)):
            return None
        if said.typed:
            return h("span.bubble.typed", h("span", said.phrase, dir="auto"))
        return h(
            "span.bubble.large" if said.phrase in EMOJI else "span.bubble", phrase_text(said.phrase)
        )
