"""Saving a backup file, and bringing one back."""

from __future__ import annotations

import asyncio
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from ...engines.core import RecordError
from ...engines.core.registry import GAMES
from ...locales import t
from .. import device, dom, sheets
from ..markup import Child, h
from ..phrases import problem
from ..storage.backup import ADDED, KNOWN, NEWER, SKIPPED, UNSAVED, merge, read_backup, write_backup
from ..widgets import button, file_button


def save_button() -> Child:
    return button("backup", t("common.backup.save"), _save, "download")


def section(changed: Callable[[], None]) -> Child:
    def restore(file: Any) -> None:
        dom.spawn(_restore(changed, file))  # so that it goes on if the player leaves

    return h(
        "section.card",
        h("h2", t("common.backup.title")),
        h("p.faint", t("common.backup.about")),
        h(
            "div.buttons",
            save_button(),
            file_button("restore", t("common.backup.restore"), restore),
        ),
        h("div", id="restored", role="status"),
    )


def _save() -> None:
    device.save_file(time.strftime("joodi-%Y-%m-%d.json"), write_backup(device.shelf))


async def _restore(changed: Callable[[], None], file: Any) -> None:
    try:
        entries = read_backup(await device.read_file(file))
        for game in GAMES:
            await device.load(game)
    except RecordError as error:
        _tell([], [problem(error)])
        return
    except device.DownloadError:
        _tell([], [t("common.fault.download_help")])
        return
    counts: Counter[str] = Counter()
    for done, outcome in enumerate(merge(entries, device.shelf), 1):
        counts[outcome] += 1
        dom.fill("restored", h("progress", value=done, max=len(entries)))
        if done == 1:
            device.reveal("restored")
        await asyncio.sleep(0)
    device.settings.reload()
    device.apply_settings()
    if dom.element("restored"):
        changed()
    merged = t("storage.restored", added=counts[ADDED], known=counts[KNOWN])
    failed = [kind for kind in (UNSAVED, NEWER, SKIPPED) if counts[kind]]
    _tell([merged], [t(f"storage.restored.{kind}", count=counts[kind]) for kind in failed])


def _tell(news: list[str], problems: list[str]) -> None:
    if not dom.element("restored"):
        sheets.toast(" ".join([*news, *problems]))
        return
    dom.fill("restored", [h("p", it) for it in news], [h("p.problem", it) for it in problems])
    device.reveal("restored")
