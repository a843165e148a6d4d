"""Markup that only the build writes: the loading bar, start-up faults and the rules pages."""

from __future__ import annotations

import json
from typing import Any

from joodi import locales
from joodi.locales import language, t
from joodi.resources import read_beside
from joodi.ui.widgets.controls import bar, link_button
from joodi.ui.widgets.markup import Child, h


def loading() -> Child:
    label = h("label", t("common.loading"), for_="progress")
    return h("span.logo"), label, h("progress", id="progress", value="0")


def kept_room() -> Child:
    """Stands for the matches under way. shell.js adds a blank row for each."""
    return h("h2", t("common.under_way")), h("div.kept-room")


def fault(kind: str) -> Child:
    return h(
        "div.page.fault",
        h("span.logo"),
        h("h1", t(f"common.fault.{kind}")),
        h("p", t(f"common.fault.{kind}_help"), role="alert"),
        h("button.button.primary", t("common.retry"), data_reload=True, key="retry"),
    )


def rules_page(game: str) -> Child:
    """`locales/rules/<game>.json` has four `steps`, a `note`, and `options` such as variants."""
    rules = json.loads(read_beside(locales.__file__, f"rules/{game}.json"))
    steps = [
        h(
            "section.card",
            h("h2", h("span", str(number)), step["title"][language()]),
            h("canvas", role="img", aria_label=step["diagram"][language()]),
            _lines(step),
        )
        for number, step in enumerate(rules["steps"], 1)
    ]
    note = h("p.card.note", rules["note"][language()])
    options = [
        h("section.card", h("h2", option["title"][language()]), _lines(option))
        for option in rules["options"]
    ]
    play = link_button("play", t("common.play"), f"#/{game}", look="bare")
    title = t("common.rules_of", game=t(f"{game}.name"))
    return bar(title, play), h(f"div.page.rules.{game}", steps, note, options)


def _lines(section: dict[str, Any]) -> Child:
    return h("ul", [h("li", line[language()]) for line in section["lines"]])
