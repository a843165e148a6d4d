"""Tells the player when storage fails: a toast, and a strip above every screen while it lasts."""

from __future__ import annotations

from ...locales import t
from ..platform import appearance, dom
from ..platform.device import status
from . import sheets


def watch() -> None:
    """Show what has gone wrong so far, and all that goes wrong later."""
    status.warning_watchers.append(_toast)
    status.trouble_watchers.append(_draw_strip)
    appearance.watchers.append(_draw_strip)
    _draw_strip()
    for kind in status.warnings:
        _toast(kind)


def _toast(kind: str) -> None:
    sheets.toast(t("storage.undeleted" if kind == "undeleted" else f"common.storage.{kind}"))


def _draw_strip() -> None:
    text = t(f"storage.unsaved.{status.trouble}") if status.trouble else ""
    if shown := dom.element("unsaved"):
        if shown.textContent == text:
            return  # a screen reader would announce a new strip again
        shown.remove()
    if text:
        strip = dom.paragraph(text)
        strip.id = "unsaved"
        strip.setAttribute("role", "status")
        dom.find("body").prepend(strip)
