"""A game's rules page, from `locales/rules/<game>.json`. docs/adding-a-game.md has its fields."""

from __future__ import annotations

import json
from typing import Any

from joodi import locales
from joodi.engines.core.registry import LISTINGS
from joodi.locales import language, t
from joodi.resources import read_beside
from joodi.ui.widgets.controls import bar, link_button
from joodi.ui.widgets.markup import Child, h

Section = dict[str, Any]


def rules_page(game: str) -> Child:
    rules = json.loads(read_beside(locales.__file__, f"rules/{game}.json"))
    note = h("p.card.note", rules["note"][language()])
    play = link_button("play", t("common.play"), f"#/{game}", look="bare")
    title = t("common.rules_of", game=t(f"{game}.name"))
    guide = link_button("guide", t("setup.guide"), f"#/guide/{game}", "hint", "primary")
    offer = guide if LISTINGS[game].guided else None
    parts = _aim(rules), offer, _steps(rules, "h2"), note, map(_option, rules["options"])
    return bar(title, play), h(f"div.page.rules.{game}", parts)


def _option(option: Section) -> Child:
    variants = option.get("variants", ())
    title = h("h2", option["title"][language()], tabindex=-1)
    parts: Child = _lines(option)
    if "steps" in option:
        rest = h("div.card", parts) if parts else None
        parts = _steps(option, "h3", variants[0]), rest
    selector = "section.variant" if "steps" in option else "section.card"
    return h(selector, title, _aim(option), parts, data_variants=" ".join(variants) or None)


def _aim(section: Section) -> Child:
    return h("p.aim", section["aim"][language()]) if "aim" in section else None


def _steps(section: Section, heading: str, variant: str | None = None) -> Child:
    def diagram(step: Section, index: int) -> Child:
        label = step["diagram"][language()]
        return h("canvas", role="img", aria_label=label, data_variant=variant, data_step=index)

    return [
        h(
            "section.card",
            h(heading, h("span", str(index + 1)), step["title"][language()]),
            diagram(step, index) if "diagram" in step else None,
            _lines(step),
        )
        for index, step in enumerate(section["steps"])
    ]


def _lines(section: Section) -> Child:
    lines = [h("li", line[language()]) for line in section.get("lines", ())]
    return h("ul", lines) if lines else None
