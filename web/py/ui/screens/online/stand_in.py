"""The host's computer plays the seats of bots, and for anyone whose turn timer runs out."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from ....bots.budget import BotJob, time_cap
from ....engines.core import IllegalAction, View
from ....online.dealer import Dealer
from ...platform.bundles import DownloadError
from ...platform.worker import bot_worker
from .room import TICK, Room

RETRY = 5.0  # s after the bots' code could not be fetched


async def play_for_others(room: Room, dealer: Dealer, shown: Callable[[], Awaitable[None]]) -> None:
    """`shown` waits until the host's table has shown the last step, which sets the pace."""
    unanswered = 0  # at so many events, the offer cannot be declined at this table
    while (match := dealer.referee.match) and not match.result and not room.leaving:
        events = len(dealer.journal.events)
        answers = events != unanswered
        if not (due := dealer.bot_due(answers)):
            await asyncio.sleep(TICK)
            continue
        seat, level = due
        view = match.view(seat)
        if not answers or seat in dealer.referee.contributors:
            view = _without_offer(view)
        cap = time_cap(view.clocks, view.turn)
        await shown()
        try:
            thought = bot_worker.choose(BotJob(view, level, f"{match.id}:{events}", cap))
            action, _ = await asyncio.gather(thought, asyncio.sleep(bot_worker.pause))
        except DownloadError:
            await asyncio.sleep(RETRY)
            continue
        if events != len(dealer.journal.events) or dealer.bot_due(answers) != due or room.leaving:
            continue
        if room.host and not room.host.table.allows(action):
            unanswered = events
            continue
        try:
            dealer.stand_in(seat, action)
        except IllegalAction:
            # A late player's stand-in may move for them, but not agree to a draw.
            dealer.stand_in(seat, view.moves[0])
        room.settle()


def _without_offer(view: View[Any]) -> View[Any]:
    """So that a bot moves, where it would else answer an offer."""
    return replace(view, table={**view.table, "offer": None}) if "offer" in view.table else view
