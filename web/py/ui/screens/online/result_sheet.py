"""What the result sheet adds online: the check, the evening's tally, and a rematch."""

from __future__ import annotations

from ....locales import listing, number, separator, t
from ....online.audit import UNFINISHED, AuditResult
from ....online.journal import MAX_TIMER
from ....online.lobby import Lobby
from ....online.messages import Reopen
from ....playback.online import OnlineMatch
from ....wording.phrases import own_name, score_line
from ...widgets.controls import button, link_button
from ...widgets.markup import Child, h
from . import people
from .lobby import missed_results
from .room import Room
from .words import person, verdict_note


def check_and_review(room: Room, source: OnlineMatch) -> tuple[Child, Child]:
    journal = source.log.journal
    verdict, key = room.verifier.checked.get(journal.id) or (None, "")
    note = verdict_note(room, verdict if journal.ended else AuditResult(UNFINISHED))
    review = link_button("review", t("common.review"), f"#/history/{key}", "chart") if key else None
    return note, review


def after_match(room: Room, source: OnlineMatch) -> Child:
    lobby, journal = room.me.lobby, source.log.journal
    note, review = check_and_review(room, source)
    added = missed_results(room, journal.id), [each.result(source) for each in room.additions]
    if room.me.denied_reason or not lobby:
        closed = h("p.notice", room.trouble()) if journal.ended else None
        to_menu = button("menu", t("common.to_menu"), room.leave)
        return note, added, closed, h("div.buttons", review, to_menu)
    if lobby.match != journal.id:
        back = button("to-lobby", t("online.to_lobby"), source.leave, "person", "primary")
        return note, added, h("div.buttons", back, review)

    async def reopen() -> None:
        if room.me.log is source.log:  # else a rematch began just before the tap
            room.command(Reopen())
            await room.until(lambda: room.me.lobby and room.me.lobby.match != journal.id)
        source.leave()

    back = button("to-lobby", t("online.to_lobby"), reopen, "person")
    buttons = _rematch(room, lobby), back if room.is_owner else None, review
    return (
        note,
        added,
        _tally(source, lobby),
        _leavers(source, lobby),
        _readiness(room, lobby),
        h("div.buttons", buttons, people.leave_button(room)),
    )


def _rematch(room: Room, lobby: Lobby) -> Child:
    def ask() -> None:
        room.me.ask_rematch()
        room.settle()

    if room.me.key not in lobby.seats:
        return None
    asked = lobby.people[room.me.key].ready
    return button("rematch", t("common.rematch"), ask, "again", "primary", disabled=asked)


def _leavers(source: OnlineMatch, lobby: Lobby) -> Child:
    terms = source.log.terms
    gone = [each for key, each in zip(terms.keys, terms.players) if key and key not in lobby.people]
    names = listing(person(each.name) for each in gone)
    return h("p.notice", t("online.have_left", names=names), data_left=True) if gone else None


def _readiness(room: Room, lobby: Lobby) -> Child:
    if trouble := room.trouble():
        return h("p.notice", trouble, role="status", data_rematch=True)
    seated, own = lobby.seated, lobby.people.get(room.me.key)
    waiting = bool(own and own.ready)
    names = listing(person(each.name) for each in seated if each.ready != waiting)
    words = t("online.waiting_for" if waiting else "online.wants_rematch", names=names)
    return h("p.notice", words, role="status", data_rematch=True) if names else None


def _tally(source: OnlineMatch, lobby: Lobby) -> Child:
    players, result = source.log.terms.players, source.newest.result
    only_this = max(1, len(result.winners)) if result else 1  # partners each have the win
    if sum(lobby.wins) <= only_this or len(lobby.wins) != len(players):
        return None
    if len(players) > 2:  # a row of names and a row of numbers could not be matched up
        each = [
            h("li", own_name(players, seat), separator(), t("online.wins", wins=number(wins)))
            for seat, wins in enumerate(lobby.wins)
        ]
        return h("ul.chips", each, data_tally=True)
    names = t("common.score_gap").join(own_name(players, seat) for seat in range(len(players)))
    words = "online.slow_tally" if lobby.timer > MAX_TIMER else "common.tally"
    return h("p.notice", t(words, names=names, wins=score_line(lobby.wins)))
