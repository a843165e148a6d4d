"""The coach, from the page's side: its words, a hint with its reason, and why it may be closed."""

from __future__ import annotations

from typing import Any

from ...bots.budget import BotJob
from ...coach.jobs import HINT_LEVEL, HintJob
from ...coach.words import GameWords, Namer, words_for
from ...engines.core import View
from ...locales import t
from ..platform import bundles
from ..platform.worker import bot_worker
from ..widgets import sheets
from ..widgets.controls import link_button
from ..widgets.markup import h


def has_coach(game: str) -> bool:
    return bool(bundles.file_of(f"{game}-coach"))


def version(game: str) -> str:
    """It changes with any of the code that gives or words a game's verdicts."""
    return " ".join(map(bundles.file_of, ("coach", f"{game}-coach", f"{game}-bot")))


async def load_words(game: str) -> GameWords:
    await bundles.load(f"{game}-coach")
    return words_for(game)


async def hint(view: View[Any], name: Namer) -> tuple[str, str]:
    """An action, and a sentence on what is good about it. That is blank if no reason fits."""
    if not has_coach(view.game):
        return await bot_worker.choose(BotJob(view, HINT_LEVEL, "hint")), ""
    words = await load_words(view.game)
    action, reason = await bot_worker.run(HintJob(view))
    return action, words.reason(view, reason, name) if reason else ""


def say_closed(game: str, route: str) -> None:
    why = h("p", t("coach.closed_about", game=t(f"{game}.name")))
    go = link_button("to-match", t("coach.to_match"), route, look="primary")
    sheets.show(t("coach.closed"), why, go, name="closed")
