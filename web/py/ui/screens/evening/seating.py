"""Starting a match of the evening, and giving it a result by hand."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....competition.drop_in import Sides
from ....evening import changes
from ....evening.evening import DRAWN, ELSEWHERE, PAD, TABLE, Evening, Meeting, Pairing
from ....evening.results import source_of
from ....locales import t
from ....match import Match, Player
from ....score_pad import stored as pads
from ....wording import evening as words
from ... import router
from ...platform import device
from ...widgets import sheets
from ...widgets.controls import button, link_button
from ...widgets.fetching import fetched
from ...widgets.markup import Child, h
from .. import table
from .current import Current


def ways(current: Current, pairing: Pairing) -> Child:
    on_table, on_pad = (partial(it, current, pairing) for it in (_open_table, _open_pad))
    scored = current.evening.games[pairing.game].scoring
    return h(
        "div.ways-on",
        button("to-table", t("evening.at_table"), on_table, "phone", "primary"),
        button("to-pad", t("common.score_pad"), on_pad, "tally") if scored else None,
        button("by-hand", t("evening.enter"), partial(_ask_new, current, pairing), "check"),
    )


def offer(current: Current, pairing: Pairing) -> None:
    """For a match that is played out of turn, or beside another."""
    evening = current.evening
    game = h("p.faint", words.game(evening, pairing.game))
    sheets.show(words.match(evening, pairing.sides), game, ways(current, pairing), name="seat")


def route_of(evening: Evening, meeting: Meeting) -> str:
    if meeting.place == PAD:
        return f"#/score/{meeting.key}"
    return f"#/{evening.games[meeting.game].game}/play/{meeting.key}"


def _names(evening: Evening, pairing: Pairing) -> list[str]:
    return [device.people.current_name(evening.names[each]) for each in pairing.seats]


def _free(current: Current, pairing: Pairing) -> bool:
    """Another tap, or another tab, may have seated them meanwhile."""
    current.change()
    return changes.may_seat(current.evening, pairing)


async def _open_table(current: Current, pairing: Pairing) -> None:
    game = current.evening.games[pairing.game]
    if await fetched(game.game) and _free(current, pairing):
        players = list(map(Player, _names(current.evening, pairing)))
        match = Match.new(game.game, options=game.options, players=players)
        current.attempt(changes.seat, pairing, TABLE, table.save_new(match))
        _enter(current, pairing)


def _open_pad(current: Current, pairing: Pairing) -> None:
    if _free(current, pairing):
        names = _names(current.evening, pairing)
        pad = pads.start(device.store, *current.evening.games[pairing.game], names)
        current.attempt(changes.seat, pairing, PAD, pad.key)
        _enter(current, pairing)


def _enter(current: Current, pairing: Pairing) -> None:
    for meeting in current.evening.under_way:
        if meeting.sides == pairing.sides:
            router.go(route_of(current.evening, meeting))


def _ask_new(current: Current, pairing: Pairing) -> None:
    def record(evening: Evening, winner: int) -> Evening:
        key = pads.new_key()
        return changes.decide(changes.seat(evening, pairing, ELSEWHERE, key), key, winner)

    _ask(current, pairing.sides, None, partial(current.attempt, record))


def ask_result(current: Current, meeting: Meeting) -> None:
    """Of a match that is under way, or whose result is to be corrected."""
    key, done = meeting.key, meeting.winner is not None
    strike = sheets.closing(partial(current.change, changes.strike, key))
    more = [
        button(
            "strike", t("evening.strike" if done else "evening.call_off"), strike, "trash", "danger"
        )
    ]
    if done and source_of(meeting, device.store, device.library):
        route = f"#/history/{key}" if meeting.place == TABLE else f"#/score/{key}"
        more.insert(0, link_button("open", t(f"evening.open.{meeting.place}"), route, "eye"))
    below = h("div.buttons", more), h("p.faint", words.about_striking(current.evening, meeting))
    _ask(
        current, meeting.sides, meeting.winner, partial(current.change, changes.decide, key), below
    )


def _ask(
    current: Current,
    sides: Sides,
    now: int | None,
    choose: Callable[[int], object],
    below: Child = None,
) -> None:
    def answer(winner: int, *label: Child) -> Child:
        act = sheets.closing(partial(choose, winner))
        return button(f"winner:{winner}", label, act, aria_pressed=winner == now)

    answers = [
        answer(
            at, h("span.side-faces", map(current.face, side)), words.names(current.evening, side)
        )
        for at, side in enumerate(sides)
    ]
    choice = h("div.who-won", answers, answer(DRAWN, t("common.drawn")))
    sheets.show(t("evening.who_won"), choice, below, name="who-won")
