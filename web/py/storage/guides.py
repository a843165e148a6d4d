"""How far each game's guided round has come. It is one of the settings, `guide.<game>`."""

from __future__ import annotations

from .library import Library
from .settings import Settings

DONE = "done"  # finished or skipped; else the value names the step that is up


def place(settings: Settings, game: str) -> str:
    """Blank if it was never begun."""
    value = settings.values.get(f"guide.{game}")
    return value if isinstance(value, str) else ""


def keep_place(settings: Settings, game: str, step: str) -> None:
    settings.set(f"guide.{game}", step)


def is_newcomer(settings: Settings, library: Library, game: str) -> bool:
    """Whether this device has neither played the game nor been through its guided round."""
    if place(settings, game) == DONE or settings.setup(game):
        return False
    return all(each.game != game for each in (*library.under_way(), *library.history()))
