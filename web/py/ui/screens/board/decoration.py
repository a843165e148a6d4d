"""Around an analysis board: the best lines, the stepper and the menu."""

from __future__ import annotations

from functools import partial
from typing import Any

from ....analysis.study import Study
from ....locales import separated, t
from ....playback.board import StudiedMatch, board_notes
from ....storage.fair_play import remote_match
from ....wording.phrases import verdict, why_ended
from ... import router
from ...platform import device, dom
from ...play.decoration import Decoration
from ...widgets import sheets
from ...widgets.controls import button, tool
from ...widgets.markup import Child, h
from ...widgets.sharing import text_box
from . import pasting
from .arranging import SET_UP
from .lines import BestLines


class BoardDecoration(Decoration[StudiedMatch]):
    def __init__(self, source: StudiedMatch) -> None:
        super().__init__(source)
        self._lines = BestLines(source)
        self._touched: str | None = None  # the position on which the player has begun a move

    async def run(self) -> None:
        with (
            dom.listening("keydown", self._key_pressed),
            dom.listening("pointerdown", self._note_touch),
            dom.listening("storage", self._close_if_playing),
        ):
            await self._lines.run()

    def _close_if_playing(self, _event: object) -> None:
        """Another tab may begin a match with another device after the board has opened."""
        if remote_match(device.store, self.source.game):
            router.show_route()

    def _note_touch(self, event: Any) -> None:
        if event.target.closest("#stage"):
            self._touched = self._lines.position

    def _key_pressed(self, event: Any) -> None:
        at, end = self.source.last, self.source.study.end
        goals = {"PageUp": at - 1, "PageDown": at + 1, "Home": 0, "End": end}
        if event.key in goals and not sheets.is_open():
            event.preventDefault()
            self.source.go(goals[event.key])
        else:
            self._note_touch(event)

    def advice(self) -> str | None:
        """Not once a move is begun, which pointing out another would take back."""
        best = self._lines.best()
        if self._touched != self._lines.position:
            self._touched = None
        return None if self._touched else best

    def title(self) -> str | None:
        return t("board.title")

    def status(self) -> str | None:
        result = self.source.to_act.result
        if result is None:
            return None
        winners = verdict(self.source.players, result.winners)
        return separated(winners, why_ended(self.source.game, result))

    def banner(self) -> Child:
        return self._lines.markup()

    def tools(self) -> Child:
        shown, game = self._lines.shown, self.source.game
        return (
            tool("lines", t("board.show_lines"), self._lines.toggle, "hint", aria_pressed=shown),
            tool("set-up", t("board.arrange"), partial(router.go, self._set_up_route), "pencil"),
            tool("paste", t("board.paste"), partial(self._paste, game), "paste"),
        )

    @property
    def _set_up_route(self) -> str:
        return f"#/board/{self.source.game}/{SET_UP}"

    def _paste(self, game: str) -> None:
        pasting.ask(game, self.source.study.variant, self._open)

    def _open(self, study: Study) -> None:
        """The screen starts again, since the table may be another variant's."""
        board_notes(device.store, self.source.game).set("study", study.plain())
        router.show_route()

    def footer(self) -> Child:
        source = self.source

        def step(name: str, by: int) -> Child:
            return tool(name, t(f"board.{name}"), lambda: source.go(source.last + by), name)

        # Nothing here is disabled at the line's ends, since a redraw would swallow a quick tap.
        far = 10**6
        back, on = (step("first", -far), step("previous", -1)), (step("next", 1), step("last", far))
        resume = tool("resume", t("board.resume"), source.resume, "undo")
        return h(
            "div.board-steps", back, resume if source.study.aside else h("span"), on, dir="ltr"
        )

    def menu(self) -> Child:
        return (
            button("new-board", t("board.new"), self._ask_to_clear, "plus"),
            button("copy-position", t("board.copy"), self._show_position, "link"),
        )

    def _ask_to_clear(self) -> None:
        fresh = partial(self._open, Study.new(self.source.game, None, self.source.study.variant))
        if self.source.study.end:
            sheets.confirm(t("board.new"), t("board.new_question"), t("board.new"), fresh)
        else:
            fresh()

    def _show_position(self) -> None:
        box = text_box(self.source.study.match.position(self.source.last), t("board.position"))
        sheets.show(t("board.copy"), box, name="position")
