"""What appears over a screen: sheets, toasts, and words for a screen reader."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import Any

from ...locales import t
from ..platform import dom
from . import regions
from .controls import button, tool
from .markup import Child, Handler, h

SPOKEN_LINES = 12
_closed = asyncio.Event()
_was_typing = False
_toast_timer: asyncio.TimerHandle | None = None


def show(title: str, *children: Child, name: str = "") -> None:
    """Open the sheet, or redraw the one that is open."""
    global _was_typing
    leave = tool("close", t("common.close"), close, "close")
    header = h("header", h("h2", title, id="sheet-title", tabindex=-1), leave)
    sheet = dom.element("sheet")
    # Someone whose typing this sheet cuts short must press no button with their next space.
    _was_typing = bool(sheet.open and (_was_typing or sheet.querySelector("textarea:focus")))
    regions.fill("sheet", h("div", header, children, data_sheet=name))
    opening = not sheet.open
    if opening:
        _closed.clear()
        sheet.showModal()
        if dom.element("toast").textContent:
            _raise_toast()
    if opening or not sheet.querySelector(":focus"):
        primary = not _was_typing and sheet.querySelector(".primary")
        dom.focus("#sheet .primary" if primary else "#sheet-title")


def is_open() -> bool:
    return bool(dom.element("sheet").open)


def showing(name: str) -> bool:
    return bool(dom.element("sheet").querySelector(f'[data-sheet="{name}"]'))


def close() -> None:
    dom.element("sheet").close()
    regions.fill("sheet")
    _closed.set()


def closing(handler: Handler) -> Callable[[], Any]:
    """A handler that first closes the sheet."""

    def run() -> Any:
        close()
        return handler()

    return run


async def until_closed() -> None:
    while is_open():
        await _closed.wait()


def confirm(title: str, question: str, answer: str, act: Handler) -> None:
    yes = button("confirm", answer, closing(act), look="danger")
    no = button("cancel", t("common.cancel"), close, look="primary")
    show(title, h("p", question), h("div.buttons", yes, no), name="confirm")


def toast(text: str, selector: str = "p") -> None:
    global _toast_timer
    if _toast_timer:
        _toast_timer.cancel()
    _raise_toast()
    regions.fill("toast", h(selector, text))
    _toast_timer = asyncio.get_event_loop().call_later(2.2 + len(text) / 22, regions.fill, "toast")


def _raise_toast() -> None:
    """Only a popover that was opened later is drawn above an open dialog."""
    box = dom.element("toast")
    if hasattr(box, "showPopover"):
        box.popover = "manual"
        box.togglePopover(False)
        box.togglePopover(True)


def withdraw(text: str) -> None:
    """Take this toast down, if it is the one that shows."""
    if text and dom.element("toast").textContent == text:
        regions.fill("toast")


def announce(text: str) -> None:
    """Have a screen reader say this."""
    spoken = dom.element("spoken")
    spoken.append(dom.paragraph(text))
    if spoken.childElementCount > SPOKEN_LINES:
        spoken.firstElementChild.remove()


def hush() -> None:
    """Clear the toast, and all that was announced."""
    dom.element("spoken").replaceChildren()
    regions.fill("toast")


def dismiss(event: Any) -> None:
    """Close on a tap outside the sheet, and tidy up after Escape or a phone's Back closed it."""
    if getattr(event.target, "id", "") == "sheet" and (event.type == "click" or not is_open()):
        close()
