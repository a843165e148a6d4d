"""The seconds that are left to act, under the name of whoever's turn it is."""

from __future__ import annotations

import asyncio

from ....locales import number, t
from ....playback.online import OnlineMatch
from ...widgets import regions
from ...widgets.markup import Child, h

LOW = 10  # s
REFRESH = 0.25  # s


def badge(source: OnlineMatch, seat: int) -> Child:
    timed = (
        source.log.terms.live_timer and source.newest.turn == seat and not source.players[seat].bot
    )
    return h("span.turn-timer", _seconds(source), id="turn-timer") if timed else None


async def count_down(source: OnlineMatch) -> None:
    while source.log.terms.live_timer and not source.log.journal.ended:
        regions.fill("turn-timer", _seconds(source))
        await asyncio.sleep(REFRESH)


def _seconds(source: OnlineMatch) -> Child:
    left = source.seconds_left
    return h("b.low" if left <= LOW else "b", t("online.seconds_left", left=number(left)))
