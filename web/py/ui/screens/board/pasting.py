"""The sheet that takes a position, a game or a link for the analysis board."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....analysis.study import Study
from ....engines.core import RecordError
from ....locales import t, typed_digits
from ....match.link import find_link, game_of
from ....wording.files import file_problem
from ....wording.phrases import problem
from ...platform import dom
from ...widgets import regions, sheets
from ...widgets.controls import button
from ...widgets.markup import h


def ask(game: str, variant: str, opened: Callable[[Study], None]) -> None:
    box = h("textarea.input", id="pasted", key="pasted", rows=4, dir="ltr", autocapitalize="off")
    sheets.show(
        t("board.paste"),
        h("label.field", h("span.label", t(f"board.{game}.paste")), box),
        h("p.problem", id="paste-problem", role="alert"),
        button("open", t("common.open"), partial(_read, game, variant, opened), look="primary"),
        name="paste",
    )
    dom.focus("#pasted")


def _read(game: str, variant: str, opened: Callable[[Study], None]) -> None:
    text = typed_digits(dom.element("pasted").value)
    try:
        if not text.strip():
            regions.fill("paste-problem", t("board.nothing_pasted"))
        elif (code := find_link(text)) and game_of(code) != game:
            regions.fill("paste-problem", t("board.other_game"))
        else:
            opened(Study.pasted(game, text, variant))
    except RecordError as error:
        words = problem if "fault" in error.facts else file_problem
        regions.fill("paste-problem", words(error, game))
