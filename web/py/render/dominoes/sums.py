"""Aznif's count, as it is written on the table."""

from __future__ import annotations

from ...engines.dominoes.layout import Layout
from ...locales import digits, notation, t


def sum_words(layout: Layout) -> str:
    """Such as "Ends 12 + 3 = 15"."""
    terms = layout.terms
    added = f"{' + '.join(map(str, terms))} = {sum(terms)}" if terms else "0"
    return t("dominoes.sum", sum=notation(digits(added)))


def gain_words(points: int) -> str:
    return notation(digits(f"+{points}"))
