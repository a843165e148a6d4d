"""The screen before and between matches."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....locales import listing, t
from ....match.clock import wind
from ....online import messages
from ....online.journal import MAX_TIMER
from ....online.lobby import EMPTY, Lobby
from ....online.participant import Refused, Shown
from ....wording.phrases import title_of
from ... import router
from ...platform import sound
from ...widgets import regions, sheets
from ...widgets.controls import bar, button, choices, link_button
from ...widgets.markup import Child, h
from . import people
from .invite import invitation
from .room import Room
from .words import fair_play_button, person, rule_lines

TIMERS = (0, 30, 60, 120)  # s
FINAL = ("removed", "closed", "expired", "outside")


class LobbyScreen:
    def __init__(self, room: Room) -> None:
        self.room = room
        self._known: set[str] | None = None
        self._layout: tuple[bool, bool] | None = None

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
        for news in me.news:
            if isinstance(news, Refused) and (why := self.room.refusal(news.reason)):
                sheets.toast(why)
        me.news.clear()
        me.news.extend(steps if me.lobby and me.lobby.match and not me.denied_reason else ())
        lobby = None if me.denied_reason else me.lobby
        if self._layout != (layout := (bool(lobby), self.room.is_owner)):
            self._layout = layout
            self._draw_page(lobby)
        added = [each.lobby(lobby) for each in self.room.additions if lobby]
        regions.fill("lobby-missed", missed_results(self.room), added)
        if lobby:
            self._announce_arrivals(lobby)
            seats = h("h2", t("online.seats")), people.roster(self.room, lobby)
            regions.fill("lobby-seats", None if self.room.arranged else seats)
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
        cards = (invite, seats) if self.room.is_owner else (seats, invite)
        page = h(
            "div.page.online.lobby",
            h("div", id="lobby-missed"),
            seats if self.room.arranged else cards,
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

    def _outside(self) -> Child:
        room = self.room
        final = room.me.denied_reason in FINAL or room.outdated
        words = t("online.knocking") if room.knocking else room.trouble() or t("online.connecting")
        way = room.way_out_text if final else "online.leave"
        give_up = t("common.to_menu" if room.keeps_key else way)
        leave = partial(router.go, "#/") if room.keeps_key else room.leave
        return (
            None if final else h("span.waiting", aria_hidden=True),
            h("p", words, role="status", data_door=room.me.denied_reason),
            button("leave", give_up, leave),
        )

    def _rules(self, lobby: Lobby) -> Child:
        room = self.room
        lines = rule_lines(room.me.game, lobby.options)
        slow, timer = lobby.timer > MAX_TIMER, None
        chooses = room.is_owner and not lobby.match and not wind(lobby.options, len(lobby.seats))
        if chooses and not slow:
            offered = [(seconds, _timer(seconds)) for seconds in TIMERS]
            timer = choices("timer", t("online.timer"), offered, lobby.timer, self._set_timer)
        elif lobby.timer and not slow:
            lines.append(f"{t('online.timer')}: {_timer(lobby.timer)}")
        return (
            h("ul.chips", [h("li", line) for line in lines]) if lines else None,
            None if room.arranged else room.pace(lobby),
            timer,
            h("p.faint", t("online.timer_about")) if lobby.timer and not slow else None,
            people.lock(room, lobby),
            h("p.faint", room.words("trust_in_short")),
            h("div.buttons", fair_play_button(room), people.ways_out(room)),
        )

    def _set_timer(self, seconds: int) -> None:
        self.room.command(messages.SetTimer(seconds))

    def _start_controls(self, lobby: Lobby) -> Child:
        room = self.room
        seated = lobby.seated
        absent = [lobby.people[key] for key in room.absent if key in lobby.people]
        away = listing(person(each.name) for each in absent if not each.here)
        words = room.trouble() or (t("online.waiting_for", names=away) if away else None)
        if lobby.match:
            words = words or t("online.drawing")
        elif not (room.may_start or room.arranged):
            words = words or t("online.host_starts")
        status = (
            h("p", h("span.waiting", aria_hidden=True), words, role="status") if words else None
        )
        if not room.may_start:
            return status
        if lobby.match:
            cancel = partial(room.command, messages.Reopen())
            return status, button("cancel-start", t("online.to_lobby"), cancel) if away else None
        full = EMPTY not in lobby.seats
        label = t("common.start" if full else "online.start_with_bots")
        start = partial(room.command, messages.Start())
        look = "primary" if full or len(seated) > 1 else ""
        if away and room.device.online and room.is_owner:
            without = partial(room.command, messages.StartWithoutAbsent())
            return status, button("start-without", t("online.start_without", names=away), without)
        return status, button("start", label, start, look=look, disabled=bool(absent))


def missed_results(room: Room, beside: str = "") -> Child:
    """`beside` is the match on whose result sheet they stand, if any."""
    shown = checked.history_key if (checked := room.verifier.checked.get(beside)) else ""
    words = "online.missed_earlier" if beside else "online.missed"
    control = "review-earlier" if beside else "review"
    return [
        h(
            "p.notice",
            h("span", t(words, result=result), role="status"),
            link_button(control, t("common.review"), f"#/history/{key}", "chart"),
        )
        for result, key in room.verifier.missed
        if key != shown
    ]


def _timer(seconds: int) -> str:
    return t("online.seconds", seconds=seconds) if seconds else t("online.no_timer")
