"""A score pad's sides and result, and an evening's, in words. It needs no browser."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..locales import listing, notation, number, own_words, t
from ..storage.scorecard import Scorecard
from .phrases import day_of, title_of

PAIRS = ("us", "them")
MOST_NAMED = 4  # in an evening's row, which would else fill the menu


def together(names: Iterable[str]) -> str:
    return t("common.and").join(own_words(name) for name in names if name)


def side_name(names: Sequence[str], sides: int, side: int) -> str:
    if named := together(names[side::sides]):
        return named
    in_pairs = sides < len(names)
    return t(f"dominoes.{PAIRS[side]}") if in_pairs else t("common.player", number=side + 1)


def verdict_of(card: Scorecard) -> str:
    names, winners, sides = card.names, card.winners, len(card.totals)
    if len(winners) in (0, sides):
        return t("common.drawn")
    if sides < len(names) and not all(names[winners[0] :: sides]):
        return t(f"common.won_by_{PAIRS[winners[0]]}")
    named = (side_name(names, sides, side) for side in winners)
    return t("common.won", name=t("common.and").join(named))


def pad_lines(card: Scorecard) -> list[str]:
    title, sides = title_of(card.game, card.variant), len(card.totals)
    score = listing(
        f"{side_name(card.names, sides, side)}:\u00a0{number(total)}"
        for side, total in enumerate(card.totals)
    )
    if not card.over:
        return [title, score]
    details = [t("common.score_pad"), title, day_of(card.edits[0])]
    return [verdict_of(card), score, listing(details)]


def evening_lines(card: Scorecard) -> list[str]:
    title = f"{t('common.evening')}: {day_of(card.edits[0])}"
    if card.over and card.winners:
        return [title, verdict_of(card)]
    named, others = map(own_words, card.names[:MOST_NAMED]), len(card.names) - MOST_NAMED
    return [title, listing([*named, notation(f"+{number(others)}")] if others > 0 else named)]
