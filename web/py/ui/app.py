"""Where the page's Python begins."""

from __future__ import annotations

import asyncio
from importlib import import_module
from typing import Any

from pyscript import document, window
from pyscript.ffi import create_proxy

from ..locales import language, speak, t
from . import router
from .platform import appearance, device, dom, sound, tasks
from .screens import menu, partings
from .widgets import regions, sheets, storage_notices
from .widgets.controls import button
from .widgets.markup import h


def start() -> None:
    # The shell's own switch may have been used while Python was loading.
    speak(document.documentElement.lang)
    storage_notices.watch()
    if language() != device.settings.get("language"):
        device.settings.set("language", language())
    appearance.apply_settings()
    tasks.fault_watchers.append(_show_fault)
    for kind in ("click", "input", "change"):
        dom.listen(kind, regions.dispatch)
    for kind in ("click", "close"):
        dom.listen(kind, sheets.dismiss)
    dom.listen("click", router.step_back)
    dom.listen("click", _switch_language)
    dom.listen("pointerup", sound.unlock)
    dom.listen("hashchange", router.hear_route)
    scheme = window.matchMedia("(prefers-color-scheme: dark)")
    scheme.addEventListener("change", create_proxy(lambda _: appearance.apply_settings()))
    router.show_route()
    partings.resume()
    document.documentElement.setAttribute("data-ready", "")
    dom.glue.offline.watch(create_proxy(lambda _: menu.show_notices()))
    # Whatever is tapped next needs these, and the player takes a moment to choose.
    asyncio.get_event_loop().call_later(0.05, import_module, ".screens.setup", __package__)


def _switch_language(event: Any) -> None:
    if event.target.closest("[data-language]"):
        device.settings.set("language", "en" if language() == "ar" else "ar")
        appearance.apply_settings()
        router.show_route()


def _show_fault() -> None:
    again = button("reload", t("common.reload"), lambda: window.location.reload(), look="primary")
    home = button("menu", t("common.to_menu"), lambda: router.go("#/"))
    help_ = h("p", t("common.fault.unexpected_help"))
    sheets.show(t("common.fault.unexpected"), help_, h("div.buttons", again, home), name="fault")
