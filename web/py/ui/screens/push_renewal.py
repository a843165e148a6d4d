"""For a player who has turned notifications on, renews them whichever screen is up."""

from __future__ import annotations

from contextlib import suppress
from importlib import import_module

from ...locales import language
from ...storage.entries import PUSH
from ...storage.tables import DAY_MS, now
from ..platform import bundles, device, dom, tasks


def check() -> None:
    """The café's code is fetched only after a change of language, or once a day."""
    stored = device.store.read(PUSH)
    if stored and not (stored.language == language() and 0 <= now() - stored.renewed < DAY_MS):
        tasks.spawn(_renew())


async def _renew() -> None:
    if dom.glue.site.cafe:
        with suppress(bundles.DownloadError):
            await bundles.load("online")
            await bundles.load("cafe")
            await import_module(".cafe.push_subscription", __package__).renew()
