"""What a table of strangers adds to the screens: ratings, warnings, muting, and what comes next."""

from __future__ import annotations

from functools import partial

from .....locales import digits, listing, notation, t
from .....online.cafe import messages as c
from .....online.cafe import strangers as s
from .....online.cafe.asking import hearing
from .....online.cafe.turns import has_moved, missed_turns
from .....online.messages import Reply
from .....playback.online import OnlineMatch
from .....wording.phrases import name_of, own_name
from .... import router
from ....play.decoration import Ending
from ....widgets import sheets
from ....widgets.controls import button, link_button
from ....widgets.markup import Child, h
from ....widgets.names import avatar
from ...online.result_sheet import check_and_review
from ...online.room import Addition
from .. import connection
from ..strangers import words
from .room import CafeRoom


class Strangers(Addition):
    def __init__(self, room: CafeRoom) -> None:
        self._room, self._table = room, room.device
        self._company: s.Company | None = None
        self._asked: object = None

    @property
    def _applies(self) -> bool:
        return self._table.venue.kind == s.VENUE

    def state(self) -> object:
        return self._company

    async def run(self) -> None:
        with hearing(self._table.line, self._hear):
            await self._room.until(self._follow)
        # The search waits for the others, and looks again if they do not come.
        router.go(words.route(self._table.venue.id), replace=True)

    def _follow(self) -> bool:
        """True at a table whose match has yet to begin."""
        table, me = self._table, self._room.me
        stage = (table.online, me.log and me.log.journal.ended)
        if self._applies and table.online and stage != self._asked:
            table.line.request(s.AskCompany(table.invitation.room))
        self._asked = stage
        waits = me.lobby and not (me.lobby.match or me.denied_reason)
        return bool(self._applies and me.status and waits)

    def _hear(self, reply: Reply) -> None:
        if isinstance(reply, s.Company) and reply.room == self._table.invitation.room:
            self._company = reply
        elif isinstance(reply, c.Problem) and not reply.table and sheets.showing("people"):
            sheets.toast(connection.refusal(reply.reason))

    def _rating(self, seat: int) -> s.Rating | None:
        return self._company.ratings[seat] if self._company else None

    # During the match.

    def badge(self, source: OnlineMatch, seat: int) -> Child:
        rating = self._rating(seat)
        crowded = self._company and len(self._company.ratings) > 2
        return words.rating_mark(rating) if rating and not crowded else None

    def banner(self, source: OnlineMatch) -> Child:
        journal = source.log.journal
        if not self._applies or journal.ended:
            return None
        if away := source.away:
            names = listing(name_of(source.players, seat) for seat in away)
            text = t("strangers.away", names=names, seconds=s.AWAY_MS // 1_000)
        elif any(missed_turns(journal, seat) == s.MISSED_TURNS - 1 for seat in source.here):
            text = t("strangers.last_chance")
        else:
            return None
        return h("div.online-banner", h("span", text, role="status"))

    def resign_question(self, source: OnlineMatch, seat: int) -> str | None:
        calls_off = self._applies and not has_moved(source.log.journal, seat)
        return t("strangers.leave_calls_off") if calls_off else None

    def people(self, source: OnlineMatch) -> tuple[str, Child] | None:
        if not self._applies:
            return None
        others = [seat for seat in range(len(source.players)) if seat != source.log.seat]
        rows = h("ul.people.company", [self._person(source, seat) for seat in others])
        about = h("p.faint", t("strangers.block_about"))
        leave = button(
            "leave", t("online.leave"), partial(self._ask_leave, source), "close", "danger"
        )
        return t("strangers.people"), (rows, about, leave)

    def _person(self, source: OnlineMatch, seat: int) -> Child:
        company, rating, room = self._company, self._rating(seat), self._table.invitation.room
        muted = bool(company and seat in company.muted)
        blocked = bool(company and seat in company.blocked)
        mute = partial(self._request, s.Mute(room, seat, not muted))
        block = partial(self._request, s.Block(room, seat, not blocked))
        name = h("b", own_name(source.log.terms.players, seat))
        return h(
            "li",
            avatar(source.log.terms.players[seat], seat),
            h("span.who", name, h("span.faint", words.points(rating)) if rating else None),
            button(f"mute:{seat}", t("strangers.unmute" if muted else "strangers.mute"), mute),
            button(f"block:{seat}", t(f"strangers.{'un' * blocked}block"), block),
            data_muted=muted or None,
            data_blocked=blocked or None,
        )

    def _request(self, request: s.Mute | s.Block) -> None:
        if not (self._table.line.online and self._table.line.request(request)):
            sheets.toast(connection.refusal("offline"))

    def _ask_leave(self, source: OnlineMatch) -> object:
        if not source.here or source.over(source.newest):
            return self._room.leave()
        moved, label = has_moved(source.log.journal, source.here[0]), t("online.leave")
        question = t("strangers.leave_loses" if moved else "strangers.leave_calls_off")
        sheets.confirm(label, question, label, self._room.leave)
        return None

    # Afterwards.

    def ending(self, source: OnlineMatch, people: Child) -> Ending | None:
        if not self._applies:
            return None
        search = partial(router.go, words.route(self._table.venue.id), replace=True)
        another = button("find-another", t("strangers.find_another"), search, "again", "primary")
        home = link_button("online", t("common.online"), "#/online", "online")
        if not source.log.journal.ended:
            body = h("p", t("strangers.called_off_about")), another, h("div.buttons", people, home)
            return Ending(body, t("strangers.called_off"))
        note, review = check_and_review(self._room, source)
        return Ending((self._change(source), note, another, h("div.buttons", review, people, home)))

    def _change(self, source: OnlineMatch) -> Child:
        seat, company = source.log.seat, self._company
        rating = None if seat is None else self._rating(seat)
        if not (company and rating and company.change is not None):
            return None
        change = notation(digits(f"{company.change:+}".replace("-", "−")))
        return h(
            "p.rated",
            h("span", t("strangers.provisional" if rating.provisional else "strangers.rating")),
            h("b", words.rating_mark(rating)),
            h("b.down" if company.change < 0 else "b.up", change, data_change=company.change),
        )
