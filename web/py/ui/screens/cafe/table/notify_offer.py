"""At a slow table, offers notifications until the player has answered once."""

from __future__ import annotations

from .....locales import t
from .....online.cafe.pace import is_slow
from .....online.lobby import Lobby
from .....playback.online import OnlineMatch
from ....platform import device, push, tasks
from ....widgets import sheets
from ....widgets.controls import button, tool
from ....widgets.icons import icon
from ....widgets.markup import Child, h
from ...install import install
from ...online.room import Addition
from .. import push_subscription
from ..home.notifications import OFFERED, turn_on
from .room import CafeRoom


class NotifyOffer(Addition):
    def __init__(self, room: CafeRoom) -> None:
        self._room, self._obstacle = room, push.obstacle()
        answered = device.settings.values.get(OFFERED) or push_subscription.is_on()
        self._open = not answered and self._obstacle in ("", "install")

    def state(self) -> object:
        return self._open

    def lobby(self, lobby: Lobby) -> Child:
        return self._offer() if is_slow(lobby.timer) and self._room.me.key in lobby.seats else None

    def footer(self, source: OnlineMatch) -> Child:
        """A guest may never see the lobby. It waits until they have nothing to play."""
        waits = source.log.playing and source.newest.turn not in source.here
        return self._offer() if waits and is_slow(source.log.terms.timer) else None

    def _offer(self) -> Child:
        if not self._open:
            return None
        question = h("span", t("home.notify.install" if self._obstacle else "home.offer"))
        no = tool("no-notify", t("home.offer.no"), self._close, "close")
        return h("div.notify-offer", icon("bell"), question, self._yes(), no)

    def _yes(self) -> Child:
        if self._obstacle:
            return button("install", t("common.install"), install, look="primary")
        return button("notify-me", t("home.offer.yes"), self._accept, look="primary")

    def _accept(self) -> None:
        def report(problem: str) -> None:
            sheets.toast(problem or t("home.offer.done"))

        if self._open:
            tasks.spawn(turn_on(push.ask_leave(), report))
        self._close()

    def _close(self) -> None:
        self._open = False
        device.settings.set(OFFERED, True)
