"""`#/settings`."""

from __future__ import annotations

from ... import __version__
from ...locales import notation, separator, t
from ...storage.settings import CHOICES
from .. import router
from ..platform import device, speech
from ..widgets import regions
from ..widgets.controls import bar
from ..widgets.markup import Child, h
from ..widgets.setting_fields import fields
from . import backup

READING = ("language", "digits", "large_text", "theme", "four_colours")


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
    reading = {name: CHOICES[name] for name in READING}
    play = {name: values for name, values in CHOICES.items() if name not in READING}
    return (
        bar(t("common.settings")),
        h(
            "div.page",
            h("section.card", h("h2", t("setup.settings.reading")), fields(reading, _redraw)),
            h("section.card", h("h2", t("setup.settings.play")), fields(play, _redraw)),
            backup.section(_redraw),
            h("p.notice", version, separator(), notices),
        ),
    )
