"""`#/challenges`, `…/<game>`, `…/<game>/<number>` and `…/daily`."""

from __future__ import annotations

from ....challenges import levels
from ....challenges.daily import daily
from ....engines.core.registry import GAMES
from ....playback.challenge import unlocked
from ... import router
from ...platform import bundles, device, page
from ...play.run import play
from . import lists
from .decoration import ChallengeDecoration


async def show(game: str = "", number: str = "", *_: str) -> None:
    if not game:
        lists.show_games()
    elif game == "daily":
        day = page.today()
        await bundles.load(daily(day).game)
        await play(ChallengeDecoration(daily(day), day))
    elif game not in GAMES:
        router.not_found()
    elif number in map(str, range(1, unlocked(device.store, game) + 1)):
        await bundles.load(game)
        await play(ChallengeDecoration(levels(game)[int(number) - 1]))
    else:
        lists.show_levels(game)
