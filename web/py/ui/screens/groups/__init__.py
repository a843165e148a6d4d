"""`#/group/…`: a group, its link, its tables' set-up and its matches' review."""

from __future__ import annotations

from importlib import import_module

from ....locales import t
from ... import router
from ...platform import bundles, dom


async def show(*words: str) -> None:
    if not dom.glue.site.cafe:
        router.message(t("groups.group"), t("groups.no_cafe"))
        return
    await bundles.load("online")  # the rest builds on these
    await bundles.load("cafe")
    await import_module(".routing", __package__).show(*words)
