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
    def __init__(self, _: CafeRoom) -> None:
        self._obstacle = push.obstacle()
        answered = device.settings.values.get(OFFERED) or push_subscription.is_on()
        self._open = not answered and self._obstacle in ("", "install")

    def state(self) -> object:
        return self._open

    def lobby(self, lobby: Lobby) -> Child:
        if not (self._open and is_slow(lobby.timer)):
            return None
        no = tool("no-notify", t("home.offer.no"), self._close, "close")
        return h("div.notify-offer", icon("bell"), h("span", self._question()), self._yes(), no)

    def tools(self, source: OnlineMatch) -> Child:
        """The last to sit down may see no lobby, since the match can start by itself."""
        if not (self._open and source.here and is_slow(source.log.terms.timer)):
            return None
        return tool("notify-offer", t("home.notify"), self._ask, "bell")

    def _ask(self) -> None:
        no = button("no-notify", t("home.offer.no"), sheets.closing(self._close))
        about = self._question() if self._obstacle else t("home.notify.about")
        buttons = h("div.buttons", self._yes(), no)
        sheets.show(t("home.notify"), h("p", about), buttons, name="notify")

    def _question(self) -> str:
        return t("home.notify.install" if self._obstacle else "home.offer")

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
        sheets.close()

    def _close(self) -> None:
        self._open = False
        device.settings.set(OFFERED, True)
