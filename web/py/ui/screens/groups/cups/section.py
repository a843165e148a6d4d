"""The cup's tab of a group's screen."""

from __future__ import annotations

from functools import partial

from .....competition import FORMS, Cup
from .....competition import cup as rules
from .....engines.core.registry import GAMES
from .....locales import has, listing, number, own_words, separator, t
from .....online.cafe import cups as requests
from .....online.cafe.invitation import CafeInvitation
from .....online.invitation import ROUTE
from .....wording.phrases import title_of
from ....widgets import sheets
from ....widgets.bracket import Bracket
from ....widgets.controls import button, link_button
from ....widgets.icons import icon
from ....widgets.markup import Child, h
from ..place import Place
from .new_cup import NewCupSheet, pace_words


def cups_of(place: Place) -> list[Cup]:
    """The latest first. A later café may have games and forms that this release lacks."""
    return [
        cup
        for cup in map(Cup.read, place.seen.parts.get("cups", ()))
        if cup.game in GAMES and cup.form in FORMS and has(f"{cup.game}.variant.{_variant(cup)}")
    ]


def _variant(cup: Cup) -> str:
    return str(cup.options["variant"])


def _route(cup: Cup, fixture: int) -> str:
    return ROUTE + CafeInvitation(cup.tables[fixture].room, cup.game).code()


def names(place: Place, cup: Cup, entrant: int) -> Child:
    return h("span.cup-names", [h("bdi", place.name(each)) for each in cup.entrants[entrant]])


def _said(place: Place, members: list[int]) -> str:
    return listing(own_words(place.name(each)) for each in members)


def heading(cup: Cup) -> Child:
    about = (
        t(f"cups.form.{cup.form}"),
        separator(),
        t(f"cups.pace.{'slow' if cup.slow else 'live'}"),
    )
    words = h("div", h("b", title_of(cup.game, _variant(cup))), h("span.faint", about))
    return h("header.cup-head", h(f"span.art.{cup.game}"), words)


def call(place: Place) -> Child:
    """For the group's first tab too: my match is ready, or a cup can be entered."""
    for cup in cups_of(place)[:1]:
        own = cup.entrant_of(place.seen.me)
        for fixture, table in cup.tables.items():
            if own in table.sides:
                rival = cup.entrants[sum(table.sides) - (own or 0)]
                words = h("span", t("cups.ready", name=_said(place, rival)), role="status")
                play = link_button("cup-play", t("cups.play"), _route(cup, fixture), look="primary")
                return h("div.cup-ready", icon("cup"), words, play)
    return None


def invitation(place: Place) -> Child:
    for cup in cups_of(place)[:1]:
        if cup.stage == rules.ENTERING and cup.entrant_of(place.seen.me) is None:
            words = h("span", t("cups.open_to_you", game=title_of(cup.game, _variant(cup))))
            return h("div.cup-ready", icon("cup"), words, _enter_button(place, cup))
    return None


def tab(place: Place) -> Child:
    cups = [each for each in cups_of(place) if each.stage != rules.CANCELLED]
    latest = cups[0] if cups else None
    ask = NewCupSheet(place.id, place.ask).draw
    new = button("new-cup", t("cups.new"), ask, "cup", "" if latest else "primary")
    if not latest:
        about = t("cups.about", fewest=rules.FEWEST, most=rules.MOST)
        return h("div.champion", icon("cup"), h("p", about)), new
    body = _entries(place, latest) if latest.stage == rules.ENTERING else _drawn(place, latest)
    card = h("div.card", heading(latest), body, id="cup", data_state=latest.stage)
    return (
        call(place),
        card,
        _cancel(place, latest) if latest.under_way else new,
        _earlier(place, cups[1:]),
    )


def _runs(place: Place, cup: Cup) -> bool:
    return place.is_owner or cup.organiser == place.seen.me


def _enter_button(place: Place, cup: Cup) -> Child:
    enter = partial(place.ask, requests.EnterCup(0, place.id, cup.number, True, 0))
    return button("enter-cup", t("cups.enter"), enter, look="primary")


def _entries(place: Place, cup: Cup) -> Child:
    me, which = place.seen.me, (0, place.id, cup.number)
    own = cup.entrant_of(me)
    seeks = cup.pairs and (own is None or len(cup.entrants[own]) == 1)

    def entry(entrant: int) -> Child:
        first, *rest = cup.entrants[entrant]
        pair = partial(place.ask, requests.EnterCup(*which, True, first))
        free = seeks and not rest and entrant != own
        offer = button(f"partner:{first}", t("cups.partner"), pair) if free else None
        return h("li", names(place, cup, entrant), offer)

    out = partial(place.ask, requests.EnterCup(*which, False, 0))
    mine = (
        _enter_button(place, cup) if own is None else button("leave-cup", t("cups.withdraw"), out)
    )
    waits = cup.draw_waits_for
    if waits == "too_few":
        note = t("cups.needs", people=rules.FEWEST * (1 + cup.pairs))
    else:
        organiser = own_words(place.name(cup.organiser))
        note = t(f"groups.refusal.{waits}") if waits else t("cups.drawn_by", name=organiser)
    draw = partial(place.ask, requests.DrawCup(*which))
    start = button("draw-cup", t("cups.draw"), draw, look="primary", disabled=bool(waits))
    people = number(sum(map(len, cup.entrants)))
    return (
        h("h3.label", t("cups.entering"), separator(), people),
        h("ul.cup-entries", map(entry, range(len(cup.entrants)))),
        h("p.faint", t("cups.partners_about")) if cup.pairs else None,
        h("p.faint", pace_words(cup.slow)),
        h("p", note, role="status") if waits or not _runs(place, cup) else None,
        h("div.buttons", mine, start if _runs(place, cup) else None),
    )


def _drawn(place: Place, cup: Cup) -> Child:
    own = cup.entrant_of(place.seen.me)

    def go(fixture: int) -> Child:
        plays = own in cup.tables[fixture].sides
        label, look = (t("cups.play"), "primary") if plays else (t("cups.watch"), "")
        return link_button(f"fixture:{fixture}", label, _route(cup, fixture), look=look)

    bracket = Bracket(cup, own, partial(names, place, cup), go).draw()
    if cup.under_way:
        return bracket
    if not (champions := cup.schedule.champions):
        return h("p.notice", t("cups.no_champion")), bracket
    several = len(champions) > 1 or cup.pairs
    title = h("span", t("cups.champions" if several else "cups.champion"))
    won = [names(place, cup, each) for each in champions]
    return h("div.champion", icon("cup"), title, won, id="champion", role="status"), bracket


def _cancel(place: Place, cup: Cup) -> Child:
    label, cancel = (
        t("cups.cancel"),
        partial(place.ask, requests.CancelCup(0, place.id, cup.number)),
    )
    ask = partial(sheets.confirm, label, t("cups.cancel_question"), label, cancel)
    return button("cancel-cup", label, ask, look="danger") if _runs(place, cup) else None


def _earlier(place: Place, cups: list[Cup]) -> Child:
    def row(cup: Cup) -> Child:
        won = [member for each in cup.schedule.champions for member in cup.entrants[each]]
        words = h("b", _said(place, won)) if won else h("span.faint", t("cups.no_champion"))
        return h("li.card", heading(cup), h("p.cup-won", icon("cup") if won else None, words))

    return (h("h2", t("cups.earlier")), h("ul.rows", map(row, cups))) if cups else None
