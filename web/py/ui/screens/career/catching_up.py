"""Searching the history for feats that have not been awarded, with a progress bar."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from ....career import awards
from ....locales import t
from ... import router
from ...platform import bundles, dom
from ...platform.device import people
from ...play.career_search import search
from ...widgets import regions
from ...widgets.markup import Child, h


def region() -> Child:
    return h("div", id="searching")


async def stay(draw: Callable[[], None]) -> None:
    """Draw the screen, again once the search is over, and whenever another tab stores anything."""
    awards.award_milestones(people, [person.name for person in people.everyone()])
    draw()
    with dom.listening("storage", lambda _: draw()):
        if waiting := awards.unsearched(people):
            _show_progress(0, len(waiting))
            loaded = await _load({saved.game for saved in waiting})
            ready = [saved for saved in waiting if saved.game in loaded]
            await search(ready, lambda done: _show_progress(done, len(ready)))
            failed = h("p.problem", t("career.not_searched"), role="alert")
            regions.fill("searching", failed if len(ready) < len(waiting) else None)
            draw()
        await router.stay()


async def _load(games: set[str]) -> set[str]:
    loaded = set()
    for game in games:
        with suppress(bundles.DownloadError):
            await bundles.load(game)
            loaded.add(game)
    return loaded


def _show_progress(done: int, count: int) -> None:
    label = t("career.searching")
    regions.fill("searching", h("label.faint", label, h("progress", value=done, max=count)))
