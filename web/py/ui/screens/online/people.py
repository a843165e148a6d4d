"""Who sits and who watches, with the host's controls. Shown in the lobby and over a match."""

from __future__ import annotations

from functools import partial

from ....bots.effort import DEEP
from ....engines.core.registry import in_pairs
from ....locales import has, listing, number, t
from ....match import Player
from ....match.record import LEVELS
from ....online import messages
from ....online.lobby import EMPTY, Lobby
from ....regulars.cast import character
from ...widgets import sheets
from ...widgets.controls import button, switch, tool
from ...widgets.faces import face as regular_face
from ...widgets.fetching import level_6_fetched
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from ...widgets.names import avatar
from .room import Room
from .words import person


def roster(room: Room, lobby: Lobby) -> Child:
    seats = [_seat(room, lobby, seat) for seat in range(len(lobby.seats))]
    watchers = [_person(room, lobby, key, None) for key in lobby.watchers]
    watching = h("h3.label", t("online.watchers")), h("ul.people", watchers)
    return h("ul.people", seats), watching if watchers else None


def lock(room: Room, lobby: Lobby) -> Child:
    if room.is_owner:
        return switch(
            "lock", t("online.lock"), lobby.locked, lambda on: room.command(messages.Lock(on))
        )
    return h("p.faint", t("online.locked")) if lobby.locked else None


def leave_button(room: Room, key: str = "leave") -> Child:
    closes = room.is_owner and room.ends_with_owner
    label = t("online.close_table" if closes else "online.leave")

    def ask() -> None:
        log = room.me.log
        playing = log and log.view and log.playing and not room.me.denied_reason
        question = t("online.close_question" if closes else "online.leave_question")
        own = next(filter(None, (each.leave_question() for each in room.additions)), "")
        notes = own or question, t("online.leave_resigns") if playing else "", room.leave_note()
        sheets.confirm(label, " ".join(filter(None, notes)), label, room.leave)

    return button(key, label, ask, "close", "danger")


def ways_out(room: Room) -> Child:
    """Leaving, and between matches closing, where that is another thing."""
    others = room.me.lobby and len(room.me.lobby.people) > 1 and not room.me.denied_reason
    if room.ends_with_owner or room.playing or not (room.is_owner and others):
        return leave_button(room)

    async def close() -> None:
        room.command(messages.Close())
        if room.device.online:
            await room.until(lambda: room.me.denied_reason)
            await room.leave()

    label = t("online.close_table")
    ask = partial(sheets.confirm, label, t("online.close_question"), label, close)
    return leave_button(room), button("close-table", label, ask, "trash", "danger")


def ask_for_bot(room: Room, seat: int, name: str) -> None:
    label, question = t("online.to_bot"), room.words("to_bot_question", name=person(name))
    sheets.confirm(label, question, label, partial(room.command, messages.HandToBot(seat)))


def _seat(room: Room, lobby: Lobby, seat: int) -> Child:
    sitter = lobby.seats[seat]
    if isinstance(sitter, str):
        return _person(room, lobby, sitter, seat)

    async def choose(level: str) -> None:
        room.command(messages.SetBot(seat, int(level)))
        # This phone will play the bot, so say now if it cannot be had.
        if int(level) == DEEP and room.ends_with_owner:
            await level_6_fetched(room.me.game)

    notes, controls = _seat_notes(room, lobby, seat), None
    if room.is_owner and not lobby.match:
        levels = [
            h("option", _level(level), value=level, selected=level == sitter)
            for level in (EMPTY, *LEVELS)
        ]
        label = t("online.who_sits", number=seat + 1)
        controls = h(
            "select.input", levels, aria_label=label, key=f"level:{seat}", on_change=choose
        )
    elif sitter:
        notes.append(_level(sitter))
    who = character([Player("", 0 if isinstance(s, str) else s) for s in lobby.seats], seat)
    face = regular_face(who) if who else h("span.avatar.empty", icon("person"))
    name = t(f"regulars.{who}.name" if who else "online.empty_seat")
    return h("li" if sitter else "li.empty", face, _who(name, notes), controls)


def _level(level: int) -> str:
    return t(f"common.level.{level}" if level else "online.a_friend")


def _seat_notes(room: Room, lobby: Lobby, seat: int) -> list[str]:
    sides = [f"{room.me.game}.seat.{seat}"]
    sides += [f"online.side.partners.{seat % 2}"] * in_pairs(lobby.options["variant"])
    notes, sitter = [t(side) for side in sides if has(side)], lobby.seats[seat]
    # Until the next match, the tally keeps the wins of someone who has left the seat.
    played = room.me.log.terms.keys[seat] if lobby.match and room.me.log else ""
    wins = 0 if played and played != sitter else lobby.wins[seat]
    return [*notes, t("online.wins", wins=number(wins))] if wins else notes


def _person(room: Room, lobby: Lobby, key: str, seat: int | None) -> Child:
    entry, log = lobby.people[key], room.me.log
    own = key == room.me.key
    here = not room.device.away(key)
    covered = bool(lobby.match and log and seat in log.left)
    marks = {"you": own, "host": key == room.owner_key, "away": not here, "covered": covered}
    notes = [t(f"online.mark.{name}") for name, holds in marks.items() if holds]
    notes += [] if seat is None else _seat_notes(room, lobby, seat)
    controls: list[Child] = []
    if room.is_owner and seat is not None and not lobby.match:
        swap = partial(room.command, messages.Swap(seat, (seat + 1) % len(lobby.seats)))
        controls.append(
            tool(f"move:{seat}", t("online.move", name=person(entry.name)), swap, "flip")
        )
    if seat is not None and room.may_replace(seat):
        ask = partial(ask_for_bot, room, seat, entry.name)
        controls.append(tool(f"to-bot:{seat}", t("online.to_bot"), ask, "bot"))
    if room.is_owner and not own:
        label = t("online.remove", name=person(entry.name))
        remove = partial(room.command, messages.Remove(key))
        ask = partial(sheets.confirm, label, t("online.remove_question"), label, remove)
        controls.append(tool(f"remove:{key[:8]}", label, ask, "close"))
    face = avatar(Player(entry.name), seat or 0)
    selector = "li" + ".away" * (not here) + ".watcher" * (seat is None)
    return h(selector, face, _who(person(entry.name), notes), controls)


def _who(name: str, notes: list[str]) -> Child:
    return h("span.who", h("b", name), h("span.faint", listing(notes)) if notes else None)
