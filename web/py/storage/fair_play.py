"""Whether this device has a match under way with another device. The coach then keeps out of it."""

from __future__ import annotations

from collections.abc import Iterator

from ..engines.core import RecordError
from ..match.link import head_of
from . import by_link
from .entries import CAFE_LIST, PLAYER, TABLE
from .json_store import JsonStore
from .saved import Saved
from .tables import DAY_MS, now

# A match counts as given up once nothing has been heard of it for so long.
QUICK_MS = DAY_MS // 8
SLOW_MS = 7 * DAY_MS  # by link, or at a table that allows a day or more for a move
NOT_PLAYING = ("lobby", "watching", "over", "closed", "removed")  # in the café's list


def patience(timer: int) -> int:
    """In ms, for a table that allows `timer` seconds for a move."""
    return SLOW_MS if 1000 * timer >= DAY_MS else QUICK_MS


def remote_match(store: JsonStore, game: str) -> str | None:
    """The route of an unfinished match of this game, online or by link. None if there is none."""
    return next((route for route, until in _remote(store, game) if until > now()), None)


def closed_by(store: JsonStore, saved: Saved) -> str | None:
    """The route of the match that keeps hints and reviews out of this one, if any does."""
    route = remote_match(store, saved.game)
    if route is None:
        return None
    for seat in by_link.stored_seats(store):  # a copy stays closed even if it is resigned
        if seat.turn is not None and seat.key == saved.key.partition("-")[0]:
            return by_link.ROUTE + seat.key
    return route if saved.turn is not None and _began_elsewhere(saved) else None


def _began_elsewhere(saved: Saved) -> bool:
    try:
        return bool(saved.origin or saved.imported or head_of(saved.code)["position"] is not None)
    except RecordError:
        return True


def _remote(store: JsonStore, game: str) -> Iterator[tuple[str, int]]:
    """Each match's route, and until when it counts."""
    for table in filter(None, map(store.read, store.entries(TABLE))):
        if table.game == game and table.live:
            yield table.route, table.updated + QUICK_MS if table.until is None else table.until
    for seat in by_link.stored_seats(store):
        if seat.game == game and seat.turn is not None and all(seat.names):  # else not begun
            yield by_link.ROUTE + seat.key, seat.updated + SLOW_MS
    # The player's tables that were opened only on another device.
    listed = store.read(CAFE_LIST) if store.has(PLAYER) else None
    rows = listed.reply.get("tables") if listed else None
    for row in rows if isinstance(rows, list) else ():
        match row:
            case [str(room), its_game, _, standing, _, int(timer), _, int(idle)] if listed:
                known = store.has(TABLE.at(room))
                if its_game == game and standing not in NOT_PLAYING and not known:
                    yield "#/online", listed.at - idle + patience(timer)
