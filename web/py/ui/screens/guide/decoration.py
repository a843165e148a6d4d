"""Around a guided round: its sentence, Next, Skip and the offer of a real match."""

from __future__ import annotations

from functools import partial
from typing import Any

from ....engines.core import View
from ....guide.script import Step
from ....locales import t
from ....playback.guide import GuidedRound
from ....storage.guides import DONE
from ... import router
from ...play.decoration import Decoration, Ending
from ...widgets.controls import button
from ...widgets.markup import Child, h


class GuideDecoration(Decoration[GuidedRound]):
    scored = False
    # The screen sets these before each draw.
    words = ""
    aside = False  # whether the words are a remark, which the step's sentence will follow
    up: Step | None = None  # the step that waits for the player

    def title(self) -> str:
        return t("guide.title")

    def advice(self) -> str | None:
        return self.source.walk.advice

    def tools(self) -> Child:
        if self.source.walk.finished:
            return None
        return button("skip", t("guide.skip"), self._skip, look="bare")

    def footer(self) -> Child:
        walk, step, onward = self.source.walk, self.up, None
        if step and step.only_read:
            # A key of its own makes each step's button a new control, which ignores a double tap.
            read = partial(self._read, step)
            onward = button(f"next:{step.name}", t("guide.next"), read, look="primary")
        total = len(walk.script.steps)
        said = t("guide.step", number=min(walk.at + 1, total), total=total)
        return h(
            "div.guide.aside" if self.aside else "div.guide",
            h("progress", value=str(walk.at), max=total, aria_label=said),
            h("p", self.words, id="guide-words"),
            onward,
            id="guide",
            data_step=step and step.name,
        )

    def ending(self, view: View[Any]) -> Ending:
        game = self.source.game
        router.rename(f"#/guide/{game}", DONE)
        real = button("real-match", t("guide.real_match"), self._to_set_up, look="primary")
        again = button("guide-again", t("guide.again"), self._again, "again")
        return Ending((h("p.notice", t(f"guide_{game}.end")), h("div.buttons", real, again)))

    def _read(self, step: Step) -> None:
        if step is self.source.walk.step:
            self.source.advance()

    def _skip(self) -> None:
        self.source.skip()
        self._to_set_up()

    def _to_set_up(self) -> None:
        router.go(f"#/{self.source.game}", replace=True)
        router.drop_repeat()

    def _again(self) -> None:
        router.rename(f"#/guide/{self.source.game}", "")
        router.show_route()
