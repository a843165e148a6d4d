"""The menu's offer of large text. `shell.js` takes the answer until Python has started."""

from __future__ import annotations

from typing import Any

from ..platform import appearance, device, dom


def is_open() -> bool:
    """Either answer, here or in the settings, is the last time of asking."""
    return "large_text" not in device.settings.values


def keep_early_answer() -> None:
    """The shell cannot store one where storage is full, forbidden or damaged."""
    if is_open() and (answer := dom.find("html").getAttribute("data-text-answer")):
        device.settings.set("large_text", answer == "large")


def hear(event: Any) -> None:
    if button := event.target.closest("[data-text-size]"):
        device.settings.set("large_text", button.getAttribute("data-text-size") == "large")
        appearance.apply_settings()
        dom.element("text-offer").remove()
        dom.focus("h1")
