"""`#/challenges`, `…/<game>`, `…/<game>/<number>` and `…/daily`."""

from __future__ import annotations

import asyncio
from importlib import import_module

from ....challenges import levels
from ....challenges.daily import daily_level, daily_puzzle
from ....engines.core.registry import GAMES
from ....playback.challenge import key_of, unlocked
from ....storage.attempts import AttemptSlot
from ... import router
from ...platform import bundles, device, page
from ...play.run import play
from . import lists
from .decoration import ChallengeDecoration


async def show(game: str = "", number: str = "", *_: str) -> None:
    if not game:
        lists.show_games()
    elif game == "daily":
        await _show_daily(page.today())
    elif game not in GAMES:
        router.not_found()
    elif number in map(str, range(1, unlocked(device.store, game) + 1)):
        await bundles.load(game)
        await play(ChallengeDecoration(levels(game)[int(number) - 1]))
    else:
        lists.show_levels(game)


async def _show_daily(day: int) -> None:
    level = daily_level(day)
    await bundles.load(level.game)
    begun = AttemptSlot(device.store, key_of(level), day).open()
    if bundles.file_of(f"{level.game}-puzzles") and not begun:
        await asyncio.gather(bundles.load("drills"), bundles.load(f"{level.game}-puzzles"))
        await import_module("..drills.daily", __package__).show(daily_puzzle(day), day)
    else:
        await play(ChallengeDecoration(level, day))
