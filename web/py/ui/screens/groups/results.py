"""Standings, head-to-head records, and the latest matches."""

from __future__ import annotations

import time
from collections.abc import Iterable
from functools import partial
from weakref import WeakKeyDictionary

from ....engines.core.registry import GAMES
from ....locales import digits, listing, notation, number, own_words, separated, t
from ....online.cafe import groups as g
from ....wording.phrases import name_of, title_of, verdict
from ...widgets import sheets
from ...widgets.controls import button, choices, sheet_table
from ...widgets.markup import Child, h
from .hall import is_known
from .place import Place

_PERIODS = ("month", "ever")


class _Board:
    """The standings that the café last gave, and which of them are shown."""

    def __init__(self) -> None:
        self.found: g.Standings | None = None
        self.asked_at: object = None
        self.chosen = {"period": "month", "game": ""}


_boards: WeakKeyDictionary[Place, _Board] = WeakKeyDictionary()


def standings(place: Place) -> Child:
    board, seen = _boards.setdefault(place, _Board()), place.seen

    def hear(answer: g.Answer) -> None:
        if isinstance(answer, g.Standings):
            board.found = answer
            place.redraw()
        else:
            board.asked_at = None

    def choose(what: str, value: str) -> None:
        board.chosen[what] = value
        place.redraw()

    state = seen.matches[:1], sorted(each.number for each in place.members)
    if board.asked_at != state:
        board.asked_at = state
        place.client.ask(g.AskStandings(0, place.id, seen.me), hear)
    heading = h("h2", t("groups.standings"))
    if not board.found:
        return heading, h("p.empty", t("online.connecting"))
    games = [game for game in GAMES if any(each.game == game for each in board.found.ever)]
    if not games:
        return heading, h("p.empty", t("groups.no_standings"))
    recent = (each.game for each in seen.matches if each.game in games)
    game = board.chosen["game"] if board.chosen["game"] in games else next(recent, games[0])
    period = board.chosen["period"]
    tallies = _ranked(each for each in getattr(board.found, period) if each.game == game)
    rows = [(each.won > 0 and each[2:] == tallies[0][2:], _row(place, each)) for each in tallies]
    periods = [(each, t(f"groups.period.{each}")) for each in _PERIODS]
    return heading, h(
        "div.card.standings",
        choices(
            "game",
            t("groups.game"),
            [(e, t(f"{e}.name")) for e in games],
            game,
            partial(choose, "game"),
        ),
        choices("period", t("groups.period"), periods, period, partial(choose, "period")),
        sheet_table(_heads(), rows) if rows else h("p.empty", t("groups.none_this_month")),
        h("p.faint", t("groups.standings_about")),
    )


def _ranked(tallies: Iterable[g.Tally]) -> list[g.Tally]:
    return sorted(tallies, key=lambda each: (-2 * each.won - each.drawn, each.lost, each.member))


def _heads() -> list[str]:
    return ["", t("groups.won"), t("groups.drawn"), t("groups.lost")]


def _row(place: Place, tally: g.Tally) -> list[Child]:
    name = place.face(tally.member), h("bdi", place.name(tally.member))
    rivals = button(
        f"rivals:{tally.member}", name, partial(_show_rivals, place, tally.member), look="bare"
    )
    return [rivals, *map(number, tally[2:])]


async def _show_rivals(place: Place, member: int) -> None:
    found = await place.ask(g.AskStandings(0, place.id, member))
    if not isinstance(found, g.Standings):
        return
    parts: list[Child] = []
    for game in GAMES:
        rows = [
            (False, [h("bdi", place.name(each.member)), *map(number, each[2:])])
            for each in _ranked(each for each in found.rivals if each.game == game)
        ]
        parts.append(sheet_table([t(f"{game}.name"), *_heads()[1:]], rows) if rows else None)
    title = t("groups.rivals", name=own_words(place.name(member)))
    shown = parts if any(parts) else h("p.empty", t("groups.no_rivals"))
    sheets.show(title, shown, name="rivals")


def latest(place: Place) -> Child:
    rows = [_match(place, each) for each in place.seen.matches if is_known(each)]
    return (h("h2", t("groups.latest")), h("ul.rows", rows)) if rows else None


def _match(place: Place, match: g.PlayedMatch) -> Child:
    players = [place.player(each) for each in match.seats]
    day = notation(digits("/".join(map(str, time.localtime(match.ended // 1_000)[:3]))))
    lines = (
        h("b", verdict(players, match.winners)),
        h("span.faint", listing(name_of(players, seat) for seat in range(len(players)))),
        h("span.faint", separated(title_of(match.game, match.variant), day)),
    )
    art, route = h(f"span.art.{match.game}"), f"{place.route}/match/{match.number}"
    return h(
        "li.row", h("a", art, h("span.words", lines), href=route, key=f"played:{match.number}")
    )
