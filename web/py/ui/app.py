"""Where the page's Python begins."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from importlib import import_module
from typing import Any

from ..locales import language, speak, t
from . import router
from .platform import (
    address,
    appearance,
    bundles,
    device,
    dom,
    offline,
    page,
    sound,
    speech,
    storage_retry,
    tasks,
)
from .screens import menu, pending_leaves, push_renewal, text_offer
from .widgets import regions, sheets, storage_notices
from .widgets.controls import button
from .widgets.markup import h


def start() -> None:
    # The player may have switched the language while Python was loading.
    speak(page.language())
    storage_notices.watch()
    storage_retry.start()
    if language() != device.settings.get("language"):
        device.settings.set("language", language())
    text_offer.keep_early_answer()
    appearance.apply_settings()
    tasks.fault_watchers.append(_show_fault)
    for kind in ("click", "input", "change"):
        dom.listen(kind, regions.dispatch)
    for kind in ("click", "close"):
        dom.listen(kind, sheets.dismiss)
    dom.listen("click", router.step_back)
    dom.listen("click", _switch_language)
    dom.listen("pointerup", sound.unlock)
    dom.listen("hashchange", router.follow_address)
    page.watch_media(appearance.PREFERS_DARK, appearance.apply_settings)
    router.show_route()
    pending_leaves.resume()
    push_renewal.check()
    appearance.watchers.append(push_renewal.check)
    speech.prepare()
    page.mark_ready()
    offline.watch(menu.show_notices)
    tasks.spawn(_prepare_play())


async def _prepare_play() -> None:
    """Load the set-up and table screens while the player is still choosing a game."""
    await asyncio.sleep(0.05)
    with suppress(bundles.DownloadError):  # the screen that needs them tries again, and says so
        await bundles.load(bundles.PLAY)
        import_module(".screens.setup", __package__)


def _switch_language(event: Any) -> None:
    if event.target.closest("[data-language]"):
        device.settings.set("language", "en" if language() == "ar" else "ar")
        appearance.apply_settings()
        router.show_route()


def _show_fault() -> None:
    again = button("reload", t("common.reload"), address.reload, look="primary")
    home = button("menu", t("common.to_menu"), lambda: router.go("#/"))
    help_ = h("p", t("common.fault.unexpected_help"))
    sheets.show(t("common.fault.unexpected"), help_, h("div.buttons", again, home), name="fault")
