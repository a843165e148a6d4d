"""`#/drills/progress`: for each game, accuracy over time and the commonest kind of mistake."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence

from ....drills import stream
from ....drills.progress import commonest, reports_of
from ....engines.core.registry import GAMES
from ....locales import has, number, t
from ....storage.coaching import Report
from ....storage.person import Person
from ....wording.phrases import day_of
from ... import router
from ...platform import bundles
from ...platform.device import store
from ...play import coach
from ...widgets.controls import bar, link_button
from ...widgets.markup import Child, h
from .parts import route, who

KINDS_SHOWN = 3
WIDTH, HEIGHT = 300, 100


async def show(person: Person, everyone: Sequence[Person]) -> None:
    reports = reports_of(store, person)
    reported = [game for game in GAMES if game in reports and coach.has_coach(game)]
    await asyncio.gather(*(bundles.load(f"{game}-coach") for game in reported))  # for the kinds
    cards = [_card(person, game, reports[game] if game in reported else []) for game in GAMES]
    history = link_button("history", t("drills.to_history"), "#/history", "history")
    page = h(
        "div.page.drills",
        who("progress", person, everyone),
        None if reported else h("section.card", h("p", t("drills.no_progress")), history),
        cards,
    )
    router.page(bar(t("common.progress"), back=route("for", person)), page)


def _card(person: Person, game: str, reports: list[Report]) -> Child:
    puzzles = stream.rating_of(store, person, game)
    if not (reports or puzzles.tried):
        return None
    figures = [(number(puzzles.rating), t("drills.puzzle_rating"))] if puzzles.tried else []
    if reports:
        mean = round(sum(each.accuracy for each in reports) / len(reports))
        figures[:0] = [
            (_percent(reports[-1].accuracy), t("drills.latest")),
            (_percent(mean), t("drills.mean")),
        ]
    return h(
        "section.card",
        h("header", h(f"span.art.{game}"), h("h2", t(f"{game}.name"))),
        h(
            "div.figures",
            [h("span.figure-of", h("b", it), h("small", what)) for it, what in figures],
        ),
        (_plot(reports), _kinds(game, reports)) if reports else None,
        data_game=game,
    )


def _percent(share: int) -> str:
    return t("drills.percent", number=share)


def _plot(reports: list[Report]) -> Child:
    """A dot for each match, evenly spaced, the latest on the right."""
    floor = min(80, min(each.accuracy for each in reports) // 20 * 20)
    gap = WIDTH / max(1, len(reports) - 1)
    points = [
        f"{count * gap if reports[1:] else WIDTH / 2:.1f} "
        f"{HEIGHT * (100 - each.accuracy) / (100 - floor):.1f}"
        for count, each in enumerate(reports)
    ]
    first, last = points[0].split()[0], points[-1].split()[0]
    drawing = h(
        "svg",
        h("path.grid", d="".join(f"M0 {y}H{WIDTH}" for y in (0, HEIGHT // 2, HEIGHT))),
        h("path.area", d=f"M{first} {HEIGHT}L{'L'.join(points)}L{last} {HEIGHT}z"),
        h("path.trend", d=f"M{'L'.join(points)}"),
        h("path.dots", d="".join(f"M{each}h0" for each in points)),
        viewBox=f"0 0 {WIDTH} {HEIGHT}",
        preserveAspectRatio="none",
        role="img",
        aria_label=f"{t('drills.plot')}: {' '.join(_percent(each.accuracy) for each in reports)}",
    )
    scale = h("div.scale", [h("span", _percent(it)) for it in (100, (100 + floor) // 2, floor)])
    days = dict.fromkeys(day_of(each.at) for each in (reports[0], reports[-1]))
    chart = h("div.chart", scale, drawing, h("div.days", [h("span", it) for it in days]), dir="ltr")
    return h("figure", h("figcaption.label", t("drills.plot")), chart)


def _kinds(game: str, reports: list[Report]) -> Child:
    keyed = ((f"coach_{game}.kind.{code}", count) for code, count in commonest(reports))
    kinds = [(key, count) for key, count in keyed if has(key)][:KINDS_SHOWN]
    rows = [
        h(
            "li",
            h("span", t(key)),
            h("b", number(count)),
            style=f"--share:{count / kinds[0][1]:.0%}",
        )
        for key, count in kinds
    ]
    return h("div", h("h3.label", t("drills.commonest")), h("ol.kinds", rows)) if rows else None
