"""A person's ratings, streaks and records, against the regulars and against other people."""

from __future__ import annotations

from collections.abc import Iterable

from ....career.address import route_of
from ....career.ladder import START, Ladder, Matches, Tally, climb
from ....career.records import rivals
from ....engines.core.registry import GAMES
from ....locales import number, t
from ....regulars.cast import REGULARS
from ...platform.device import people
from ...widgets.faces import face
from ...widgets.markup import Child, h
from ...widgets.names import portrait
from .words import name_of


def against_regulars(matches: Matches) -> Child:
    ladders = {game: climb(matches, game) for game in GAMES}
    played = sorted((it for it in GAMES if ladders[it].played), key=lambda it: -ladders[it].played)
    note = t("career.rating_about", start=START) if played else t("career.no_ladder")
    cards = [_ladder(game, ladders[game]) for game in played]
    return h("section.stack", h("h2", t("career.regulars")), cards, h("p.faint", note))


def against_people(matches: Matches) -> Child:
    rows = [
        (h("a", portrait(it.name, people.picture(it.name)), name_of(it), href=route_of(it)), tally)
        for it, tally in rivals(people, matches)
    ]
    card = h("div.card", _tallies(rows), id="rivals")
    return h("section.stack", h("h2", t("career.people")), card) if rows else None


def _ladder(game: str, climbed: Ladder) -> Child:
    rating = h("p.rating", h("span.faint", t("career.rating")), h("b", number(climbed.rating)))
    best = climbed.best_streak if climbed.best_streak > climbed.streak else 0
    streaks = [
        h("span", t(f"career.streak_{when}", streak=t("career.streak", count=count)))
        for when, count in (("now", climbed.streak), ("best", best))
        if count > 1
    ]
    rows = [
        (h("span", face(who), t(f"regulars.{who}.name")), climbed.records[level])
        for level, who in REGULARS.items()
        if any(climbed.records[level])
    ]
    return h(
        "div.card",
        h("div.game-heading", h(f"span.art.{game}"), h("h3", t(f"{game}.name")), rating),
        h("p.streaks", streaks) if streaks else None,
        _tallies(rows) if rows else None,
        data_ladder=game,
    )


def _tallies(rows: Iterable[tuple[Child, Tally]]) -> Child:
    """Draws get a column only where there are any, which leaves long names more room."""
    rows = list(rows)
    kinds = [it for it in Tally._fields if it != "draws" or any(row[1].draws for row in rows)]
    heads = h("tr", h("td"), [h("th", t(f"career.{kind}"), scope="col") for kind in kinds])
    lines = [
        h("tr", h("th", who, scope="row"), [h("td", number(getattr(tally, it))) for it in kinds])
        for who, tally in rows
    ]
    return h("table.sheet-table.tallies", h("thead", heads), h("tbody", lines))
