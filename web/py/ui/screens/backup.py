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
from ...storage.backup import (
    ADDED,
    KNOWN,
    NEWER,
    OTHER_KEY,
    SKIPPED,
    UNSAVED,
    merge,
    read_backup,
    write_backup,
)
from ...storage.entries import PLAYER
from ...wording.phrases import problem
from ..platform import appearance, bundles, device, dom, files, tasks
from ..widgets import regions, sheets
from ..widgets.controls import button, file_button
from ..widgets.markup import Child, h

DRAW_EVERY = 0.05  # s; drawing the bar takes longer than restoring a match


def save_button() -> Child:
    return button("backup", t("common.backup.save"), _save, "download")


def section(changed: Callable[[], None]) -> Child:
    def restore(file: Any) -> None:
        tasks.spawn(_restore(changed, file))  # so that it goes on if the player leaves

    return h(
        "section.card",
        h("h2", t("common.backup.title")),
        h("p.faint", t("common.backup.about")),
        h("p.faint", t("common.backup.has_key")) if device.store.has(PLAYER) else None,
        h(
            "div.buttons",
            save_button(),
            file_button("restore", t("common.backup.restore"), restore),
        ),
        h("div", id="restored", role="status"),
    )


def _save() -> None:
    files.save_file(time.strftime("joodi-%Y-%m-%d.json"), write_backup(device.store))


async def _restore(changed: Callable[[], None], file: Any) -> None:
    try:
        entries = read_backup(await files.read_file(file))
        for game in GAMES:
            await bundles.load(game)
    except RecordError as error:
        _report([], [problem(error)])
        return
    except bundles.DownloadError:
        _report([], [t("common.fault.download_help")])
        return
    counts: Counter[str] = Counter()
    drawn_at = 0.0
    for done, outcome in enumerate(merge(entries, device.store), 1):
        counts[outcome] += 1
        if done > 1 and time.monotonic() - drawn_at < DRAW_EVERY:
            continue
        regions.fill("restored", h("progress", value=done, max=len(entries)))
        if done == 1:
            dom.reveal("restored")
        await asyncio.sleep(0)
        drawn_at = time.monotonic()
    device.settings.reload()
    appearance.apply_settings()
    if dom.element("restored"):
        changed()
    merged = t("storage.restored", added=counts[ADDED], known=counts[KNOWN])
    failed = [kind for kind in (UNSAVED, NEWER, SKIPPED) if counts[kind]]
    keys = [t("storage.restored.other_key")] if counts[OTHER_KEY] else []
    _report([merged, *keys], [t(f"storage.restored.{kind}", count=counts[kind]) for kind in failed])


def _report(news: list[str], problems: list[str]) -> None:
    if not dom.element("restored"):
        sheets.toast(" ".join([*news, *problems]))
        return
    regions.fill("restored", [h("p", it) for it in news], [h("p.problem", it) for it in problems])
    dom.reveal("restored")
