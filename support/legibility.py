"""Finds text that is too small, cut or overlapped, in the page and on its canvases."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from .person import Person

SCRIPT = Path(__file__).with_suffix(".js")
SIZES = [(320, 568), (360, 740), (568, 320), (740, 360), (768, 1024), (1280, 800)]
# As long as a name can be: with spaces and without, in each script.
LONG_NAMES = [
    "عبد الرحمن محمد الموسوي",
    "Christopher Alexanderson",
    "أم عبد الله البغدادية ٢٢",
    "Mohammedabdulrahmanjasim",
]


class Reader(Person):
    """A person who notices what cannot be read."""

    def __init__(self, *given: Any, **options: Any) -> None:
        super().__init__(*given, **options)  # type: ignore[no-untyped-call]
        self.page.add_init_script(path=SCRIPT)

    def illegible(self) -> list[str]:
        """On the screen as it stands, or in its sheet."""
        large = self.page.evaluate("document.documentElement.classList.contains('large-text')")
        return list(self.page.evaluate("least => illegible(least)", 18 if large else 12))

    def illegible_at(self, sizes: list[tuple[int, int]] = SIZES) -> list[str]:
        """The same at each size of window, which is then put back."""
        before, found = self.page.viewport_size, []
        for width, height in sizes:
            self.page.set_viewport_size({"width": width, "height": height})
            found += [f"{width}x{height} {fault}" for fault in self.illegible()]
        self.page.set_viewport_size(before)
        return found
