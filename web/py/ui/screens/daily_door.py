"""The day's game and the streak, on the way in to the daily challenge."""

from __future__ import annotations

from ...engines.core.registry import game_of_day
from ...locales import t
from ...storage import progress
from ..platform import device, page
from ..widgets import regions
from ..widgets.icons import icon
from ..widgets.markup import h


def fill() -> None:
    day, stars = page.today(), progress.stars(device.store)
    game, days = game_of_day(day), progress.streak(stars, day)
    solved = h("span.solved", icon("check"), role="img", aria_label=t("common.daily_solved"))
    regions.fill("daily-game", h(f"span.art.{game}", role="img", aria_label=t(f"{game}.name")))
    regions.fill(
        "streak", t("common.daily_streak", count=days) if days else t("common.daily_about")
    )
    regions.fill("daily-mark", solved if progress.daily_key(day) in stars else icon("next"))
