"""For a review: each player's dice beside what fair dice give."""

from __future__ import annotations

import math

from ....engines.tawli.dice import MEAN_PIPS, Tally, tally
from ....locales import number, t
from ....match import Match
from ....wording.phrases import name_of
from ...play.plugin import ReviewWords
from ...widgets.controls import sheet_table
from ...widgets.markup import Child, h

PIPS_SPREAD = 4.34  # the standard deviation of one roll's pips


def statistics(match: Match) -> Child:
    tallies = tally((step.seat, step.action) for step in match.steps)
    heads = ("", t("tawli.review.dice.rolled"), t("tawli.review.dice.usual"))
    return [
        (h("b", name_of(match.players, seat)), sheet_table(heads, _rows(own)))
        for seat, own in enumerate(tallies)
    ], h("p.faint", t("tawli.review.dice.about"))


def _rows(own: Tally) -> list[tuple[bool, tuple[Child, ...]]]:
    def row(label: str, count: int, mean: float, spread: float) -> tuple[bool, tuple[Child, ...]]:
        low, high = max(0, math.floor(mean - 2 * spread)), math.ceil(mean + 2 * spread)
        most = max(high, count, 1) * 1.15
        band = f"inset-inline-start:{low / most:.0%};width:{(high - low) / most:.0%}"
        dot = f"inset-inline-start:{count / most:.0%}"
        usual = h("span.spread", h("i", style=band), h("b", style=dot), aria_hidden=True)
        span = t("tawli.review.dice.span", low=low, high=high)
        return False, (label, number(count), h("span.usual", usual, span))

    def one_in_six(label: str, count: int, tries: int) -> tuple[bool, tuple[Child, ...]]:
        return row(label, count, tries / 6, math.sqrt(tries * 5) / 6)

    rolls = own.rolls
    return [
        *(one_in_six(number(face), n, 2 * rolls) for face, n in enumerate(own.faces, 1)),
        one_in_six(t("tawli.review.dice.doubles"), own.doubles, rolls),
        row(
            t("tawli.review.dice.pips"), own.pips, rolls * MEAN_PIPS, PIPS_SPREAD * math.sqrt(rolls)
        ),
    ]


WORDS = ReviewWords(statistics=statistics)
