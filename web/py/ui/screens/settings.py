"""`#/settings`."""

from __future__ import annotations

from ... import __version__
from ...locales import notation, t
from ...storage.settings import CHOICES
from .. import router
from ..platform import device, speech
from ..widgets import regions
from ..widgets.controls import bar
from ..widgets.markup import Child, h
from ..widgets.setting_fields import fields
from . import backup


async def show(*_: str) -> None:
    router.page(_page())
    if device.settings.get("speech") and not speech.voice():
        await speech.until_listed()
        _redraw()


def _redraw() -> None:
    regions.fill("screen", _page())


def _page() -> Child:
    notices = h("a", t("common.notices"), href="notices.txt")
    version = t("common.version", version=notation(__version__))
    return (
        bar(t("common.settings")),
        h(
            "div.page",
            h("section.card", fields(CHOICES, _redraw)),
            backup.section(_redraw),
            h("p.notice", version, " · ", notices),
        ),
    )
