"""`#/online`: my tables, and who I am at the café. `#/online/key…` brings a key in."""

from __future__ import annotations

from importlib import import_module

from .....locales import t
from .... import router
from ....platform import bundles, dom


async def show(*words: str) -> None:
    if not dom.glue.site.cafe:
        live = [t("home.no_cafe.live")] if dom.glue.site.relay else []
        router.message(t("common.online"), " ".join([t("home.no_cafe"), *live]))
        return
    await bundles.load("online")  # the café's code builds on it
    await import_module(
        ".key_arrival" if words[:1] == ("key",) else ".sections", __package__
    ).show()
