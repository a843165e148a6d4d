"""The screen before and between matches."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....locales import listing, t
from ....match.clock import wind
from ....online import messages
from ....online.lobby import EMPTY, Lobby
from ....online.participant import Shown
from ....wording.phrases import title_of
from ... import router
from ...platform import sound
from ...widgets import regions, sheets
from ...widgets.controls import bar, button, choices, link_button
from ...widgets.markup import Child, h
from . import people
from .invite import invitation
from .room import Room
from .words import line_trouble, person, rule_lines, show_fair_play

TIMERS = (0, 30, 60, 120)  # s


class LobbyScreen:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._known: set[str] | None = None
        self._inside: bool | None = None

    async def run(self, until: Callable[[], bool]) -> None:
        def drawn_or_done() -> bool:
            if done := until():
                return done
            self._draw()
            return False

        await self.room.until(drawn_or_done)

    def _draw(self) -> None:
        me = self.room.me
        # Keep a starting match's steps for the table screen, and drop any other news.
        steps = [each for each in me.news if isinstance(each, Shown)]
        me.news.clear()
        me.news.extend(steps if me.lobby and me.lobby.match and not me.denied_reason else ())
        lobby = None if me.denied_reason else me.lobby
        if self._inside != bool(lobby):
            self._inside = bool(lobby)
            self._draw_page(lobby)
        regions.fill("lobby-missed", self._missed())
        if lobby:
            self._announce_arrivals(lobby)
            regions.fill("lobby-seats", h("h2", t("online.seats")), people.roster(self.room, lobby))
            regions.fill("lobby-rules", self._rules(lobby))
            regions.fill("lobby-go", self._start_controls(lobby))
        else:
            regions.fill("lobby-outside", self._outside())

    def _draw_page(self, lobby: Lobby | None) -> None:
        game = self.room.me.game
        if not lobby:
            outside = h("section.card.centred", id="lobby-outside")
            page = h("div.page.online", h(f"span.art.{game}"), h("div", id="lobby-missed"), outside)
            router.page(bar(t(f"{game}.name")), page)
            return
        invite = h("section.card", h("h2", t("online.invite")), invitation(self.room))
        seats = h("section.card", id="lobby-seats")
        page = h(
            "div.page.online.lobby",
            h("div", id="lobby-missed"),
            (invite, seats) if self.room.host else (seats, invite),
            h("section.card", id="lobby-rules"),
            h("div.go", id="lobby-go"),
        )
        router.page(bar(title_of(game, lobby.options["variant"])), page)

    def _announce_arrivals(self, lobby: Lobby) -> None:
        for key, entry in lobby.people.items():
            if self._known is not None and key not in self._known:
                sound.play("alert", 0.6)
                sheets.announce(t("online.joined", name=person(entry.name)))
        self._known = set(lobby.people)

    def _missed(self) -> Child:
        if not self.room.verifier.missed:
            return None
        words, key = self.room.verifier.missed
        review = link_button("review", t("common.review"), f"#/history/{key}", "chart")
        return h("p.notice", h("span", words, role="status"), review)

    def _outside(self) -> Child:
        room = self.room
        guest = room.guest
        too_old = room.other_version or (guest and guest.outdated)
        final = room.me.denied_reason in ("removed", "closed") or too_old
        reaching = room.device.online and not (
            room.me.denied_reason or too_old or (guest and guest.host_gone)
        )
        words = t("online.knocking") if reaching else line_trouble(room)
        give_up = t("common.to_menu" if final else "online.leave")
        # One who was removed keeps its key, or the same link would let it straight back in.
        # One who must update first keeps it too, for the host may have given it a seat.
        keeps_key = room.me.denied_reason == "removed" or too_old
        leave = partial(router.go, "#/") if keeps_key else room.leave
        return (
            None if final else h("span.waiting", aria_hidden=True),
            h("p", words, role="status", data_door=room.me.denied_reason),
            button("leave", give_up, leave),
        )

    def _rules(self, lobby: Lobby) -> Child:
        room = self.room
        lines = rule_lines(room.me.game, lobby.options)
        timer: Child = None
        if room.host and not lobby.match and not wind(lobby.options, len(lobby.seats)):
            offered = [(seconds, _timer(seconds)) for seconds in TIMERS]
            timer = choices("timer", t("online.timer"), offered, lobby.timer, self._set_timer)
        elif lobby.timer:
            lines.append(f"{t('online.timer')}: {_timer(lobby.timer)}")
        return (
            h("ul.chips", [h("li", line) for line in lines]) if lines else None,
            timer,
            h("p.faint", t("online.timer_about")) if lobby.timer else None,
            people.lock(room, lobby),
            h("p.faint", t("online.trust_in_short")),
            h(
                "div.buttons",
                button("fair-play", t("online.fair_play"), show_fair_play, "rules"),
                people.leave_button(room),
            ),
        )

    def _set_timer(self, seconds: int) -> None:
        people.command(self.room, messages.SetTimer(seconds))

    def _start_controls(self, lobby: Lobby) -> Child:
        room = self.room
        seated = lobby.seated
        away = listing(person(each.name) for each in seated if not each.here)
        words = line_trouble(room) or (t("online.waiting_for", names=away) if away else None)
        if lobby.match:
            words = words or t("online.drawing")
        elif not room.host:
            words = words or t("online.host_starts")
        status = (
            h("p", h("span.waiting", aria_hidden=True), words, role="status") if words else None
        )
        if not room.host:
            return status
        if lobby.match:
            cancel = partial(people.command, room, messages.Reopen())
            return status, button("cancel-start", t("online.to_lobby"), cancel) if away else None
        full = EMPTY not in lobby.seats
        label = t("common.start" if full else "online.start_with_bots")
        start = partial(people.command, room, messages.Start())
        look = "primary" if full or len(seated) > 1 else ""
        if away and room.device.online:
            without = partial(people.command, room, messages.StartWithoutAbsent())
            return status, button("start-without", t("online.start_without", names=away), without)
        return status, button("start", label, start, look=look, disabled=bool(away))


def _timer(seconds: int) -> str:
    return t("online.seconds", seconds=seconds) if seconds else t("online.no_timer")
