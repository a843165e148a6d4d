"""Markup that only the build writes: the loading bar and start-up faults."""

from __future__ import annotations

from joodi.locales import t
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
