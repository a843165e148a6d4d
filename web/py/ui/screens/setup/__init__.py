"""`#/<game>`: who plays, and by which rules. `#/<game>/online` leads only to an online table."""

from __future__ import annotations

from ....engines.core.registry import variants
from ....locales import t
from ....storage.setups import offered_setup
from ... import router
from ...platform import device
from ...widgets.controls import bar, link_button
from ...widgets.markup import h
from .form import SetupForm
from .new_match import NewMatchForm

__all__ = ["SetupForm", "show"]


async def show(game: str, *words: str) -> None:
    rules = link_button("rules", t("common.rules"), f"#/rules/{game}", "rules", "bare")
    router.page(bar(t(f"{game}.name"), rules), h("div.page.setup", id="setup"))
    setup = offered_setup(game, device.settings, device.people)
    if router.note() in variants(game) and router.note() != setup.options["variant"]:
        setup.choose_variant(router.note())  # back from reading its rules
    (SetupForm(setup, online=True) if "online" in words else NewMatchForm(setup)).draw()
