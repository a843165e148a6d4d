"""The way from a game's set-up to its guided round."""

from __future__ import annotations

from typing import NamedTuple

from ....engines.core.registry import LISTINGS
from ....locales import t
from ....storage import guides
from ...platform import device
from ...widgets.controls import link_button
from ...widgets.icons import icon
from ...widgets.markup import Child, h


class GuideOffer(NamedTuple):
    """At most one is given."""

    above: Child = None  # for a newcomer
    below: Child = None


def guide_offer(game: str) -> GuideOffer:
    if not LISTINGS[game].guided:
        return GuideOffer()
    route = f"#/guide/{game}"
    begun = guides.place(device.settings, game) not in ("", guides.DONE)
    label = t("setup.guide_on" if begun else "setup.guide")
    if not guides.is_newcomer(device.settings, device.library, game):
        return GuideOffer(below=link_button("guide", label, route, "hint"))
    words = h("span", label if begun else t("setup.guide_new")), icon("next")
    return GuideOffer(above=link_button("guide", words, route, "hint", "guide-offer"))
