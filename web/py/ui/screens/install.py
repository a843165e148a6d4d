"""Installing Joodi: by the browser's own prompt where it has one, else by hand."""

from __future__ import annotations

from ...locales import t
from ..platform import offline, page
from ..widgets import sheets
from ..widgets.markup import Child, h
from . import backup


def install() -> None:
    if not offline.prompt_to_install():
        steps = _ios_steps() if page.on_ios() else _steps()
        sheets.show(t("common.install"), steps, name="install")


def _ios_steps() -> Child:
    """On iOS an installed app starts with empty storage, so saves must go by a backup."""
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
    if "Android" in page.user_agent():
        ways.sort(key=lambda way: way != "android")
    return [h("p", t(f"common.install.{way}")) for way in ways]
