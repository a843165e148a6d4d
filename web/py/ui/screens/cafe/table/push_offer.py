"""At a slow table, an offer to be told of one's turn while Joodi is closed."""

from __future__ import annotations

from .....online.cafe.pace import is_slow
from .....online.lobby import Lobby
from .....playback.online import OnlineMatch
from ....widgets.markup import Child
from ...online.room import Addition
from ..home.notifications import offer
from .room import CafeRoom


class PushOffer(Addition):
    def __init__(self, room: CafeRoom) -> None:
        self._room = room

    def lobby(self, lobby: Lobby) -> Child:
        return offer() if is_slow(lobby.timer) and self._room.me.key in lobby.seats else None

    def footer(self, source: OnlineMatch) -> Child:
        """A guest may never see the lobby. It waits until they have nothing to play."""
        waits = source.log.playing and source.newest.turn not in source.here
        return offer() if waits and is_slow(source.log.terms.timer) else None
