"""What a cup adds to its tables: who is awaited, and the way back to the bracket."""

from __future__ import annotations

from .....locales import t
from .....online.lobby import Lobby
from .....playback.online import OnlineMatch
from ....play.decoration import Ending
from ....widgets.controls import button, link_button
from ....widgets.markup import Child, h
from ...cafe.table.room import CafeRoom
from ...online.result_sheet import check_and_review
from ...online.room import Addition
from ..place import Place
from . import section
from .new_cup import pace_words


class InCup(Addition):
    def __init__(self, room: CafeRoom, place: Place) -> None:
        self._room, self._place = room, place
        room.way_out, room.way_out_text = f"{place.route}/cup", "cups.back"

    def state(self) -> object:
        return self._place.seen.parts.get("cups")

    def lobby(self, lobby: Lobby) -> Child:
        place, room = self._place, self._room.device.invitation.room
        for cup in section.cups_of(place)[:1]:
            for table in (each for each in cup.tables.values() if each.room == room):
                members = [e for pair in zip(*(cup.entrants[s] for s in table.sides)) for e in pair]
                seats = h("ul.people", map(self._seat, members, lobby.seats))
                about = t("cups.starts_itself"), " ", pace_words(cup.slow)
                return h("section.card", section.heading(cup), seats, h("p.faint", about))
        return None

    def _seat(self, member: int, sitter: str | int) -> Child:
        come = isinstance(sitter, str) and sitter not in self._room.absent
        state = h("span.faint", t("cups.has_come" if come else "cups.awaited"))
        who = h("span.who", h("b", h("bdi", self._place.name(member))), state)
        return h("li" if come else "li.away", self._place.face(member), who)

    def leave_question(self) -> str:
        me = self._room.me
        waits = me.lobby and not me.lobby.match and me.key in me.lobby.seats
        return t("cups.leave_loses") if waits else ""

    def menu(self, source: OnlineMatch) -> Child:
        return link_button("to-cup", t("cups.back"), self._room.way_out, "cup")

    def ending(self, source: OnlineMatch, people: Child) -> Ending | None:
        back = button("to-cup", t("cups.back"), self._room.leave, "cup", "primary")
        if not source.log.journal.ended:
            return Ending(back, t("online.door.closed"))
        note, review = check_and_review(self._room, source)
        added = [each.result(source) for each in self._room.additions]
        return Ending((note, back, added, h("div.buttons", review, people)))
