"""Whether this device has a match under way with another device. The coach then keeps out of it."""

from __future__ import annotations

from . import by_link
from .entries import TABLE
from .json_store import JsonStore


def remote_match(store: JsonStore, game: str) -> str | None:
    """The route of an unfinished match of this game, online or by link. None if there is none."""
    tables = filter(None, map(store.read, store.entries(TABLE)))
    routes = [each.route for each in tables if each.game == game and each.live]
    seats = [each for each in by_link.stored_seats(store) if each.turn is not None]
    routes += [by_link.ROUTE + each.key for each in seats if each.game == game]
    return routes[0] if routes else None
