"""Who plays now, who is next, and who waits. When nobody is left to play, who has won."""

from __future__ import annotations

from functools import partial

from ....competition.drop_in import League, OpenKnockout, Sides, StaysOn
from ....evening import changes
from ....evening.evening import Meeting, Pairing
from ....evening.plan import Plan
from ....evening.results import source_of
from ....locales import number, own_words, t
from ....wording import evening as words
from ...platform import device
from ...widgets import sheets
from ...widgets.controls import button, link_button
from ...widgets.icons import icon
from ...widgets.markup import Child, h
from . import comings, seating, setup, standings
from .current import Current

LATER = 3  # matches listed after the next
LONG_WORD = 8  # letters; a longer one would break in two on a phone, at the usual size


def draw(current: Current) -> Child:
    evening = current.evening
    if evening.over:
        return _over(current)
    ready = evening.ready
    if evening.under_way:
        top, later = [_under_way(current, each) for each in evening.under_way], ready
    elif ready:
        top, later = [_next(current, ready[0])], ready[1:]
    else:
        top, later = [_finished(current)], []
    return top, _waiting(current), _later(current, later)


def _match(
    current: Current, title: str, game: int, sides: Sides, under: list[str], *below: Child
) -> Child:
    evening = current.evening

    def side(at: int) -> Child:
        people = [
            h("li", current.face(each), h("b", own_words(evening.names[each])))
            for each in sides[at]
        ]
        return h("div.bill-side", h("ul", people), h("p", under[at]) if under[at] else None)

    head = (
        h(f"span.art.{evening.games[game].game}"),
        h("hgroup", h("h2", title), h("p", words.game(evening, game))),
    )
    pairs = ".pairs" * (len(sides[0]) > 1)
    named = " ".join(evening.names[each] for each in sides[0] + sides[1])
    long = ".long" * any(len(word) > LONG_WORD for word in named.split())
    against = h("span.against", t("evening.against"))
    versus = h(f"div.versus{pairs}{long}", side(0), against, side(1))
    return h("section.bill", h("header", head), versus, below)


def _next(current: Current, pairing: Pairing) -> Child:
    form = current.evening.form
    streaks = [form.streak(side) if isinstance(form, StaysOn) else 0 for side in pairing.sides]
    under = [t("evening.streak", count=each) if each > 1 else "" for each in streaks]
    ways = seating.ways(current, pairing)
    return _match(current, t("evening.next"), pairing.game, pairing.sides, under, ways)


def _under_way(current: Current, meeting: Meeting) -> Child:
    source = source_of(meeting, device.store, device.library)
    scores = list(map(number, source.scores)) if source and any(source.scores) else ["", ""]
    route, ask = (
        seating.route_of(current.evening, meeting),
        partial(seating.ask_result, current, meeting),
    )
    ways = h(
        "div.ways-on",
        link_button("resume", t("evening.resume"), route, "next", "primary"),
        button("by-hand", t("evening.enter"), ask, "check"),
        button("call-off", t("evening.call_off"), partial(_call_off, current, meeting), "close"),
    )
    return _match(current, t("evening.now"), meeting.game, meeting.sides, scores, ways)


def _call_off(current: Current, meeting: Meeting) -> None:
    label, strike = t("evening.call_off"), partial(current.change, changes.strike, meeting.key)
    about = words.about_striking(current.evening, meeting)
    sheets.confirm(words.match(current.evening, meeting.sides), about, label, strike)


def _waiting(current: Current) -> Child:
    evening = current.evening
    if not (evening.waiting and (evening.under_way or evening.ready)):
        return None
    queued = isinstance(evening.form, StaysOn)
    people = [
        h(
            "li",
            current.face(each),
            h("span", own_words(evening.names[each])),
            h("b.turn", number(at)) if queued else None,
        )
        for at, each in enumerate(evening.waiting, 1)
    ]
    return h(
        "section.stack", h("h2", t("evening.waiting")), h("ol.people-chips", people, id="waiting")
    )


def _later(current: Current, later: list[Pairing]) -> Child:
    evening = current.evening

    def row(at: int, pairing: Pairing) -> Child:
        said = (
            h("b", words.match(evening, pairing.sides)),
            h("span.faint", words.game(evening, pairing.game)),
        )
        face = (
            h(f"span.art.{evening.games[pairing.game].game}"),
            h("span.words", said),
            icon("next"),
        )
        offer = partial(seating.offer, current, pairing)
        return h("li.row", h("button", face, type="button", key=f"later:{at}", on_click=offer))

    if not later:
        return None
    left = t("evening.left", matches=t("evening.matches", count=len(evening.upcoming)))
    counted = h("span.faint", left) if isinstance(evening.form, League) else None
    rows = [row(at, each) for at, each in enumerate(later[:LATER])]
    return h(
        "section.stack",
        h("header.two-ends", h("h2", t("evening.later")), counted),
        h("ul.rows", rows),
    )


def _finished(current: Current) -> Child:
    evening, form = current.evening, current.evening.form
    end = partial(button, "end", t("evening.end"), partial(current.change, changes.end), "flag")
    if isinstance(form, OpenKnockout) and form.champions:
        return _champions(current, list(form.champions), h("div.ways-on", end("primary")))
    if isinstance(form, League) and not evening.too_few:
        lap = button(
            "lap", t("evening.next_lap"), partial(current.attempt, changes.next_lap), "again"
        )
        said, buttons = t("evening.lap_over"), (end("primary"), lap)
    else:
        come = button(
            "comings", t("evening.others"), partial(comings.show, current), "plus", "primary"
        )
        said, buttons = (
            t("evening.too_few" if evening.too_few else "evening.none_left"),
            (come, end()),
        )
    return h("section.bill.closing", icon("moon"), h("h2", said), h("div.ways-on", buttons))


def _over(current: Current) -> Child:
    ways = h(
        "div.ways-on",
        button(
            "picture", t("evening.picture"), partial(standings.share, current), "share", "primary"
        ),
        button("reopen", t("evening.reopen"), partial(current.change, changes.reopen), "undo"),
        button("again", t("evening.new"), partial(_again, current), "plus"),
    )
    if leaders := current.evening.form.leaders():
        return _champions(current, leaders, ways)
    return h("section.bill.closing", icon("moon"), h("h2", t("evening.no_champion")), ways)


def _again(current: Current) -> None:
    """With those who are still here, and the same games."""
    evening = current.evening
    names = [evening.names[each] for each in sorted(evening.form.here)]
    setup.open_with(Plan(names, evening.form_name, list(evening.games)))


def _champions(current: Current, people: list[int], ways: Child) -> Child:
    return h(
        "section.bill.closing.crowned",
        icon("cup"),
        h("span.side-faces", map(current.face, people)),
        h(
            "h2",
            h("small", t("evening.champion")),
            " ",
            words.names(current.evening, people),
            id="champion",
        ),
        ways,
    )
