"""The standings, a knockout's bracket and the results so far."""

from __future__ import annotations

from functools import partial
from importlib import import_module

from ....competition import Cup
from ....competition.drop_in import League, OpenKnockout
from ....competition.drop_in.form import Place
from ....evening.evening import DRAWN, Meeting
from ....evening.results import source_of
from ....locales import listing, number, own_words, t
from ....match import Player
from ....storage.entries import EVENING
from ....wording import evening as words
from ....wording.phrases import day_of, score_line
from ....wording.short_names import shortened
from ...platform import device
from ...widgets.bracket import Bracket
from ...widgets.fetching import fetched
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from . import seating
from .current import Current


def draw(current: Current) -> Child:
    form = current.evening.form
    if not form.played:
        return _bracket(current)
    column = t("evening.head.points" if isinstance(form, League) else "evening.head.won")
    head = h("header.two-ends", h("h2", t("evening.standings")), h("span.faint", column))
    leaders = form.leaders()
    rows = [_row(current, each, each.standing.entrant in leaders) for each in form.places()]
    return (
        h("section.card", head, h("ol", rows, id="standings")),
        _bracket(current),
        _results(current),
    )


def _row(current: Current, place: Place, leads: bool) -> Child:
    evening, person = current.evening, place.standing.entrant
    away = t("evening.away") if person not in evening.form.here and not evening.over else ""
    record = listing(filter(None, [words.record(place.standing), away]))
    return h(
        "li" + ".leads" * leads,
        h("span.place", number(place.place)),
        current.face(person),
        h("span.words", h("b", own_words(evening.names[person])), h("small", record)),
        h("b.score", number(place.score)),
        data_person=person,
    )


def _bracket(current: Current) -> Child:
    evening, form = current.evening, current.evening.form
    if not isinstance(form, OpenKnockout) or len(form.entrants) < 2:
        return None
    if not form.holds([each.sides for each in evening.under_way]):
        return None
    short = shortened(list(map(Player, evening.names)))

    def name(entrant: int) -> Child:
        return h(
            "span.cup-names",
            [h("span", own_words(short[it].name)) for it in form.entrants[entrant]],
        )

    cup = Cup(0, 0, evening.games[0].game, {}, "knockout", slow=False, pairs=form.sizes == [2])
    cup.entrants, cup.outcomes = list(map(list, form.entrants)), form.outcomes
    return h(
        "section.card",
        h("h2", t("evening.bracket")),
        Bracket(cup, None, name, lambda _: None).draw(),
    )


def _results(current: Current) -> Child:
    done = [each for each in current.evening.meetings if each.winner is not None]
    rows = [_result(current, at, each) for at, each in enumerate(done)]
    return h(
        "section.stack",
        h(
            "header.two-ends",
            h("h2", t("evening.results")),
            h("span.faint", t("evening.to_correct")),
        ),
        h("ul.rows", rows[::-1], id="results"),
    )


def _result(current: Current, at: int, meeting: Meeting) -> Child:
    evening = current.evening
    source = None if meeting.by_hand else source_of(meeting, device.store, device.library)
    first = 1 if meeting.winner == 1 else 0
    one, other = (words.names(evening, meeting.sides[it]) for it in (first, 1 - first))
    drawn, uncounted = meeting.winner == DRAWN, meeting.key in evening.replay.uncounted
    details = [
        t("common.drawn") if drawn else "",
        words.game(evening, meeting.game),
        score_line([source.scores[first], source.scores[1 - first]]).replace(" ", "\u00a0")
        if source and source.winner == meeting.winner and any(source.scores)
        else "",
        t("evening.uncounted") if uncounted else "",
    ]
    cup = h("span", icon("cup"), role="img", aria_label=t("cups.head.won"))
    winner = one if drawn else h("b.winner", cup, one)
    said = (
        h("span", winner, f" {t('evening.against')} ", other),
        h("span.faint", listing(filter(None, details))),
    )
    face = h(f"span.art.{evening.games[meeting.game].game}"), h("span.words", said)
    correct = partial(seating.ask_result, current, meeting)
    row = h("button", face, type="button", key=f"result:{at}", on_click=correct)
    return h("li.row" + ".uncounted" * uncounted, row)


async def share(current: Current) -> None:
    if not await fetched("picture"):
        return
    evening, card = current.evening, device.store.read(EVENING.at(current.evening.key))
    leaders = evening.form.leaders()
    rows = [
        (
            own_words(evening.names[standing.entrant]),
            number(score),
            standing.entrant in leaders,
            f'#standings [data-person="{standing.entrant}"] .avatar',
        )
        for _, standing, score in evening.form.places()
    ]
    said = [t("common.evening"), t(f"evening.form.{evening.form_name}")]
    title = listing([*said, day_of(card.edits[0])] if card else said)
    picture = import_module("...play.picture", __package__)
    await picture.offer_standings("evening", title, words.headline(evening), rows)
