"""What the result sheet adds online: the check, the evening's tally, and a rematch."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....locales import listing, t
from ....online.audit import UNFINISHED, Verdict
from ....online.lobby import Lobby
from ....wording.phrases import own_name, score_line
from ...widgets.controls import button, link_button
from ...widgets.markup import Child, h
from . import people
from .words import line_trouble, person, verdict_note

if TYPE_CHECKING:
    from .session import OnlineSession


def after_match(session: OnlineSession) -> Child:
    room, lobby, journal = session.room, session.me.lobby, session.witness.journal
    verdict, key = room.results.checked.get(journal.id) or (None, "")
    note = verdict_note(verdict if journal.ended else Verdict(UNFINISHED))
    review = link_button("review", t("common.review"), f"#/history/{key}", "chart") if key else None
    if session.me.door or not lobby:
        closed = h("p.notice", line_trouble(room)) if journal.ended else None
        to_menu = button("menu", t("common.to_menu"), room.leave)
        return note, closed, h("div.buttons", review, to_menu)
    if lobby.match != journal.id:
        back = button("to-lobby", t("online.to_lobby"), session.leave, "person", "primary")
        return note, h("div.buttons", back, review)
    back = button("to-lobby", t("online.to_lobby"), session.reopen, "person")
    buttons = _rematch(session, lobby), back if room.host else None, review
    return (
        note,
        _tally(session, lobby),
        _leavers(session, lobby),
        _readiness(session, lobby),
        h("div.buttons", buttons, people.leave_button(room)),
    )


def _rematch(session: OnlineSession, lobby: Lobby) -> Child:
    def ask() -> None:
        session.me.ask_rematch()
        session.room.settle()

    if session.me.key not in lobby.seats:
        return None
    asked = lobby.people[session.me.key].ready
    return button("rematch", t("common.rematch"), ask, "again", "primary", disabled=asked)


def _leavers(session: OnlineSession, lobby: Lobby) -> Child:
    terms = session.witness.terms
    gone = [each for key, each in zip(terms.keys, terms.players) if key and key not in lobby.people]
    names = listing(person(each.name) for each in gone)
    return h("p.notice", t("online.have_left", names=names), data_left=True) if gone else None


def _readiness(session: OnlineSession, lobby: Lobby) -> Child:
    if trouble := line_trouble(session.room):
        return h("p.notice", trouble, role="status", data_rematch=True)
    seated, own = lobby.seated, lobby.people.get(session.me.key)
    waiting = bool(own and own.ready)
    names = listing(person(each.name) for each in seated if each.ready != waiting)
    words = t("online.waiting_for" if waiting else "online.wants_rematch", names=names)
    return h("p.notice", words, role="status", data_rematch=True) if names else None


def _tally(session: OnlineSession, lobby: Lobby) -> Child:
    players = session.witness.terms.players
    if sum(lobby.wins) < 2 or len(lobby.wins) != len(players):
        return None
    names = t("common.score_gap").join(own_name(players, seat) for seat in range(len(players)))
    return h("p.notice", t("common.tally", names=names, wins=score_line(lobby.wins)))
