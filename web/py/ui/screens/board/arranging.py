"""The page on which a position is set up: choose a tool, then tap the board."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....analysis.arrangement import MOVE, REMOVE
from ....analysis.plugin import analysis_for
from ....analysis.study import Study
from ....engines.core import IllegalAction, RecordError
from ....locales import t
from ....storage.notes import MatchNotes
from ....wording.phrases import problem
from ... import router
from ...platform import dom
from ...play import Spot
from ...play.stage import Stage
from ...widgets import regions, sheets
from ...widgets.controls import bar, button, choices
from ...widgets.markup import Child, h
from .plugin import editor_for

SET_UP = "set-up"


class Arranging:
    def __init__(self, study: Study, notes: MatchNotes) -> None:
        self._game, self._notes = study.match.game, notes
        self._began_from = study.match.position(study.cursor)
        self._arrangement = analysis_for(self._game).arrange(study.match, study.cursor)
        match notes.get("arranged"):
            case [self._began_from, plain]:
                self._arrangement.restore(plain)
        self._editor = editor_for(self._game, self._arrangement)

    async def run(self) -> None:
        canvas = h("canvas", id="table", aria_hidden=True)
        stage = h("div", canvas, h("div", id="places", role="group"), id="stage")
        side = h(
            "div.stack",
            h("div.stack", id="tools"),
            h("div.buttons", self._buttons()),
            h("section.card", id="position-options"),
        )
        title = bar(t("board.arrange"), back=f"#/board/{self._game}")
        router.page(title, h(f"div.page.wide.arranging.{self._game}", stage, side))
        self._stage = Stage(dom.element("table"), self._editor.draw, lambda: False)
        self._lay_out()
        await self._stage.watch(self._lay_out)

    def _lay_out(self) -> None:
        self._stage.measure()
        self._editor.layout(self._stage.width, self._stage.height)
        self._draw()

    def _changed(self) -> None:
        self._notes.set("arranged", [self._began_from, self._arrangement.plain()])
        self._draw()

    def _draw(self) -> None:
        self._stage.paint()
        sides = [(seat, t(f"{self._game}.seat.{seat}")) for seat in (0, 1)]
        turn = choices("turn", t("board.turn"), sides, self._arrangement.turn, self._give_turn)
        regions.fill("places", map(self._place, self._editor.spots()))
        regions.fill("tools", self._tools())
        regions.fill("position-options", turn, self._editor.options(self._changed))

    def _place(self, spot: Spot) -> Child:
        x, y, width, height = spot.box
        return h(
            "button.spot",
            key=f"spot:{spot.key}",
            data_spot=spot.key,
            aria_label=spot.label,
            aria_pressed=spot.key == self._arrangement.lifted or None,
            style=f"left:{x:.0f}px;top:{y:.0f}px;width:{width:.0f}px;height:{height:.0f}px",
            on_click=partial(self._do, partial(self._arrangement.tap, spot.key)),
        )

    def _tools(self) -> Child:
        arrangement = self._arrangement

        def tool(name: str, face: Child, label: str) -> Child:
            choose = partial(self._do, partial(arrangement.choose, name))
            chosen = arrangement.tool == name
            return button(f"tool:{name}", face, choose, aria_pressed=chosen, aria_label=label)

        pieces = [tool(each, *self._editor.piece(each)) for each in arrangement.pieces]
        hands = [tool(each, *[t(f"board.tool.{each}")] * 2) for each in (MOVE, REMOVE)]
        doing = arrangement.tool if arrangement.tool in (MOVE, REMOVE) else "add"
        return (
            h("div.choices.palette", pieces, hands, role="group", aria_label=t("board.tools")),
            h("p.faint", t(f"board.help.{doing}")),
        )

    def _buttons(self) -> Child:
        return (
            button("clear", t("board.clear"), partial(self._do, self._arrangement.clear)),
            button("reset", t("board.reset"), partial(self._do, self._arrangement.reset)),
            button("analyse", t("board.analyse"), self._analyse, look="primary"),
        )

    def _do(self, change: Callable[[], None]) -> None:
        try:
            change()
        except IllegalAction as refusal:
            sheets.toast(t(f"board.{refusal.reason}"))
        self._changed()

    def _give_turn(self, seat: int) -> None:
        self._arrangement.turn = seat
        self._changed()

    def _analyse(self) -> None:
        try:
            study = Study.new(self._game, self._arrangement.position(), self._arrangement.variant)
        except RecordError as error:
            sheets.toast(problem(error, self._game))
            return
        self._notes.set("arranged", None)
        self._notes.set("study", study.plain())
        router.rename(f"#/board/{self._game}", "")
        router.drop_repeat()
        router.show_route()
