"""An evening's matches and people in words. It needs no browser."""

from __future__ import annotations

from collections.abc import Iterable

from ..competition import Standing
from ..competition.drop_in import Sides
from ..engines.core import RecordError
from ..evening.changes import due_again
from ..evening.evening import Evening, Meeting
from ..locales import listing, t
from .phrases import title_of
from .scorecards import together


def names(evening: Evening, people: Iterable[int]) -> str:
    return together(evening.names[each] for each in people)


def match(evening: Evening, sides: Sides) -> str:
    return t("evening.match", one=names(evening, sides[0]), other=names(evening, sides[1]))


def game(evening: Evening, at: int) -> str:
    return title_of(*evening.games[at][:2])


def record(standing: Standing) -> str:
    counts = {"won": standing.won, "drawn": standing.drawn, "lost": standing.lost}
    return listing(t(f"evening.{name}", count=count) for name, count in counts.items() if count)


def headline(evening: Evening) -> str:
    if not evening.over:
        return t("evening.so_far")
    leaders = evening.form.leaders()
    return (
        t("evening.won_by", name=names(evening, leaders)) if leaders else t("evening.no_champion")
    )


def about_striking(evening: Evening, meeting: Meeting) -> str:
    return t("evening.strike_about" if due_again(evening, meeting) else "evening.strike_for_good")


def refusal(error: RecordError) -> str:
    return t(f"evening.error.{error.reason}", **error.facts)
