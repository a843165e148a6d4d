"""The strip above a café's table: who is away or late, and what can be done about it."""

from __future__ import annotations

from functools import partial

from .....locales import listing, t
from .....online.cafe.messages import Claim
from .....online.cafe.pace import NO_LIMIT, NO_LIMIT_AFTER, is_slow
from .....playback.online import OnlineMatch
from .....wording.phrases import name_of
from ....widgets import sheets
from ....widgets.controls import button
from ....widgets.markup import Child, h
from ...online import people
from ...online.room import Addition
from .pace import span
from .room import CafeRoom


class Absence(Addition):
    def __init__(self, room: CafeRoom) -> None:
        self._room = room

    def state(self) -> object:
        room = self._room
        seats = range(len(room.me.status.replace_at) if room.me.status else 0)
        remedies = [(room.may_replace(seat), room.may_claim(seat)) for seat in seats]
        return remedies, room.me.replaced, self._seconds_left > 0, self._seconds_left // 60

    @property
    def _seconds_left(self) -> int:
        """For the move that is due, at a slow table with a limit."""
        me = self._room.me
        timer = me.log.terms.timer if me.log else 0
        limited = is_slow(timer) and timer != NO_LIMIT
        return max(0, timer - me.elapsed // 1_000) if limited else 0

    def banner(self, source: OnlineMatch) -> Child:
        room = self._room
        if source.log.journal.ended:
            return None
        if room.me.replaced:
            back = button("take-seat", t("cafe.take_seat"), self._take_seat, "person", "primary")
            return h("div.online-banner", h("span", t("cafe.replaced"), role="status"), back)
        slow = is_slow(source.log.terms.timer)
        for seat in range(len(source.players)):
            if room.may_replace(seat) or room.may_claim(seat):
                return self._remedies(source, seat, slow)
        if not slow:
            return None
        return h("div.online-banner.calm", self._slow(source), data_pace="slow")

    def _take_seat(self) -> None:
        self._room.me.take_seat_back()
        self._room.settle()

    def _remedies(self, source: OnlineMatch, seat: int, slow: bool) -> Child:
        room, name = self._room, name_of(source.players, seat)
        away = listing(name_of(source.players, each) for each in source.away)
        words, question = t("online.waiting_for", names=away), t("cafe.claim_question", name=name)
        if source.log.terms.timer == NO_LIMIT:
            words = t("cafe.long_away", name=name, span=span(NO_LIMIT_AFTER))
        elif slow:
            words, question = t("cafe.late", name=name), t("cafe.claim_question_late", name=name)
        replace = partial(people.ask_for_bot, room, seat, source.players[seat].name)
        label, claim = t("cafe.claim"), partial(room.command, Claim(seat))
        ask = partial(sheets.confirm, label, question, label, claim)
        return h(
            "div.online-banner.wide" if room.may_claim(seat) else "div.online-banner",
            h("span", words, role="status"),
            button("to-bot", t("online.to_bot"), replace, "bot")
            if room.may_replace(seat)
            else None,
            button("claim", label, ask, "cup") if room.may_claim(seat) else None,
        )

    def _slow(self, source: OnlineMatch) -> str:
        """Always one line, so that the table keeps its size from turn to turn."""
        turn, left = source.newest.turn, self._seconds_left
        own = turn in source.here
        unlimited = source.log.terms.timer == NO_LIMIT
        if unlimited or turn is None or source.players[turn].bot:
            if not source.here:
                return t("online.watching")
            waits = NO_LIMIT_AFTER if unlimited else source.log.terms.timer
            return t("cafe.slow.no_hurry", span=span(waits))
        if not left:
            name = name_of(source.players, turn)
            return t("cafe.slow.you_are_late") if own else t("cafe.late", name=name)
        if own:
            return t("cafe.slow.you_have", span=span(left))
        return t("cafe.slow.they_have", name=name_of(source.players, turn), span=span(left))
