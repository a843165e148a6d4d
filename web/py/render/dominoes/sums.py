"""Aznif's count, as it is written on the table."""

from __future__ import annotations

from ...engines.dominoes.layout import Layout
from ...locales import digits, notation, own_words, t


def sum_words(layout: Layout) -> str:
    """Such as "Ends 12 + 3 = 15"."""
    terms = layout.terms
    added = f"{' + '.join(map(str, terms))} = {sum(terms)}" if terms else "0"
    # The canvas runs from left to right in either language, so the text sets its own direction.
    return own_words(t("dominoes.sum", sum="{}")).format(notation(digits(added)))


def gain_words(points: int) -> str:
    return notation(digits(f"+{points}"))
