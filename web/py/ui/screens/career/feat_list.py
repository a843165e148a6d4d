"""A person's feats, the latest first, and those still to earn, folded away by game."""

from __future__ import annotations

from ....career.feats import GENERAL, catalogue
from ....locales import number, separated, t
from ....storage.person import Person
from ....wording.phrases import day_of
from ...platform.device import library
from ...widgets.icons import icon
from ...widgets.markup import Child, h


def section(person: Person) -> Child:
    groups = catalogue()
    group_of = {feat: group for group, feats in groups.items() for feat in feats}
    earned = sorted(group_of.keys() & person.feats, key=lambda it: (-person.feats[it][0], it))
    count = h("span.faint", t("career.of", some=len(earned), all=len(group_of)))
    rows = [_earned(feat, group_of[feat], *person.feats[feat]) for feat in earned]
    left = {group: [it for it in feats if it not in earned] for group, feats in groups.items()}
    folded = [_to_earn(group, feats) for group, feats in left.items() if feats]
    return h(
        "section.stack",
        h("h2", t("career.feats"), " ", count),
        h("ul.rows", rows, id="earned") if rows else None,
        h("div.card.to-earn", h("h3.label", t("career.to_earn")), folded) if folded else None,
    )


def _earned(feat: str, group: str, at: int, match: str) -> Child:
    """It leads to the match that earned it, while that is in the history."""
    when = day_of(at) if group == GENERAL else separated(_title(group), day_of(at))
    parts = h("span.medal", icon("star")), h("span.words", _words(feat), h("span.faint", when))
    if library.find(match):
        return h("li.row", h("a", parts, icon("next"), href=f"#/history/{match}"), data_feat=feat)
    return h("li.row", h("div", parts), data_feat=feat)


def _to_earn(group: str, feats: list[str]) -> Child:
    label = h("summary", _title(group), " ", h("span.faint", f"({number(len(feats))})"), key=group)
    return h("details", label, h("ul", [h("li", _words(feat)) for feat in feats]))


def _words(feat: str) -> Child:
    return h("b", t(f"feats.{feat}.name")), h("span.faint", t(f"feats.{feat}.about"))


def _title(group: str) -> str:
    return t("career.general") if group == GENERAL else t(f"{group}.name")
