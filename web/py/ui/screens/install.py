"""Installing Joodi: by the browser's own prompt where it has one, else by hand."""

from __future__ import annotations

from pyscript import window

from ...locales import t
from ..platform import dom
from ..widgets import sheets
from ..widgets.markup import Child, h
from . import backup


def install() -> None:
    offline = dom.glue.offline
    if prompt := offline.installPrompt:
        offline.installPrompt = None
        prompt.prompt()
    else:
        sheets.show(t("common.install"), _ios_steps() if _on_ios() else _steps(), name="install")


def _on_ios() -> bool:
    agent = window.navigator.userAgent
    posing_as_mac = "Macintosh" in agent and window.navigator.maxTouchPoints > 0
    return bool("iPhone" in agent or "iPad" in agent or posing_as_mac)


def _ios_steps() -> Child:
    """There, an installed app has a storage of its own."""
    names = {"settings": t("common.settings"), "restore": t("common.backup.restore")}
    return (
        h("p", h("b", t("install.starts_empty"))),
        h("p", t("install.back_up")),
        h("div.buttons", backup.save_button()),
        h("p", t("common.install.iphone")),
        h("p", t("install.restore", **names)),
    )


def _steps() -> Child:
    ways = ["iphone", "android", "desktop"]
    if "Android" in window.navigator.userAgent:
        ways.sort(key=lambda way: way != "android")
    return [h("p", t(f"common.install.{way}")) for way in ways]
