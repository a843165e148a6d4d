"""The sheet that sums a match up: the plot, how each one played, and the turning points."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from ....coach import MARKS, accuracy
from ....coach.words import GameWords
from ....locales import number, separator, t
from ....playback.analysis import Analysis
from ....playback.review import ReviewedMatch
from ....wording.phrases import bare_name, is_you, name_of
from ...widgets import sheets
from ...widgets.controls import button, link_button
from ...widgets.faces import seat_face
from ...widgets.markup import Child, h
from ...widgets.names import name_tag
from . import comments
from .plot import plot, side_of


def show(
    source: ReviewedMatch,
    analysis: Analysis,
    words: GameWords,
    new_drills: int,
    go: Callable[[int], None],
) -> None:
    def finding(at: int) -> Child:
        verdict, step = analysis.verdicts[at], source.match.steps[at]
        comment = comments.on(verdict, source, analysis, words)
        occasion = words.occasion(source.match.view(verdict.seat, at - 1))
        who = h("small", name_of(source.players, verdict.seat, step.left), separator(), occasion)
        label = h(f"span.said.{comment.look}", who, h("b", comment.headline))
        return button(f"finding:{at}", label, sheets.closing(partial(go, at - 1)))

    side = side_of(source)
    sides = t("review.plot_sides", name=name_of(source.players, side))
    if is_you(source.players, side):
        sides = t("review.plot_sides.you")
    seats = [seat for seat in range(source.match.seats) if analysis.of_seat(seat)]
    worst = analysis.turning_points(source.people)
    drills = link_button("drills", t("review.new_drills", count=new_drills), "#/drills", "target")
    sheets.show(
        t("review.summary"),
        h("figure", plot(source, analysis, source.place), h("figcaption.faint", sides)),
        h("ul.report", [_player(source, analysis, seat) for seat in seats]),
        h("p.faint", t("review.luck_about")) if analysis.luck else None,
        h("p.faint", t("review.slip_about")) if _has_slips(analysis) else None,
        h("p.faint", t("review.hands_hidden")) if source.hides_hands(source.end) else None,
        drills if new_drills else None,
        h("h3", t("review.findings")) if worst else h("p", t("review.clean")),
        h("div.stack.findings", map(finding, worst)) if worst else None,
        name="findings",
    )


def _player(source: ReviewedMatch, analysis: Analysis, seat: int) -> Child:
    own = analysis.of_seat(seat)
    marks = [verdict.mark for verdict in own]
    rows = [(mark, t(f"review.marks.{mark}"), number(marks.count(mark))) for mark in MARKS]
    lost = comments.signed(-sum(verdict.loss for verdict in own))
    if analysis.luck:
        luck = sum(each.gain for each in analysis.luck.values() if each.seat == seat)
        rows += [
            ("skill", t("review.skill"), lost),
            ("luck", t("review.luck"), comments.signed(luck)),
        ]
    if _has_slips(analysis):
        slip = comments.signed(-sum(verdict.slip for verdict in own))
        rows += [("skill", t("review.choice"), lost), ("slip", t("review.slip"), slip)]
    return h(
        "li",
        h("header", seat_face(source.players, seat), name_tag(bare_name(source.players, seat))),
        h("p.accuracy", h("b", comments.percent(accuracy(own, seat) or 0)), t("review.accuracy")),
        h("dl", [h(f"div.{look}", h("dt", label), h("dd", value)) for look, label, value in rows]),
        data_seat=seat,
    )


def _has_slips(analysis: Analysis) -> bool:
    return any(verdict.slip for verdict in analysis.verdicts.values())
