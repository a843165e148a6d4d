"""Which screen a route opens, and which routes Back leads through. It needs no browser."""

from __future__ import annotations

from typing import NamedTuple

from .engines.core.registry import GAMES
from .match.link import untangle

# A route's first word, and the module of `ui.screens` that shows it.
SCREENS = {
    "": "menu",
    "rules": "rules",
    "settings": "settings",
    "m": "link",
    "link": "by_link",
    "challenges": "challenges",
    "history": "history",
    "guide": "guide",
    "drills": "drills",
    "board": "board",
    "score": "score_pad",
    "evening": "evening",
    "people": "career",
    "join": "online",
    "online": "cafe.home",
    "group": "groups",
    "quick": "cafe.strangers",
}
BUNDLED = (
    "board",
    "by_link",
    "cafe",
    "career",
    "challenges",
    "drills",
    "evening",
    "groups",
    "guide",
    "history",
    "online",
    "score_pad",
)  # screens with a bundle of their own
MAX_WORDS = 4
MAX_VISITED = 51


class Destination(NamedTuple):
    screen: str  # a module of `ui.screens`
    arguments: tuple[str, ...]  # for its `show`
    bundle: str = ""  # to be loaded first


def resolve(route: str) -> Destination | None:
    """None if no screen has this route."""
    # Chat apps add punctuation and tracking parameters after a link.
    path = untangle(route).replace("&", "?").partition("?")[0].rstrip("/.,;:!)]>'\"،؛؟»")
    first, *rest = path.split("/")[1 : 1 + MAX_WORDS] or [""]
    if first in GAMES and rest == ["online"]:
        return Destination("setup", (first, *rest), first)
    if first in GAMES:
        return Destination("table" if rest[:1] == ["play"] else "setup", (first, *rest[1:]), first)
    if screen := SCREENS.get(first):
        folder = screen.partition(".")[0]
        return Destination(screen, tuple(rest), folder if folder in BUNDLED else "")
    return None


class BackStack:
    """The routes visited since the page loaded, which the browser's history does not reveal."""

    def __init__(self) -> None:
        self._routes: list[str] = []

    @property
    def current(self) -> str | None:
        return self._routes[-1] if self._routes else None

    @property
    def previous(self) -> str | None:
        """Where Back leads. None if it would leave the site."""
        return self._routes[-2] if len(self._routes) > 1 else None

    def visit(self, route: str) -> None:
        """A visit to the previous route counts as going back."""
        if route == self.previous:
            self._routes.pop()
        elif route != self.current:
            self._routes = [*self._routes, route][-MAX_VISITED:]

    def rename_current(self, route: str) -> None:
        self._routes[-1:] = [route]

    def drop_current(self) -> None:
        del self._routes[-1:]
