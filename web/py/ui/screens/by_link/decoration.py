"""Around a match by link: the link with its Send button, and what the player should know."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from ....engines.core import View
from ....locales import has, t
from ....match import Match
from ....playback.by_link import MatchByLink, WatchedMatch
from ....storage.entries import SENT, UNSENT
from ....wording.phrases import name_of
from ... import router
from ...platform import device, dom, page
from ...play.decoration import Decoration, Ending
from ...widgets.controls import button, link_button, tool
from ...widgets.markup import Child, h
from ...widgets.names import name_tag
from .sending import send, url_of
from .words import show_help


class LinkDecoration(Decoration[MatchByLink]):
    def __init__(
        self, source: MatchByLink, notice: str, rematch: Callable[[Match, int], None]
    ) -> None:
        """`notice` stands above the table until the match goes on."""
        super().__init__(source)
        self._notice, self._notice_for = notice, source.stored.code
        self._rematch = rematch

    async def run(self) -> None:
        with (
            dom.listening("storage", self._follow),
            dom.listening("visibilitychange", self._follow),
            dom.listening("copy", self._copied_by_hand),
        ):
            await router.stay()

    def _follow(self, _event: object) -> None:
        """Each link opens a new tab. An old one must not play the forced move that it shows."""
        if not page.hidden():
            self.source.follow()

    def _copied_by_hand(self, event: Any) -> None:
        if getattr(event.target, "id", "") == "link" and (code := self.source.link):
            self.source.mark_sent(code)

    def banner(self) -> Child:
        stored = self.source.stored
        if self._notice and stored.code == self._notice_for:
            close = tool("dismiss", t("common.close"), self._dismiss, "close")
            notice: Child = h("div.link-notice", h("p", self._notice, role="alert"), close)
        elif stored.restored and stored.turn is not None:
            notice = h("div.link-notice", h("p", t("by_link.restored"), role="alert"))
        else:
            notice = None
        hidden = self.source.match.rules.hidden
        return notice, h("p.link-hands", t("by_link.hands")) if hidden else None

    def _dismiss(self) -> None:
        self._notice = ""
        self.source.changed()

    def status(self) -> str | None:
        """Only where the table's own line would not say what to do."""
        source, match = self.source, self.source.match
        if match.result or not source.link or not source.seat.must_send:
            return None
        if source.stored.link == SENT:
            name = self._addressee()
            return t("by_link.waiting", name=name) if name else t("by_link.waiting.anyone")
        if source.seat.shared.awaited in source.seat.shared.free:
            return t("by_link.invite")
        if match.chance:
            key = f"by_link.due.{match.chance}"
            return t(key if has(key) else "by_link.due.roll", name=self._addressee())
        if match.record.handed and match.steps[-1].seat != source.seat.number:
            return t("by_link.send_back", name=self._addressee())
        return None

    def _addressee(self) -> str:
        """Blank if the link is for everybody, or for a seat that is free."""
        seat, players = self.source.seat, self.source.match.record.players
        to = 1 - seat.number if len(players) == 2 else seat.shared.awaited
        return "" if to is None or to in seat.shared.free else name_of(players, to)

    def footer(self) -> Child:
        if (code := self.source.link) is None:
            return None
        label = t("common.link")
        field = h(
            "input.input", id="link", value=url_of(code), readonly=True, dir="ltr", aria_label=label
        )
        return h("div.send-link", self._send_button(code), field)

    def _send_button(self, code: str) -> Child:
        name, state = self._addressee(), self.source.stored.link
        if state == SENT:
            label = t("by_link.send_again")
        elif self.source.match.result:
            label = t("by_link.send_result")
        else:
            label = t("by_link.send_to", name=name) if name else t("by_link.send_invitation")
        act = partial(send, code, partial(self.source.mark_sent, code))
        look = "primary" if state == UNSENT else ""
        return button("send", name_tag(label), act, "check" if state == SENT else "share", look)

    def tools(self) -> Child:
        if self.source.match.result:
            return None
        return tool("open-link", t("common.open_link"), partial(router.go, "#/m"), "link")

    def menu(self) -> Child:
        return button("help", t("by_link.title"), partial(show_help, self.source.match), "link")

    def ending(self, view: View[Any]) -> Ending:
        source = self.source
        unsent = source.stored.link == UNSENT
        again = partial(self._rematch, source.match, source.seat.number)
        saved, _ = device.library.home_of(source.match.record)
        route = f"#/history/{saved.key}" if saved else ""  # it may have been deleted there
        buttons = h(
            "div.buttons",
            button("rematch", t("common.rematch"), again, "again", "" if unsent else "primary"),
            link_button("review", t("common.review"), route, "chart") if route else None,
            link_button("menu", t("common.to_menu"), "#/"),
        )
        if not source.seat.must_send:
            return Ending(buttons)
        last = h("div.send-link", self._send_button(source.stored.code))
        return Ending((h("p.faint", t("by_link.last_link")) if unsent else None, last, buttons))


class WatchDecoration(Decoration[WatchedMatch]):
    def banner(self) -> Child:
        return h("p", t("by_link.watching"))

    def ending(self, view: View[Any]) -> Ending:
        return Ending(link_button("menu", t("common.to_menu"), "#/"))
